// Decides a formula in which choices are variables. Our own engines take turns with more and more
// effort, and Z3 gets what they leave.
#pragma once

#include "verify/solver/solver.h"

// Serves one set of terms.
typedef struct Decider Decider;

Decider *decider_new(void);
void decider_free(Decider *decider);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Decider, decider_free)

// Inputs on which the goal and the assumptions (of Term; may be NULL) are all true.
Solution decide(Decider *decider, Term goal, const GPtrArray *assumptions, double deadline);
