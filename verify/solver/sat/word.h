// Integer arithmetic as circuits. Operands have one width unless they are said not to.
#pragma once

#include "verify/solver/sat/circuit.h"
#include "verify/term/bits.h"

typedef struct Word {
    Circuit *circuit;
    unsigned width;
    Wire bits[MAX_WIDTH + 2]; // lowest first
} Word;

Word word_constant(Circuit *circuit, unsigned width, Bits value);
Word word_filled(Circuit *circuit, unsigned width, Wire bit);
Bits word_value(Word a);
bool word_is_constant(Word a);

static inline Wire word_top(Word a) {
    return a.bits[a.width - 1];
}

// Bits past the top are zeros.
Word word_slice(Word a, unsigned low, unsigned width);
Word word_concat(Word high, Word low);
Word word_reverse(Word a);

Word word_not(Word a);
Word word_bitwise(Wire (*gate)(Circuit *, Wire, Wire), Word a, Word b);
Word word_select(Wire condition, Word then, Word otherwise);
Wire word_any(Word a);
Wire word_equal(Word a, Word b);
Wire word_less(Word a, Word b); // unsigned

Word word_add(Word a, Word b, Wire carry);
Word word_subtract(Word a, Word b);
Word word_negate_if(Wire condition, Word a);
// The low bits of a product come from the same gates whatever the width.
Word word_multiply(Word a, Word b);
// How many shifted copies of a word, added or subtracted, multiply it by `factor`.
unsigned scaling_steps(Bits factor, unsigned width);
Word word_add_scaled(Word total, Word a, Bits factor);
// The quotient is as wide as `a` and the remainder as wide as `b`.
Word word_divide(Word a, Word b, Word *remainder);

// `amount` has any width. `*lost` is whether a set bit was shifted out.
Word word_shift_right(Word a, Word amount, Wire fill, Wire *lost);
Word word_shift_left(Word a, Word amount);
Word word_leading_zeros(Word a, unsigned width);
Word word_popcount(Word a, unsigned width);
