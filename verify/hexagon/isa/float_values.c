#include "verify/hexagon/isa/float_values.h"

#include "verify/term/ieee.h"

#include <float.h>
#include <math.h>

_Static_assert(LDBL_MANT_DIG >= 64, "a long double must hold a product before it is rounded");

static float single(Bits bits) {
    return (float)float_decode(bits, 32);
}

static uint32_t single_bits(float value) {
    return float_encode(value, 32);
}

static double wide(Bits bits) {
    return float_decode(bits, 64);
}

static uint64_t wide_bits(double value) {
    return float_encode(value, 64);
}

static int exponent_field(float value) {
    return (int)(single_bits(value) >> 23 & 0xff);
}

// A division's operands, moved away from the ends of the range. The quotient of the new pair times
// 2 to the `scale` is that of the old. If `settled`, the numerator is the answer.
typedef struct Fraction {
    float n, d;
    int scale;
    bool settled;
} Fraction;

static Fraction rescale(float n, int n_by, float d, int d_by) {
    return (Fraction){ldexpf(n, n_by), ldexpf(d, d_by), d_by - n_by, false};
}

static Fraction fix_up(const Bits *arguments) {
    float n = single(arguments[0]), d = single(arguments[1]);
    if (!isfinite(n) || !isfinite(d) || n == 0 || d == 0)
        return (Fraction){n / d, isnan(n / d) ? NAN : 1, 0, true};
    int top = exponent_field(n), bottom = exponent_field(d);
    if (top - bottom <= -104)
        return rescale(n, 64, d, -64);
    if (top - bottom >= 104)
        return rescale(n, -32, d, 32);
    int both = top <= 25 ? 64 : bottom <= 1 ? 32 : bottom >= 253 ? -32 : 0;
    return rescale(n, both, d, both);
}

Bits value_numerator(const Bits *arguments) {
    return single_bits(fix_up(arguments).n);
}

Bits value_denominator(const Bits *arguments) {
    return single_bits(fix_up(arguments).d);
}

Bits value_quotient_scale(const Bits *arguments) {
    return (uint8_t)fix_up(arguments).scale;
}

static uint32_t make_single(uint32_t sign_from, int exponent, uint32_t fraction) {
    return (sign_from & 1U << 31) | (uint32_t)(exponent & 0xff) << 23 | fraction;
}

// Eight bits of the mean reciprocal of the ends of one of 128 intervals. The last one rounds down.
Bits value_reciprocal(const Bits *arguments) {
    Fraction fraction = fix_up(arguments);
    uint32_t d = single_bits(fraction.d);
    if (fraction.settled)
        return d;
    unsigned interval = d >> 16 & 0x7f;
    double mean = (128.0 / (128 + interval) + 128.0 / (129 + interval)) / 2;
    uint32_t seed = interval == 127 ? 0 : lround(512 * mean) - 256;
    return make_single(d, 253 - exponent_field(fraction.d), seed << 15 | 1);
}

// The same for the reciprocal of the root, over 64 intervals for each parity of the exponent.
Bits value_root(const Bits *arguments) {
    uint32_t bits = arguments[0];
    float x = single(bits);
    if (!isfinite(x) || x == 0)
        return x == 0 ? single_bits(1) : bits;
    int exponent = exponent_field(x);
    double middle = (1 + ((bits >> 17 & 0x3f) + 0.5) / 64) * (exponent % 2 ? 1 : 2);
    uint32_t seed = lround(512 / sqrt(middle)) - 256;
    return make_single(bits, 190 - (exponent + 1) / 2, seed << 15);
}

static bool adds_zero_to_zero(float a, float b, float addend) {
    return addend == 0 && (double)a * b == 0;
}

// Unlike a plain fused multiply-add it keeps a zero addend's sign, overflows to the largest number,
// and takes infinity from infinity to leave zero.
Bits value_fma_lib(const Bits *arguments) {
    float a = single(arguments[0]), b = single(arguments[1]), addend = single(arguments[2]);
    if (adds_zero_to_zero(a, b, addend))
        return arguments[2];
    if (isinf(addend) && (double)a * b == -(double)addend)
        return 0;
    float sum = fmaf(a, b, addend);
    bool overflowed = isinf(sum) && isfinite(a) && isfinite(b) && isfinite(addend);
    return single_bits(overflowed ? copysignf(FLT_MAX, sum) : sum);
}

// The sum, rounded to an odd neighbour if it is inexact, so that a second rounding is still right.
static double sum_to_odd(double a, double b) {
    double sum = a + b, from_b = sum - a, error = (a - (sum - from_b)) + (b - from_b);
    if (!isfinite(sum) || error == 0 || (wide_bits(sum) & 1))
        return sum;
    return nextafter(sum, error > 0 ? INFINITY : -INFINITY);
}

Bits value_fma_scaled(const Bits *arguments) {
    float a = single(arguments[0]), b = single(arguments[1]);
    double addend = single(arguments[2]);
    int scale = (int)bits_signed(arguments[3], 8);
    if (adds_zero_to_zero(a, b, (float)addend))
        return arguments[2];
    // When scaling up, a denormal addend only breaks ties.
    if (scale > 0 && fpclassify((float)addend) == FP_SUBNORMAL)
        addend = copysign(DBL_MIN, addend);
    return single_bits((float)ldexp(sum_to_odd((double)a * b, addend), scale));
}

// Whether `a` is denormal, and `b` large enough to lend it 52 bits of exponent.
static bool borrows_from(double a, double b) {
    return fpclassify(a) == FP_SUBNORMAL && isnormal(b) && ilogb(b) >= -511;
}

Bits value_factor(const Bits *arguments) {
    double a = wide(arguments[0]), b = wide(arguments[1]);
    if (borrows_from(a, b))
        return wide_bits(ldexp(a, 52));
    return borrows_from(b, a) ? wide_bits(ldexp(a, -52)) : arguments[0];
}

// The partial sums of a product leave out its low word, and keep in bit 0 whether that is nonzero.
Bits value_product_low(const Bits *arguments) {
    uint64_t product = (uint64_t)(uint32_t)arguments[0] * (uint32_t)arguments[1];
    return product >> 32 << 1 | ((uint32_t)product != 0);
}

static uint64_t high_significand(Bits x) {
    return (x >> 32 & 0xfffff) | 0x100000;
}

Bits value_product_middle(const Bits *arguments) {
    return (uint64_t)(arguments[2] + 2 * high_significand(arguments[1]) * (uint32_t)arguments[0]);
}

Bits value_product_high(const Bits *arguments) {
    double a = wide(arguments[0]), b = wide(arguments[1]);
    if (!isfinite(a) || !isfinite(b) || a == 0 || b == 0)
        return wide_bits(a * b);
    double sign = copysign(1, a) * copysign(1, b);
    if (!isnormal(a) || !isnormal(b))
        return wide_bits(sign * 0);
    Bits top = (Bits)high_significand(arguments[0]) * high_significand(arguments[1]);
    Bits sum = (top << 33) + arguments[2]; // its unit is 2 to the -73 of the significands' product
    uint64_t kept = (uint64_t)(sum >> 12) | ((sum & 0xfff) != 0);
    return wide_bits(sign * (double)ldexpl(kept, ilogb(a) + ilogb(b) - 61));
}
