// Integers of any size that never change, and live as long as their Numbers do.
#pragma once

#include "support/arena.h"
#include "verify/term/bits.h"

#include <gmp.h>

typedef mpz_srcptr Number;

typedef struct Numbers {
    Arena *arena;
    mpz_t scratch;
    Number zero, one, minus_one;
} Numbers;

Numbers *numbers_new(Arena *arena);
Number number_of(Numbers *numbers, Bits value);
Number number_power_of_two(Numbers *numbers, unsigned exponent);
// `operation` is one of GMP's, such as mpz_add.
Number number_by(Numbers *numbers, void (*operation)(mpz_ptr, Number, Number), Number a, Number b);
Number number_negated(Numbers *numbers, Number a);

static inline Number number_min(Number a, Number b) {
    return mpz_cmp(a, b) < 0 ? a : b;
}

static inline Number number_max(Number a, Number b) {
    return mpz_cmp(a, b) < 0 ? b : a;
}

typedef struct Interval {
    Number least, most;
} Interval;

Interval interval_add(Numbers *numbers, Interval a, Interval b);
Interval interval_scale(Numbers *numbers, Interval a, Number factor);
Interval interval_multiply(Numbers *numbers, Interval a, Interval b);
