// A goal about vectors is a disjunction with a case for each lane, and most cases differ only in
// their variables. One of each shape is enough to solve.
#pragma once

#include "verify/solver/effort.h"

// Solves one formula, with no assumptions.
typedef Solution (*SolveShape)(void *context, Term formula, double deadline);

// `goal` without the cases that cannot hold whatever their variables are. If a case that can is
// met, `*suspect` is a part of the goal that holds it; else NULL.
Term lanes_rule_out(Term goal, SolveShape solve, void *context, double deadline, Term *suspect);
