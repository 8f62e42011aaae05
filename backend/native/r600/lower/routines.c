// What another target would call its runtime for, built in line.
#include "backend/native/r600/lower/lowering.h"

#include <math.h>

enum { FRACTION_BITS = 23, EXPONENT_BIAS = 127, INFINITY_BITS = 0xff << FRACTION_BITS };

typedef struct Division {
    DagValue *quotient, *remainder;
} Division;

// The estimate of 2^32 / b is scaled down by more than RECIP_IEEE and two roundings can err. One
// step of Newton's method then leaves it less than 2 short, and so the quotient at most 2.
static Division divide_dwords(Dag *d, DagValue *a, DagValue *b) {
    DagValue *estimate = named(d, "RECIP_IEEE", F32, convert(d, OP_UINT_TO_FP, F32, b), NULL);
    estimate = binary(d, OP_FMUL, estimate, float_constant(d, 0x1p32F - 0x1p12F));
    DagValue *inverse = convert(d, OP_FP_TO_UINT, I32, estimate);
    DagValue *error = binary(d, OP_MUL, negated(d, b), inverse);
    inverse = binary(d, OP_ADD, inverse, binary(d, OP_MULHU, inverse, error));
    DagValue *quotient = binary(d, OP_MULHU, a, inverse);
    DagValue *remainder = binary(d, OP_SUB, a, binary(d, OP_MUL, quotient, b));
    for (int i = 0; i < 2; i++) {
        DagValue *is_short = compared(d, UNSIGNED | GREATER | EQUAL, remainder, b);
        quotient = binary(d, OP_ADD, quotient, convert(d, OP_ZERO_EXTEND, I32, is_short));
        remainder = binary(d, OP_UMIN, remainder, binary(d, OP_SUB, remainder, b));
    }
    return (Division){quotient, remainder};
}

// A bit at a time. The quotient comes in where the dividend goes out.
static Division divide_long(Dag *d, DagValue *a, DagValue *b) {
    Mode mode = a->mode;
    DagValue *phis[] = {a, constant(d, mode, 0), constant(d, I32, mode)};
    Block *header = r600_begin_loop(d, phis, G_N_ELEMENTS(phis));
    DagValue *top = shifted(d, OP_SRL, phis[0], mode - 1);
    DagValue *rest = binary(d, OP_OR, shifted(d, OP_SHL, phis[1], 1), top);
    DagValue *fits = compared(d, UNSIGNED | GREATER | EQUAL, rest, b);
    DagValue *bit = convert(d, OP_ZERO_EXTEND, mode, fits);
    DagValue *quotient = binary(d, OP_OR, shifted(d, OP_SHL, phis[0], 1), bit);
    DagValue *remainder = chosen(d, fits, binary(d, OP_SUB, rest, b), rest);
    DagValue *next[] = {quotient, remainder, with_number(d, OP_ADD, phis[2], -1)};
    r600_end_loop(d, header, phis, next, G_N_ELEMENTS(phis), compared_to(d, UNEQUAL, next[2], 0));
    return (Division){quotient, remainder};
}

// `sign` is 0 or -1.
static DagValue *with_sign(Dag *d, DagValue *a, DagValue *sign) {
    return binary(d, OP_SUB, binary(d, OP_XOR, a, sign), sign);
}

static DagValue *sign_of(Dag *d, DagValue *a, bool is_signed) {
    return is_signed ? shifted(d, OP_SRA, a, a->mode - 1) : constant(d, a->mode, 0);
}

static DagValue *divide(Dag *d, const DagValue *v) {
    bool is_signed = v->op == OP_SDIV || v->op == OP_SREM;
    DagValue *signs[2], *sizes[2];
    for (unsigned i = 0; i < 2; i++) {
        signs[i] = sign_of(d, v->in[i], is_signed);
        sizes[i] = with_sign(d, v->in[i], signs[i]);
    }
    Division division = (v->mode == I32 ? divide_dwords : divide_long)(d, sizes[0], sizes[1]);
    if (v->op == OP_UREM || v->op == OP_SREM)
        return with_sign(d, division.remainder, signs[0]);
    return with_sign(d, division.quotient, binary(d, OP_XOR, signs[0], signs[1]));
}

