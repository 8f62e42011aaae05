// What another target would call its runtime for, built in line.
#include "backend/native/r600/lower/lowering.h"

#include <math.h>

enum { FRACTION_BITS = 23, EXPONENT_BIAS = 127, INFINITY_BITS = 0xff << FRACTION_BITS };

typedef struct Division {
    Value *quotient, *remainder;
} Division;

// The estimate of 2^32 / b is scaled down by more than RECIP_IEEE and two roundings can err. One
// step of Newton's method then leaves it less than 2 short, and so the quotient at most 2.
static Division divide_dwords(Dag *d, Value *a, Value *b) {
    Value *estimate = named(d, "RECIP_IEEE", F32, convert(d, OP_UINT_TO_FP, F32, b), NULL);
    estimate = binary(d, OP_FMUL, estimate, float_constant(d, 0x1p32F - 0x1p12F));
    Value *inverse = convert(d, OP_FP_TO_UINT, I32, estimate);
    Value *error = binary(d, OP_MUL, negated(d, b), inverse);
    inverse = binary(d, OP_ADD, inverse, binary(d, OP_MULHU, inverse, error));
    Value *quotient = binary(d, OP_MULHU, a, inverse);
    Value *remainder = binary(d, OP_SUB, a, binary(d, OP_MUL, quotient, b));
    for (int i = 0; i < 2; i++) {
        Value *is_short = compared(d, UNSIGNED | GREATER | EQUAL, remainder, b);
        quotient = binary(d, OP_ADD, quotient, convert(d, OP_ZERO_EXTEND, I32, is_short));
        remainder = binary(d, OP_UMIN, remainder, binary(d, OP_SUB, remainder, b));
    }
    return (Division){quotient, remainder};
}

// A bit at a time. The quotient comes in where the dividend goes out.
static Division divide_long(Dag *d, Value *a, Value *b) {
    Mode mode = a->mode;
    Value *phis[] = {a, constant(d, mode, 0), constant(d, I32, mode)};
    Block *header = r600_begin_loop(d, phis, G_N_ELEMENTS(phis));
    Value *top = shifted(d, OP_SRL, phis[0], mode - 1);
    Value *rest = binary(d, OP_OR, shifted(d, OP_SHL, phis[1], 1), top);
    Value *fits = compared(d, UNSIGNED | GREATER | EQUAL, rest, b);
    Value *bit = convert(d, OP_ZERO_EXTEND, mode, fits);
    Value *quotient = binary(d, OP_OR, shifted(d, OP_SHL, phis[0], 1), bit);
    Value *remainder = chosen(d, fits, binary(d, OP_SUB, rest, b), rest);
    Value *next[] = {quotient, remainder, with_number(d, OP_ADD, phis[2], -1)};
    r600_end_loop(d, header, phis, next, G_N_ELEMENTS(phis), compared_to(d, UNEQUAL, next[2], 0));
    return (Division){quotient, remainder};
}

// `sign` is 0 or -1.
static Value *with_sign(Dag *d, Value *a, Value *sign) {
    return binary(d, OP_SUB, binary(d, OP_XOR, a, sign), sign);
}

static Value *sign_of(Dag *d, Value *a, bool is_signed) {
    return is_signed ? shifted(d, OP_SRA, a, a->mode - 1) : constant(d, a->mode, 0);
}

