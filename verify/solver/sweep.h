// Merges the parts of a formula that tests show to be equal, proving them so from the leaves up.
// Source and target compute much the same values, so each proof is of a small step.
#pragma once

#include "verify/solver/effort.h"

// Serves one set of terms, and keeps what it has proved and the inputs that told terms apart.
typedef struct Sweeper Sweeper;

Sweeper *sweeper_new(void);
void sweeper_free(Sweeper *sweeper);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sweeper, sweeper_free)

// Looks for equal parts among the roots (of Term).
void sweep_all(Sweeper *sweeper, const GPtrArray *roots, Effort effort);
// A term that is always equal to `root`, by what has been proved so far.
Term swept(Sweeper *sweeper, Term root);