// The leading one goes to the top, and into the exponent when the two are added. A carry out of the
// rounding goes there too.
static DagValue *long_to_float(Dag *d, const DagValue *v) {
    enum { DROPPED = I32 - 1 - FRACTION_BITS };
    Mode mode = v->in[0]->mode;
    DagValue *a = v->op == OP_SINT_TO_FP ? unary(d, OP_ABS, v->in[0]) : v->in[0];
    DagValue *zeros = convert(d, OP_TRUNCATE, I32, unary(d, OP_CTLZ, a));
    DagValue *normal = binary(d, OP_SHL, a, with_number(d, OP_AND, zeros, mode - 1));
    DagValue *top = bit_field(d, normal, mode - I32, I32), *bits = shifted(d, OP_SRL, top, DROPPED);
    DagValue *has_rest = compared_to(d, UNEQUAL, bit_field(d, normal, 0, mode - I32), 0);
    DagValue *tie_breaker = binary(d, OP_OR, with_number(d, OP_AND, bits, 1),
                                   convert(d, OP_ZERO_EXTEND, I32, has_rest));
    DagValue *dropped =
        binary(d, OP_OR, with_number(d, OP_AND, top, low_bits(DROPPED)), tie_breaker);
    DagValue *rounds_up = compared_to(d, GREATER, dropped, 1 << (DROPPED - 1));
    DagValue *exponent = binary(d, OP_SUB, constant(d, I32, EXPONENT_BIAS + mode - 2), zeros);
    bits = binary(d, OP_ADD, bits, shifted(d, OP_SHL, exponent, FRACTION_BITS));
    bits = binary(d, OP_ADD, bits, convert(d, OP_ZERO_EXTEND, I32, rounds_up));
    bits = chosen(d, compared_to(d, EQUAL, top, 0), top, bits);
    DagValue *sign = sign_of(d, bit_field(d, v->in[0], mode - I32, I32), v->op == OP_SINT_TO_FP);
    return bitcast(d, F32, binary(d, OP_OR, bits, shifted(d, OP_SHL, sign, I32 - 1)));
}

static DagValue *significand_of(Dag *d, DagValue *bits) {
    return with_number(d, OP_OR, with_number(d, OP_AND, bits, low_bits(FRACTION_BITS)),
                       1 << FRACTION_BITS);
}

static DagValue *exponent_of(Dag *d, DagValue *bits) {
    return with_number(d, OP_AND, shifted(d, OP_SRL, bits, FRACTION_BITS), 0xff);
}

static DagValue *float_to_long(Dag *d, const DagValue *v) {
    DagValue *bits = as_integer(d, v->in[0]), *significand = significand_of(d, bits);
    DagValue *up = with_number(d, OP_SUB, exponent_of(d, bits), EXPONENT_BIAS + FRACTION_BITS);
    DagValue *down = with_number(d, OP_SMIN, with_number(d, OP_SMAX, negated(d, up), 0), I32 - 1);
    DagValue *size = convert(d, OP_ZERO_EXTEND, v->mode, binary(d, OP_SRL, significand, down));
    size = binary(d, OP_SHL, size, with_number(d, OP_SMAX, up, 0));
    DagValue *sign = sign_of(d, bits, v->op == OP_FP_TO_SINT);
    return with_sign(d, size, convert(d, OP_SIGN_EXTEND, v->mode, sign));
}

// How FLT32_TO_FLT16 rounds is not known, so this is done with integers.
static DagValue *to_half(Dag *d, const DagValue *v) {
    enum { HALF_FRACTION = 10, LEAST_NORMAL = EXPONENT_BIAS - 14, HALF_INFINITY = 0x7c00 };
    DagValue *bits = as_integer(d, v->in[0]), *size = with_number(d, OP_AND, bits, INT32_MAX);
    DagValue *above = with_number(d, OP_SUB, exponent_of(d, bits), LEAST_NORMAL);
    DagValue *exponent = shifted(d, OP_SHL, with_number(d, OP_SMAX, above, 0), FRACTION_BITS);
    DagValue *exact = binary(d, OP_ADD, significand_of(d, bits), exponent);
    DagValue *dropped = binary(d, OP_SUB, constant(d, I32, FRACTION_BITS - HALF_FRACTION),
                               with_number(d, OP_SMIN, above, 0));
    dropped = with_number(d, OP_UMIN, dropped, I32 - 1);
    DagValue *is_odd = with_number(d, OP_AND, binary(d, OP_SRL, exact, dropped), 1);
    DagValue *almost_half = binary(d, OP_SRL, constant(d, I32, INT32_MAX),
                                   binary(d, OP_SUB, constant(d, I32, I32), dropped));
    exact = binary(d, OP_ADD, exact, binary(d, OP_ADD, almost_half, is_odd));
    DagValue *half = with_number(d, OP_UMIN, binary(d, OP_SRL, exact, dropped), HALF_INFINITY);
    DagValue *is_nan = compared_to(d, GREATER, size, INFINITY_BITS);
    half = chosen(d, is_nan, constant(d, I32, HALF_INFINITY | 1 << (HALF_FRACTION - 1)), half);
    half = binary(d, OP_OR, half, with_number(d, OP_AND, shifted(d, OP_SRL, bits, I16), 0x8000));
    return bitcast(d, F16, convert(d, OP_TRUNCATE, I16, half));
}

