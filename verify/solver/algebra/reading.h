// Each term becomes the polynomial of its unsigned value. What is not arithmetic is an unknown.
#pragma once

#include "verify/solver/algebra/polynomial.h"
#include "verify/term/node.h"

typedef struct Case {
    Term narrowed; // a term that is taken to lie from `least` to `most`, or NULL
    Bits least, most;
} Case;

typedef struct PolynomialReading {
    Ring *ring;
    Numbers *numbers;
    GHashTable *values; // a Term to its Polynomial
    Case this_case;
} PolynomialReading;

PolynomialReading reading_start(Arena *arena, long work, Case this_case);
// NULL once the work is spent.
Polynomial *poly_read(PolynomialReading *reading, Term term);
bool divides_by_constant(Term node);
