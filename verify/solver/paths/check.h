// Whether the comparisons on one path can hold together, and if not, which few are to blame.
#pragma once

#include "verify/solver/sat/sat.h"
#include "verify/term/node.h"

typedef struct Literal {
    Term term;
    bool is_blamed;
} Literal;

// `literals` are of Literal. `*shared` (may be NULL at first; the caller frees it) keeps what was
// learnt for the next path.
Solution check_literals(Sat **shared, GArray *literals, Effort effort);
