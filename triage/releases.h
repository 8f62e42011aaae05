// The releases of LLVM that are installed, and how a failing program fares with each.
#pragma once

#include "triage/cause.h"

// Maps the version of each usable llc and llc-N on $PATH ("LLVM 19.1.7") to its name, oldest first.
TextTable *releases_find(void);

typedef struct ReleaseOutcome {
    const char *version;
    // "fails", "fails differently", "passes", "no fault found" or "cannot check".
    const char *outcome;
    Verdict verdict;
    const char *signature; // of a crash
} ReleaseOutcome;

extern const StructType RELEASE_OUTCOME_TYPE;

// A ReleaseOutcome for each of `releases`, and for the reproducer's own backend.
GPtrArray *releases_try(const Reproducer *reproducer, const TextTable *releases);
