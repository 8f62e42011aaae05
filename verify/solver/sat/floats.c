#include "verify/solver/sat/floats.h"

#include "verify/term/ieee.h"

enum { EXPONENT_WIDTH = 14, GUARD_BITS = 3 };

// A finite one is significand * 2^exponent, with the point after the significand's top bit.
typedef struct Float {
    Wire sign, is_nan, is_infinite;
    Word exponent, significand;
} Float;

static int bias_of(unsigned width) {
    return (int)bits_mask(width - float_fraction_bits(width) - 2);
}

static Word exponent_of(Circuit *circuit, int value) {
    return word_constant(circuit, EXPONENT_WIDTH, (Bits)value);
}

static Word plus(Word exponent, int value) {
    return word_add(exponent, exponent_of(exponent.circuit, value), WIRE_FALSE);
}

static Word magnitude(Word a) {
    return word_slice(a, 0, a.width - 1);
}

static Word with_top(Wire top, Word a) {
    return word_concat(word_filled(a.circuit, 1, top), a);
}

// With zeros below it.
static Word padded(Word a, unsigned width) {
    return word_concat(a, word_constant(a.circuit, width - a.width, 0));
}

static Wire is_zero(Float x) {
    return wire_not(word_any(x.significand));
}

static Wire has_top_exponent(Word a) {
    unsigned fraction = float_fraction_bits(a.width);
    return wire_not(word_any(word_not(word_slice(a, fraction, a.width - 1 - fraction))));
}

Wire word_is_nan(Word a) {
    return wire_and(a.circuit, has_top_exponent(a),
                    word_any(word_slice(a, 0, float_fraction_bits(a.width))));
}

static Float unpack(Word a) {
    unsigned fraction = float_fraction_bits(a.width);
    Word biased = word_slice(magnitude(a), fraction, EXPONENT_WIDTH);
    Wire is_normal = word_any(biased), is_nan = word_is_nan(a);
    biased.bits[0] = wire_or(a.circuit, biased.bits[0], wire_not(is_normal));
    return (Float){word_top(a), is_nan, wire_and(a.circuit, has_top_exponent(a), wire_not(is_nan)),
                   plus(biased, -bias_of(a.width)),
                   with_top(is_normal, word_slice(a, 0, fraction))};
}

// The top bit of the significand is set afterwards, unless all are clear.
static Float normalised(Float x) {
    unsigned width = x.significand.width;
    Word moved = exponent_of(x.exponent.circuit, 0);
    for (unsigned stage = bits_length(width - 1); stage-- > 0;) {
        unsigned kept = width - (1U << stage);
        moved.bits[stage] = wire_not(word_any(word_slice(x.significand, kept, width - kept)));
        x.significand = word_select(
            moved.bits[stage], padded(word_slice(x.significand, 0, kept), width), x.significand);
    }
    x.exponent = word_subtract(x.exponent, moved);
    return x;
}

// Whatever is shifted out sticks to the lowest bit.
static Word shifted_sticky(Word a, Word amount) {
    Wire lost;
    a = word_shift_right(a, amount, WIRE_FALSE, &lost);
    a.bits[0] = wire_or(a.circuit, a.bits[0], lost);
    return a;
}

// The top `width` bits, with the rest stuck to the lowest.
static Word resized_sticky(Word a, unsigned width) {
    if (a.width <= width)
        return padded(a, width);
    Word top = word_slice(a, a.width - width, width);
    top.bits[0] = word_any(word_slice(a, 0, a.width - width + 1));
    return top;
}

static Word pack(Float x, unsigned width) {
    Circuit *circuit = x.exponent.circuit;
    unsigned fraction = float_fraction_bits(width);
    x = normalised(x);
    Word biased = plus(x.exponent, bias_of(width) - 1), none = exponent_of(circuit, 0);
    Wire is_tiny = word_top(biased);
    Word kept = shifted_sticky(resized_sticky(x.significand, fraction + 3),
                               word_select(is_tiny, word_subtract(none, biased), none));
    biased = word_select(wire_or(circuit, is_tiny, is_zero(x)), none, biased);
    // The leading bit adds the one that `biased` lacks, and rounding may carry into it again.
    Wire rounds_up = wire_and(circuit, kept.bits[1], wire_or(circuit, kept.bits[0], kept.bits[2]));
    unsigned wide = EXPONENT_WIDTH + fraction;
    Word finite = word_add(padded(biased, wide), word_slice(kept, 2, wide), rounds_up);
    Word infinity = word_constant(circuit, wide, float_infinity(width));
    Wire is_huge = wire_or(circuit, x.is_infinite, wire_not(word_less(finite, infinity)));
    Word number =
        with_top(x.sign, word_slice(word_select(is_huge, infinity, finite), 0, width - 1));
    return word_select(x.is_nan, word_filled(circuit, width, WIRE_TRUE), number);
}

