// Comparisons as the range of values that they allow a term to have. Tests of whether two accesses
// overlap, or of a counter, differ only in constants, and so come out with one base.
#pragma once

#include "verify/term/node.h"

// `base` lies from `first` to `last`, wrapping around if `last` is the lesser. It has no constant
// part, and of a difference and its negative only one is ever a base.
typedef struct TermRange {
    Term base;
    Bits first, last;
} TermRange;

// Whether the condition is an equality, or an ordering against a constant.
bool as_range(Term condition, TermRange *span);
