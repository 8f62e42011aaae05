// Decides a formula by its Boolean structure alone, with each comparison in it a free input. A
// model of that picks a path. On one path the formula has no selects and is far smaller, so
// folding, or else a second solver, soon shows which few of the comparisons cannot hold together.
#pragma once

#include "verify/solver/sweep.h"

typedef struct Paths Paths;

// Serves the sweeper's terms, and borrows it.
Paths *paths_new(Sweeper *sweeper);
void paths_free(Paths *paths);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Paths, paths_free)

// Inputs on which all the formulas (of Term) are true. What was learnt is kept for the next call.
Solution paths_find(Paths *paths, const GPtrArray *formulas, Effort effort);
