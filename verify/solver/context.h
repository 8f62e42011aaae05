// Simplifies a term where some conditions hold. Samples that meet them suggest which selects are
// settled and which parts are equal, and the SAT solver proves each, from the leaves up.
#pragma once

#include "verify/solver/sat/sat.h"

typedef struct Context {
    Sat *sat; // which knows the assumptions
    GPtrArray
        *conditions; // that hold too; the rules of a legal layout are added as they are needed
    Effort effort;   // for each step
} Context;

// Inputs on which the conditions and `goal` (may be NULL) hold.
Solution context_find(const Context *context, Term goal);
// A term that equals `term` wherever the conditions hold. `model` meets them.
Term context_simplify(const Context *context, const Inputs *model, Term term);
