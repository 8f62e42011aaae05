// Sums as lists of terms with constant factors, modulo 2^width.
#pragma once

#include "verify/term/fold.h"

enum { MAX_ADDENDS = 32 };

// The term is zero-extended, and has no bits that the factor would shift out.
typedef struct Addend {
    Bits factor;
    Term term;
} Addend;

typedef struct Linear {
    Terms *terms;
    unsigned width, count;
    bool is_too_long; // then it means nothing
    Bits constant;
    Addend addends[MAX_ADDENDS];
} Linear;

void linear_start(Linear *linear, Terms *terms, unsigned width);
void linear_of(Linear *linear, Term a);
void linear_add(Linear *linear, Term a, Bits factor);
void linear_negate(Linear *linear);
Term linear_term(Linear *linear);
// a * a_factor + b * b_factor. If that is too long to gather, a and b stay whole.
Term term_combination(Term a, Bits a_factor, Term b, Bits b_factor);
// Whether a - b is a constant.
bool constant_difference(Term a, Term b, Bits *difference);

// A sum that never wraps equals `constant` plus its addends over the integers, with factors read
// as signed or as unsigned.
typedef struct Exact {
    bool is_signed;
    SignedBits constant;
    Bits least, most;
} Exact;
bool sum_is_exact(Term sum, Exact *exact);
