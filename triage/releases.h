// The releases of LLVM that are installed, and how a failing program fares with each.
#pragma once

#include "triage/cause.h"

// Maps the version of each usable llc and llc-N on $PATH ("LLVM 19.1.7") to its name, oldest first.
json_t *releases_find(void);

// Maps the version of the reproducer's backend, and of each of `releases`, to an object with
// "verdict", for a crash "signature", and "outcome": "fails", "fails differently", "passes", "no
// fault found" or "cannot check".
json_t *releases_try(const Reproducer *reproducer, json_t *releases);
