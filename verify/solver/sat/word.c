#include "verify/solver/sat/word.h"

Word word_filled(Circuit *circuit, unsigned width, Wire bit) {
    Word result = {circuit, .width = width};
    g_assert(width <= G_N_ELEMENTS(result.bits));
    for (unsigned i = 0; i < width; i++)
        result.bits[i] = bit;
    return result;
}

Word word_constant(Circuit *circuit, unsigned width, Bits value) {
    Word result = word_filled(circuit, width, WIRE_FALSE);
    for (unsigned i = 0; i < width; i++, value >>= 1)
        result.bits[i] = value & 1;
    return result;
}

Bits word_value(Word a) {
    Bits value = 0;
    for (unsigned i = a.width; i-- > 0;)
        value = value << 1 | wire_value(a.circuit, a.bits[i]);
    return value;
}

bool word_is_constant(Word a) {
    for (unsigned i = 0; i < a.width; i++) {
        if (a.bits[i] > WIRE_TRUE)
            return false;
    }
    return true;
}

Word word_slice(Word a, unsigned low, unsigned width) {
    Word result = word_filled(a.circuit, width, WIRE_FALSE);
    for (unsigned i = 0; i < width && low + i < a.width; i++)
        result.bits[i] = a.bits[low + i];
    return result;
}

Word word_concat(Word high, Word low) {
    g_assert(high.width + low.width <= G_N_ELEMENTS(low.bits));
    memcpy(low.bits + low.width, high.bits, high.width * sizeof(Wire));
    low.width += high.width;
    return low;
}

Word word_reverse(Word a) {
    Word result = a;
    for (unsigned i = 0; i < a.width; i++)
        result.bits[i] = a.bits[a.width - 1 - i];
    return result;
}

Word word_not(Word a) {
    for (unsigned i = 0; i < a.width; i++)
        a.bits[i] = wire_not(a.bits[i]);
    return a;
}

Word word_bitwise(Wire (*gate)(Circuit *, Wire, Wire), Word a, Word b) {
    g_assert(a.width == b.width);
    for (unsigned i = 0; i < a.width; i++)
        a.bits[i] = gate(a.circuit, a.bits[i], b.bits[i]);
    return a;
}

Word word_select(Wire condition, Word then, Word otherwise) {
    g_assert(then.width == otherwise.width);
    for (unsigned i = 0; i < then.width; i++)
        then.bits[i] = wire_select(then.circuit, condition, then.bits[i], otherwise.bits[i]);
    return then;
}

Wire word_any(Word a) {
    for (unsigned step = 1; step < a.width; step *= 2) {
        for (unsigned i = 0; i + step < a.width; i += 2 * step)
            a.bits[i] = wire_or(a.circuit, a.bits[i], a.bits[i + step]);
    }
    return a.width ? a.bits[0] : WIRE_FALSE;
}

Wire word_equal(Word a, Word b) {
    return wire_not(word_any(word_bitwise(wire_xor, a, b)));
}

Wire word_less(Word a, Word b) {
    g_assert(a.width == b.width);
    Wire less = WIRE_FALSE;
    for (unsigned i = 0; i < a.width; i++)
        less = wire_majority(a.circuit, wire_not(a.bits[i]), b.bits[i], less);
    return less;
}

Word word_add(Word a, Word b, Wire carry) {
    g_assert(a.width == b.width);
    for (unsigned i = 0; i < a.width; i++) {
        Wire sum = wire_xor(a.circuit, wire_xor(a.circuit, a.bits[i], b.bits[i]), carry);
        carry = wire_majority(a.circuit, a.bits[i], b.bits[i], carry);
        a.bits[i] = sum;
    }
    return a;
}

Word word_subtract(Word a, Word b) {
    return word_add(a, word_not(b), WIRE_TRUE);
}

Word word_negate_if(Wire condition, Word a) {
    return word_select(condition, word_subtract(word_constant(a.circuit, a.width, 0), a), a);
}

static Word moved_up(Word a, unsigned places) {
    return word_concat(word_slice(a, 0, a.width - places), word_constant(a.circuit, places, 0));
}

