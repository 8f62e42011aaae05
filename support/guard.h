// Lets code under test run in this process, where a fuzzer sees its edges, and outlives its death.
#pragma once

#include <signal.h>

enum { GUARD_TIMED_OUT = SIGVTALRM };

// Returns 0, or the signal that ended `run`: a fault, an abort, or GUARD_TIMED_OUT once it has had
// `cpu_seconds`. Whatever it was changing is then half changed.
int guard_run(void (*run)(void *context), void *context, double cpu_seconds);