static DagValue *from_half(Dag *d, const DagValue *v) {
    return named(d, "FLT16_TO_FLT32", F32, convert(d, OP_ZERO_EXTEND, I32, as_integer(d, v->in[0])),
                 NULL);
}

static DagValue *round_away(Dag *d, const DagValue *v) {
    DagValue *a = v->in[0], *whole = unary(d, OP_FTRUNC, a);
    DagValue *rest = unary(d, OP_FABS, binary(d, OP_FSUB, a, whole));
    DagValue *step = binary(d, OP_FCOPYSIGN, float_constant(d, 1), a);
    DagValue *rounds_up = compared(d, GREATER | EQUAL, rest, float_constant(d, 0.5F));
    return chosen(d, rounds_up, binary(d, OP_FADD, whole, step), whole);
}

static DagValue *divide_floats(Dag *d, const DagValue *v) {
    return binary(d, OP_FMUL, v->in[0], named(d, "RECIP_IEEE", F32, v->in[1], NULL));
}

static DagValue *times(Dag *d, DagValue *a, double factor) {
    return factor == 1 ? a : binary(d, OP_FMUL, a, float_constant(d, (float)factor));
}

// Its operand and its result are each scaled.
static const struct Approximation {
    const char *instruction;
    double before, after;
} APPROXIMATIONS[OP_COUNT] = {
    [OP_FSQRT] = {"SQRT_IEEE", 1, 1},     [OP_FSIN] = {"SIN", M_1_PI / 2, 1},
    [OP_FCOS] = {"COS", M_1_PI / 2, 1},   [OP_FEXP2] = {"EXP_IEEE", 1, 1},
    [OP_FEXP] = {"EXP_IEEE", M_LOG2E, 1}, [OP_FLOG2] = {"LOG_IEEE", 1, 1},
    [OP_FLOG] = {"LOG_IEEE", 1, M_LN2},   [OP_FLOG10] = {"LOG_IEEE", 1, M_LN2 / M_LN10},
};

// SIN and COS take turns, from -1/2 to 1/2.
static DagValue *approximate(Dag *d, const DagValue *v) {
    const struct Approximation *row = &APPROXIMATIONS[v->op];
    DagValue *a = times(d, v->in[0], row->before);
    if (v->op == OP_FSIN || v->op == OP_FCOS)
        a = binary(d, OP_FSUB, a, unary(d, OP_FROUNDEVEN, a));
    return times(d, named(d, row->instruction, F32, a, NULL), row->after);
}

static DagValue *(*const ROUTINES[OP_COUNT])(Dag *d, const DagValue *v) = {
    [OP_UDIV... OP_SREM] = divide,
    [OP_UINT_TO_FP... OP_SINT_TO_FP] = long_to_float,
    [OP_FP_TO_UINT... OP_FP_TO_SINT] = float_to_long,
    [OP_FP_ROUND] = to_half,
    [OP_FP_EXTEND] = from_half,
    [OP_FROUND] = round_away,
    [OP_FDIV] = divide_floats,
};

DagValue *r600_expand_routine(Dag *d, const char *name, const DagValue *v) {
    if (v->mode == F64 || v->in[0]->mode == F64)
        compilation_decline(d->c, "arithmetic on a double");
    if (APPROXIMATIONS[v->op].instruction)
        return approximate(d, v);
    if (!ROUTINES[v->op])
        compilation_decline(d->c, "what needs the library routine %s", name);
    return ROUTINES[v->op](d, v);
}