// Each run of ones in the factor is one subtraction and one addition.
static int next_digit(Bits *factor) {
    int digit = *factor % 2 ? 2 - (int)(*factor % 4) : 0;
    *factor = (*factor - (Bits)digit) >> 1;
    return digit;
}

unsigned scaling_steps(Bits factor, unsigned width) {
    unsigned steps = 0;
    for (unsigned i = 0; i < width; i++)
        steps += next_digit(&factor) != 0;
    return steps;
}

Word word_add_scaled(Word total, Word a, Bits factor) {
    for (unsigned i = 0; i < a.width; i++) {
        int digit = next_digit(&factor);
        if (digit)
            total = digit > 0 ? word_add(total, moved_up(a, i), WIRE_FALSE)
                              : word_subtract(total, moved_up(a, i));
    }
    return total;
}

Word word_multiply(Word a, Word b) {
    Word product = word_constant(a.circuit, a.width, 0);
    if (word_is_constant(b))
        return word_add_scaled(product, a, word_value(b));
    if (a.bits[0] > b.bits[0]) // one order for both ways round
        return word_multiply(b, a);
    for (unsigned i = 0; i < a.width; i++) {
        Word row =
            word_bitwise(wire_and, moved_up(a, i), word_filled(a.circuit, a.width, b.bits[i]));
        product = word_add(product, row, WIRE_FALSE);
    }
    return product;
}

Word word_divide(Word a, Word b, Word *remainder) {
    unsigned width = b.width;
    Word rest = word_constant(a.circuit, width, 0);
    while (b.width > 1 && word_top(b) == WIRE_FALSE && word_is_constant(b) && word_value(b))
        rest.width = --b.width; // a remainder is no longer than the divisor
    Word divisor = word_slice(b, 0, b.width + 1);
    for (unsigned i = a.width; i-- > 0;) {
        rest = word_concat(rest, word_slice(a, i, 1));
        a.bits[i] = wire_not(word_less(rest, divisor));
        rest = word_slice(word_select(a.bits[i], word_subtract(rest, divisor), rest), 0, b.width);
    }
    *remainder = word_slice(rest, 0, width);
    return a;
}

static Word shifted_right_if(Wire condition, Word a, unsigned places, Wire fill, Wire *lost) {
    Circuit *circuit = a.circuit;
    if (lost)
        *lost = wire_or(circuit, *lost,
                        wire_and(circuit, condition, word_any(word_slice(a, 0, places))));
    Word moved =
        word_concat(word_filled(circuit, places, fill), word_slice(a, places, a.width - places));
    return word_select(condition, moved, a);
}

Word word_shift_right(Word a, Word amount, Wire fill, Wire *lost) {
    unsigned stages = MIN(bits_length(a.width - 1), amount.width);
    if (lost)
        *lost = WIRE_FALSE;
    for (unsigned i = 0; i < stages; i++)
        a = shifted_right_if(amount.bits[i], a, 1U << i, fill, lost);
    return shifted_right_if(word_any(word_slice(amount, stages, amount.width - stages)), a, a.width,
                            fill, lost);
}

Word word_shift_left(Word a, Word amount) {
    return word_reverse(word_shift_right(word_reverse(a), amount, WIRE_FALSE, NULL));
}

Word word_leading_zeros(Word a, unsigned width) {
    Word count = word_constant(a.circuit, width, a.width);
    for (unsigned i = 0; i < a.width; i++)
        count = word_select(a.bits[i], word_constant(a.circuit, width, a.width - 1 - i), count);
    return count;
}

Word word_popcount(Word a, unsigned width) {
    if (a.width == 1)
        return word_slice(a, 0, width);
    unsigned half = 1U << (bits_length(a.width - 1) - 1), needed = bits_length(a.width);
    return word_slice(word_add(word_popcount(word_slice(a, 0, half), needed),
                               word_popcount(word_slice(a, half, a.width - half), needed),
                               WIRE_FALSE),
                      0, width);
}
