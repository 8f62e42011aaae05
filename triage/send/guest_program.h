// A program that shows Hexagon's wrong code under plain qemu-hexagon.
#pragma once

#include "triage/cause.h"

// The IR of a reduced miscompile, with a `_start` that gives it the counterexample. It prints the
// right bytes and its own, and exits with 1 if they differ. It has been built and run here, and got
// the counterexample's wrong bytes. Else NULL, and `*obstacle` says why. The caller frees it.
char *guest_program_for(const Reproducer *reproducer, const char *ir, const char **obstacle);