static Word ordering_key(Float x) {
    x.exponent.bits[EXPONENT_WIDTH - 1] ^= 1;
    return with_top(wire_not(is_zero(x)), word_concat(x.exponent, x.significand));
}

// The significands have one width, and only the one with the lesser exponent may lack its top bit.
static Float sum(Float x, Float y) {
    Circuit *circuit = x.exponent.circuit;
    unsigned width = x.significand.width + GUARD_BITS;
    Wire swaps = word_less(ordering_key(x), ordering_key(y));
    Wire subtracts = wire_xor(circuit, x.sign, y.sign);
    Word exponent = word_select(swaps, y.exponent, x.exponent);
    Word large = padded(word_select(swaps, y.significand, x.significand), width);
    Word small =
        shifted_sticky(padded(word_select(swaps, x.significand, y.significand), width),
                       word_subtract(exponent, word_select(swaps, x.exponent, y.exponent)));
    small = word_bitwise(wire_xor, with_top(WIRE_FALSE, small),
                         word_filled(circuit, width + 1, subtracts));
    Float total = {.is_infinite = wire_or(circuit, x.is_infinite, y.is_infinite),
                   .exponent = plus(exponent, 1),
                   .significand = word_add(with_top(WIRE_FALSE, large), small, subtracts)};
    Wire cancels = wire_and(circuit, subtracts, wire_and(circuit, x.is_infinite, y.is_infinite));
    total.is_nan = wire_or(circuit, wire_or(circuit, x.is_nan, y.is_nan), cancels);
    Wire finite_sign = wire_select(circuit, is_zero(total), wire_and(circuit, x.sign, y.sign),
                                   wire_select(circuit, swaps, y.sign, x.sign));
    total.sign = wire_select(circuit, x.is_infinite, x.sign,
                             wire_select(circuit, y.is_infinite, y.sign, finite_sign));
    return total;
}

static Float product(Float x, Float y) {
    Circuit *circuit = x.exponent.circuit;
    unsigned width = 2 * x.significand.width;
    Wire is_infinite = wire_or(circuit, x.is_infinite, y.is_infinite);
    Wire is_invalid = wire_and(circuit, is_infinite, wire_or(circuit, is_zero(x), is_zero(y)));
    return (Float){
        wire_xor(circuit, x.sign, y.sign),
        wire_or(circuit, wire_or(circuit, x.is_nan, y.is_nan), is_invalid), is_infinite,
        word_add(x.exponent, y.exponent, WIRE_TRUE),
        word_multiply(word_slice(x.significand, 0, width), word_slice(y.significand, 0, width))};
}

static Float fused(Float x, Float y, Float addend) {
    addend.significand = padded(addend.significand, 2 * x.significand.width);
    return sum(normalised(product(x, y)), normalised(addend));
}

static Float quotient(Float x, Float y) {
    Circuit *circuit = x.exponent.circuit;
    unsigned precision = x.significand.width, width = precision + GUARD_BITS;
    Wire is_invalid = wire_or(circuit, wire_and(circuit, x.is_infinite, y.is_infinite),
                              wire_and(circuit, is_zero(x), is_zero(y)));
    Float result = {wire_xor(circuit, x.sign, y.sign),
                    wire_or(circuit, wire_or(circuit, x.is_nan, y.is_nan), is_invalid),
                    .is_infinite = wire_or(circuit, x.is_infinite, is_zero(y))};
    x = normalised(x);
    y = normalised(y);
    Word digits = word_constant(circuit, width, 0), rest = with_top(WIRE_FALSE, x.significand);
    Word divisor = with_top(WIRE_FALSE, y.significand);
    for (unsigned i = width; i-- > 1;) {
        digits.bits[i] = wire_not(word_less(rest, divisor));
        rest = word_select(digits.bits[i], word_subtract(rest, divisor), rest);
        rest = padded(magnitude(rest), precision + 1);
    }
    digits.bits[0] = word_any(rest);
    result.exponent = word_subtract(x.exponent, y.exponent);
    result.significand = word_select(y.is_infinite, word_constant(circuit, width, 0), digits);
    return result;
}

