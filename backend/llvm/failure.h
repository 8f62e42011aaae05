// Explains a compilation that gave no code, from what LLVM printed.
#pragma once

#include "backend/backend.h"

// LLVM prints this many frames at most. A stack that fills them all has recursed without end.
enum { MAX_STACK_FRAMES = 256 };

// `status` is a wait status. `hung_seconds` is the time limit if that ended it, else 0.
Compiled failure_explain(const char *target, const char *log, int status, double hung_seconds);
bool failure_has_sanitizer_report(const char *log);
// Whether a sanitizer could not start, for want of address space.
bool failure_is_for_shadow_memory(const char *log);
// What llc said of a switch that it does not take, or NULL. The caller frees it.
char *failure_find_bad_switch(const char *log);
