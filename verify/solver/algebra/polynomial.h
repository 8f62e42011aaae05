// Hash-consed polynomials over the integers, each with bounds on its value. NULL stands for one
// that grew too large, and every operation passes it on.
#pragma once

#include "verify/solver/algebra/number.h"
#include "verify/term/term.h"

enum { UNKNOWN_BITS = 16, MAX_UNKNOWN = (1 << UNKNOWN_BITS) - 1, MAX_MONOMIALS = 96 };

typedef struct Monomial {
    uint64_t unknowns; // their numbers, UNKNOWN_BITS each, the least lowest; 0 for the constant
    Number factor;
} Monomial;

typedef struct Polynomial {
    unsigned count;
    const Monomial *monomials; // in order, and none is zero
    Interval range;            // only ever narrows
} Polynomial;

typedef struct Unknown {
    Polynomial *self;
    Term term; // whose value it is, or else it is the floor of a quotient:
    Polynomial *dividend;
    Number divisor;
} Unknown;

typedef struct Ring {
    Numbers *numbers;
    GHashTable *polynomials;
    GArray *unknowns;   // of Unknown; the first is not used
    GHashTable *floors; // see floor.c
    long work;          // monomials that may still be made
    unsigned depth;
    // Writes (s + 1) / 2 as s - s / 2. Some code needs the one form to cancel, and some the other.
    bool halves_down;
} Ring;

Ring *ring_new(Arena *arena, long work);

static inline Unknown ring_unknown(const Ring *ring, uint64_t number) {
    return g_array_index(ring->unknowns, Unknown, number);
}

Polynomial *poly_unknown(Ring *ring, Interval range, Unknown unknown);
Polynomial *poly_constant(Ring *ring, Number value);
// `monomials` are in order. Those that are zero are left out.
Polynomial *poly_of(Ring *ring, const Monomial *monomials, unsigned count);
// `a`, which is known to lie in `range`; a constant if that leaves it one value.
Polynomial *poly_within(Ring *ring, Polynomial *a, Interval range);
// a + factor * b
Polynomial *poly_add(Ring *ring, Polynomial *a, Number factor, Polynomial *b);
Polynomial *poly_offset(Ring *ring, Polynomial *a, Number constant);
Polynomial *poly_scale(Ring *ring, Polynomial *a, Number factor);
Polynomial *poly_multiply(Ring *ring, Polynomial *a, Polynomial *b);

// How many monomials are not the constant.
static inline unsigned poly_terms(const Polynomial *a) {
    return a->count - (a->count && !a->monomials[0].unknowns);
}

static inline bool poly_is_zero(const Polynomial *a) {
    return a && !a->count;
}