static Value *divide(Dag *d, const Value *v) {
    bool is_signed = v->op == OP_SDIV || v->op == OP_SREM;
    Value *signs[2], *sizes[2];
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
static Value *long_to_float(Dag *d, const Value *v) {
    enum { DROPPED = I32 - 1 - FRACTION_BITS };
    Mode mode = v->in[0]->mode;
    Value *a = v->op == OP_SINT_TO_FP ? unary(d, OP_ABS, v->in[0]) : v->in[0];
    Value *zeros = convert(d, OP_TRUNCATE, I32, unary(d, OP_CTLZ, a));
    Value *normal = binary(d, OP_SHL, a, with_number(d, OP_AND, zeros, mode - 1));
    Value *top = bit_field(d, normal, mode - I32, I32), *bits = shifted(d, OP_SRL, top, DROPPED);
    Value *has_rest = compared_to(d, UNEQUAL, bit_field(d, normal, 0, mode - I32), 0);
    Value *tie_breaker = binary(d, OP_OR, with_number(d, OP_AND, bits, 1),
                                convert(d, OP_ZERO_EXTEND, I32, has_rest));
    Value *dropped = binary(d, OP_OR, with_number(d, OP_AND, top, low_bits(DROPPED)), tie_breaker);
    Value *rounds_up = compared_to(d, GREATER, dropped, 1 << (DROPPED - 1));
    Value *exponent = binary(d, OP_SUB, constant(d, I32, EXPONENT_BIAS + mode - 2), zeros);
    bits = binary(d, OP_ADD, bits, shifted(d, OP_SHL, exponent, FRACTION_BITS));
    bits = binary(d, OP_ADD, bits, convert(d, OP_ZERO_EXTEND, I32, rounds_up));
    bits = chosen(d, compared_to(d, EQUAL, top, 0), top, bits);
    Value *sign = sign_of(d, bit_field(d, v->in[0], mode - I32, I32), v->op == OP_SINT_TO_FP);
    return bitcast(d, F32, binary(d, OP_OR, bits, shifted(d, OP_SHL, sign, I32 - 1)));
}

static Value *significand_of(Dag *d, Value *bits) {
    return with_number(d, OP_OR, with_number(d, OP_AND, bits, low_bits(FRACTION_BITS)),
                       1 << FRACTION_BITS);
}

static Value *exponent_of(Dag *d, Value *bits) {
    return with_number(d, OP_AND, shifted(d, OP_SRL, bits, FRACTION_BITS), 0xff);
}

static Value *float_to_long(Dag *d, const Value *v) {
    Value *bits = as_integer(d, v->in[0]), *significand = significand_of(d, bits);
    Value *up = with_number(d, OP_SUB, exponent_of(d, bits), EXPONENT_BIAS + FRACTION_BITS);
    Value *down = with_number(d, OP_SMIN, with_number(d, OP_SMAX, negated(d, up), 0), I32 - 1);
    Value *size = convert(d, OP_ZERO_EXTEND, v->mode, binary(d, OP_SRL, significand, down));
    size = binary(d, OP_SHL, size, with_number(d, OP_SMAX, up, 0));
    Value *sign = sign_of(d, bits, v->op == OP_FP_TO_SINT);
    return with_sign(d, size, convert(d, OP_SIGN_EXTEND, v->mode, sign));
}

// How FLT32_TO_FLT16 rounds is not known, so this is done with integers.
static Value *to_half(Dag *d, const Value *v) {
    enum { HALF_FRACTION = 10, LEAST_NORMAL = EXPONENT_BIAS - 14, HALF_INFINITY = 0x7c00 };
    Value *bits = as_integer(d, v->in[0]), *size = with_number(d, OP_AND, bits, INT32_MAX);
    Value *above = with_number(d, OP_SUB, exponent_of(d, bits), LEAST_NORMAL);
    Value *exponent = shifted(d, OP_SHL, with_number(d, OP_SMAX, above, 0), FRACTION_BITS);
    Value *exact = binary(d, OP_ADD, significand_of(d, bits), exponent);
    Value *dropped = binary(d, OP_SUB, constant(d, I32, FRACTION_BITS - HALF_FRACTION),
                            with_number(d, OP_SMIN, above, 0));
    dropped = with_number(d, OP_UMIN, dropped, I32 - 1);
    Value *is_odd = with_number(d, OP_AND, binary(d, OP_SRL, exact, dropped), 1);
    Value *almost_half = binary(d, OP_SRL, constant(d, I32, INT32_MAX),
                                binary(d, OP_SUB, constant(d, I32, I32), dropped));
    exact = binary(d, OP_ADD, exact, binary(d, OP_ADD, almost_half, is_odd));
    Value *half = with_number(d, OP_UMIN, binary(d, OP_SRL, exact, dropped), HALF_INFINITY);
    Value *is_nan = compared_to(d, GREATER, size, INFINITY_BITS);
    half = chosen(d, is_nan, constant(d, I32, HALF_INFINITY | 1 << (HALF_FRACTION - 1)), half);
    half = binary(d, OP_OR, half, with_number(d, OP_AND, shifted(d, OP_SRL, bits, I16), 0x8000));
    return bitcast(d, F16, convert(d, OP_TRUNCATE, I16, half));
}

static Value *from_half(Dag *d, const Value *v) {
    return named(d, "FLT16_TO_FLT32", F32, convert(d, OP_ZERO_EXTEND, I32, as_integer(d, v->in[0])),
                 NULL);
}

static Value *round_away(Dag *d, const Value *v) {
    Value *a = v->in[0], *whole = unary(d, OP_FTRUNC, a);
    Value *rest = unary(d, OP_FABS, binary(d, OP_FSUB, a, whole));
    Value *step = binary(d, OP_FCOPYSIGN, float_constant(d, 1), a);
    Value *rounds_up = compared(d, GREATER | EQUAL, rest, float_constant(d, 0.5F));
    return chosen(d, rounds_up, binary(d, OP_FADD, whole, step), whole);
}

static Value *divide_floats(Dag *d, const Value *v) {
    return binary(d, OP_FMUL, v->in[0], named(d, "RECIP_IEEE", F32, v->in[1], NULL));
}

static Value *times(Dag *d, Value *a, double factor) {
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
static Value *approximate(Dag *d, const Value *v) {
    const struct Approximation *row = &APPROXIMATIONS[v->op];
    Value *a = times(d, v->in[0], row->before);
    if (v->op == OP_FSIN || v->op == OP_FCOS)
        a = binary(d, OP_FSUB, a, unary(d, OP_FROUNDEVEN, a));
    return times(d, named(d, row->instruction, F32, a, NULL), row->after);
}

static Value *(*const ROUTINES[OP_COUNT])(Dag *d, const Value *v) = {
    [OP_UDIV... OP_SREM] = divide,
    [OP_UINT_TO_FP... OP_SINT_TO_FP] = long_to_float,
    [OP_FP_TO_UINT... OP_FP_TO_SINT] = float_to_long,
    [OP_FP_ROUND] = to_half,
    [OP_FP_EXTEND] = from_half,
    [OP_FROUND] = round_away,
    [OP_FDIV] = divide_floats,
};

Value *r600_expand_routine(Dag *d, const char *name, const Value *v) {
    if (v->mode == F64 || v->in[0]->mode == F64)
        compilation_decline(d->c, "arithmetic on a double");
    if (APPROXIMATIONS[v->op].instruction)
        return approximate(d, v);
    if (!ROUTINES[v->op])
        compilation_decline(d->c, "what needs the library routine %s", name);
    return ROUTINES[v->op](d, v);
}
