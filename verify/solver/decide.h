// Decides formulas without quantifiers: a choice is a variable like any other here.
#pragma once

#include "verify/solver/sweep.h"

// Inputs on which `goal` and all `assumptions` (of Term; may be NULL) are true.
Solution decide(Sweeper *sweeper, Term goal, const GPtrArray *assumptions, double deadline);
