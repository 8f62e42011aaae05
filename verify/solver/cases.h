// An engine for goals whose two sides are equal only on the goal's own path, as those of an
// induction are. It takes the path's branches case by case, and in each merges the parts that are
// equal there.
#pragma once

#include "verify/solver/solver.h"

// As solver_find, for a query with no choices, and with the regions held to a legal layout.
// The inputs must meet `path` too. `branches` is the set of the conditions that it may take both
// ways.
Solution solver_find_by_cases(Solver *solver, const Query *query, Term path, GHashTable *branches);
