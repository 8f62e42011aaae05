// Makes a pair of terms smaller by putting variables in the place of some of their parts. If the
// new pair is equal then so is the old one; the converse does not hold.
#pragma once

#include "verify/term/node.h"

typedef struct Pair {
    Term a, b;
} Pair;

// Each gives NULLs if the pair would stay large.
// Cuts `depth` operations below where the two meet.
Pair pair_cut_below_shared(Pair pair, unsigned depth);
// Cuts at the operands of a product or quotient near the top.
Pair pair_cut_at_operands(Pair pair);