static Float square_root(Float x) {
    Circuit *circuit = x.exponent.circuit;
    unsigned digits = x.significand.width + 1, width = digits + 3;
    x.is_nan = wire_or(circuit, x.is_nan, wire_and(circuit, x.sign, wire_not(is_zero(x))));
    x = normalised(x);
    Word radicand = word_select(x.exponent.bits[0], padded(x.significand, 2 * digits),
                                padded(with_top(WIRE_FALSE, x.significand), 2 * digits));
    Word root = word_constant(circuit, 0, 0), rest = word_constant(circuit, width, 0);
    for (unsigned i = digits; i-- > 0;) {
        rest = word_concat(word_slice(rest, 0, width - 2), word_slice(radicand, 2 * i, 2));
        Word trial = word_slice(word_concat(root, word_constant(circuit, 2, 1)), 0, width);
        Wire fits = wire_not(word_less(rest, trial));
        rest = word_select(fits, word_subtract(rest, trial), rest);
        root = word_concat(root, word_filled(circuit, 1, fits));
    }
    x.significand = word_concat(root, word_filled(circuit, 1, word_any(rest)));
    x.exponent = with_top(word_top(x.exponent), word_slice(x.exponent, 1, EXPONENT_WIDTH - 1));
    return x;
}

static Float integer(Wire sign, Word absolute) {
    return (Float){sign, .exponent = exponent_of(absolute.circuit, (int)absolute.width - 1),
                   .significand = absolute};
}

static Word rounded_to_integer(Word a, Rounding mode) {
    Circuit *circuit = a.circuit;
    Float x = unpack(a);
    unsigned precision = x.significand.width;
    Word places = word_subtract(exponent_of(circuit, (int)precision - 1), x.exponent);
    Word kept = shifted_sticky(padded(x.significand, precision + 2), places);
    Wire half = kept.bits[1], is_inexact = wire_or(circuit, half, kept.bits[0]);
    const Wire grows[] = {
        [ROUND_EVEN] = wire_and(circuit, half, wire_or(circuit, kept.bits[0], kept.bits[2])),
        [ROUND_AWAY] = half,
        [ROUND_UP] = wire_and(circuit, is_inexact, wire_not(x.sign)),
        [ROUND_DOWN] = wire_and(circuit, is_inexact, x.sign),
        [ROUND_ZERO] = WIRE_FALSE,
    };
    Word whole = word_add(word_slice(kept, 2, precision + 1),
                          word_constant(circuit, precision + 1, 0), grows[mode]);
    return word_select(x.is_nan, word_filled(circuit, a.width, WIRE_TRUE),
                       word_select(word_top(places), a, pack(integer(x.sign, whole), a.width)));
}

static Word to_integer(Float x, bool is_signed, unsigned width) {
    Circuit *circuit = x.exponent.circuit;
    unsigned wide = MAX(width, x.significand.width);
    Word places = word_subtract(exponent_of(circuit, (int)wide - 1), x.exponent);
    Word absolute = word_slice(
        word_shift_right(padded(x.significand, wide), places, WIRE_FALSE, NULL), 0, width);
    Wire is_huge = wire_or(circuit, x.is_infinite,
                           wire_not(word_top(plus(x.exponent, is_signed - (int)width))));
    Word limit = word_select(x.sign, word_constant(circuit, width, bits_sign_bit(width)),
                             word_constant(circuit, width, bits_mask(width - is_signed)));
    Word number =
        word_select(is_huge, limit, word_negate_if(is_signed ? x.sign : WIRE_FALSE, absolute));
    return word_select(wire_or(circuit, x.is_nan, is_signed ? WIRE_FALSE : x.sign),
                       word_constant(circuit, width, 0), number);
}

Word word_float_operation(Term node, const Word *args) {
    if (node->op == OP_FROM_INT) {
        Wire sign = node->mode ? word_top(args[0]) : WIRE_FALSE;
        return pack(integer(sign, word_negate_if(sign, args[0])), node->width);
    }
    Float x = unpack(args[0]);
    switch (node->op) {
    case OP_FADD:
        return pack(sum(x, unpack(args[1])), node->width);
    case OP_FMUL:
        return pack(product(x, unpack(args[1])), node->width);
    case OP_FDIV:
        return pack(quotient(x, unpack(args[1])), node->width);
    case OP_FMA:
        return pack(fused(x, unpack(args[1]), unpack(args[2])), node->width);
    case OP_FSQRT:
        return pack(square_root(x), node->width);
    case OP_FROUND:
        return rounded_to_integer(args[0], node->mode);
    case OP_FRESIZE:
        return pack(x, node->width);
    default:
        return to_integer(x, node->mode, node->width);
    }
}
