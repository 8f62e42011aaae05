// Proves a function with loops for every trip count.
#pragma once

#include "verify/validate/check.h"

// `proved`; `refuted` if a step that fails leads to a counterexample; else `unknown`, with the
// reason.
Conclusion check_by_induction(Check *check, double deadline);
