// Covers any number of failed store-conditionals, by induction.
#pragma once

#include "verify/hexagon/boundary.h"

// `path` is about to run the locked load at `node`. Gives a path that stands for it after any
// number of failed attempts, so that only the attempt that succeeds remains to be run.
Path *hex_cover_retries(TracedCpu *traced, Walk *walk, unsigned node, Path *path);
