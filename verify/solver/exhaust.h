// Proves two terms equal by trying every input, where they read only a few bits.
#pragma once

#include "verify/solver/effort.h"

// False if that could not be shown.
bool trials_prove_equal(Term a, Term b, Effort effort);
