// Proves a function with loops for every trip count.
#pragma once

#include "verify/validate/check.h"

// `proved`; `refuted` if a step that fails leads to a counterexample; else `unknown`, with the
// reason.
Conclusion check_by_induction(Check *check, double deadline);
// Whether the IR can be seen to have undefined behaviour on every input, before its first call.
bool is_always_undefined(const Check *check, double deadline);
