// The meaning of each float operation. A double has more than twice the precision of the narrower
// formats, so rounding to it first does not change a sum, product, quotient or root.
#include "verify/term/ieee.h"

#include "verify/term/fold.h"

#include <math.h>

__extension__ typedef _Float16 Half;

typedef union Pun {
    Half half;
    float single;
    double full;
    uint16_t bits16;
    uint32_t bits32;
    uint64_t bits64;
} Pun;

unsigned float_fraction_bits(unsigned width) {
    g_assert(width == 16 || width == 32 || width == 64);
    return width == 16 ? 10 : width == 32 ? 23 : 52;
}

Bits float_infinity(unsigned width) {
    return bits_mask(width - 1) & ~bits_mask(float_fraction_bits(width));
}

double float_decode(Bits bits, unsigned width) {
    if (width == 16)
        return (Pun){.bits16 = (uint16_t)bits}.half;
    if (width == 32)
        return (Pun){.bits32 = (uint32_t)bits}.single;
    return (Pun){.bits64 = (uint64_t)bits}.full;
}

Bits float_encode(double value, unsigned width) {
    if (isnan(value))
        return bits_mask(width);
    if (width == 16)
        return (Pun){.half = (Half)value}.bits16;
    if (width == 32)
        return (Pun){.single = (float)value}.bits32;
    return (Pun){.full = value}.bits64;
}

// An integer that a double rounds is far too large for a half.
static double from_integer(Bits value, unsigned from, bool is_signed, unsigned width) {
    if (is_signed)
        return width == 32 ? (float)bits_signed(value, from) : (double)bits_signed(value, from);
    return width == 32 ? (float)value : (double)value;
}

static Bits to_integer(double value, bool is_signed, unsigned width) {
    if (isnan(value))
        return 0;
    double limit = ldexp(1, (int)width - is_signed);
    if (value >= limit)
        return bits_mask(width - is_signed);
    if (!is_signed)
        return value <= 0 ? 0 : (Bits)value;
    return value <= -limit ? bits_sign_bit(width) : (Bits)(SignedBits)value;
}

Bits float_meaning(Term node, const Bits *values) {
    static double (*const roundings[])(double) = {
        [ROUND_EVEN] = nearbyint, [ROUND_AWAY] = round, [ROUND_UP] = ceil,
        [ROUND_DOWN] = floor,     [ROUND_ZERO] = trunc,
    };
    unsigned width = node->width, from = node->args[0]->width;
    if (node->op == OP_FROM_INT)
        return float_encode(from_integer(values[0], from, node->mode, width), width);
    double x[3] = {0};
    for (unsigned i = 0; i < node->count; i++)
        x[i] = float_decode(values[i], from);
    switch (node->op) {
    case OP_FADD:
        return float_encode(x[0] + x[1], width);
    case OP_FMUL:
        return float_encode(x[0] * x[1], width);
    case OP_FDIV:
        return float_encode(x[0] / x[1], width);
    case OP_FMA: // in a double, a half's is exact or far from a tie
        return float_encode(width == 32 ? fmaf((float)x[0], (float)x[1], (float)x[2])
                                        : fma(x[0], x[1], x[2]),
                            width);
    case OP_FSQRT:
        return float_encode(sqrt(x[0]), width);
    case OP_FROUND:
        return float_encode(roundings[node->mode](x[0]), width);
    case OP_FRESIZE:
        return float_encode(x[0], width);
    default:
        g_assert(node->op == OP_TO_INT);
        return to_integer(x[0], node->mode, width);
    }
}
