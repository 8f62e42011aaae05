// Simplifies a term where some conditions hold. Samples that meet them suggest which selects are
// settled and which parts are equal, and the SAT solver proves each, from the leaves up.
#pragma once

#include "verify/solver/sat/sat.h"

typedef struct Context {
    Sat *sat; // which knows the assumptions
    GPtrArray *assumptions;
    GPtrArray *conditions; // that hold too, and the rules of a legal layout that were needed
    Effort effort;         // for each step
    bool skips_products;   // conditions and narrow values are not merged across different products
} Context;

// Inputs on which the conditions and `goal` (may be NULL) hold.
Solution context_find(const Context *context, Term goal);
// A term that equals `term` wherever the conditions hold. `model` meets them.
Term context_simplify(const Context *context, const Inputs *model, Term term);
// Inputs that meet the conditions, though perhaps not the assumptions; or NULL. Pointers lie far
// apart where the conditions let them.
Inputs *context_sketch(const Context *context);
