#include "verify/ir/arith.h"
#include "verify/term/ieee.h"

#include <math.h>

enum { HALF = 16, SINGLE = 32, DOUBLE = 64 };

static Term quiet_bit(Term a) {
    return t_like(a, (Bits)1 << (float_fraction_bits(t_width(a)) - 1));
}

static Term infinity(Term a) {
    return t_like(a, float_infinity(t_width(a)));
}

Term float_is_signalling(Term a) {
    return t_and(t_is_nan(a), t_is_zero(t_and(a, quiet_bit(a))));
}

static Term with_sign(Term sign, Term a) {
    return t_concat(sign, t_slice(a, 0, t_width(a) - 1));
}

Term float_in_classes(Term value, unsigned mask) {
    Term magnitude = t_fabs(value), negative = t_sign(value), positive = t_not(negative);
    Term zero = t_is_zero(magnitude), infinite = t_is_infinite(value);
    Term tiny = t_ult(magnitude, t_like(value, (Bits)1 << float_fraction_bits(t_width(value))));
    Term subnormal = t_and(tiny, t_not(zero));
    Term normal = t_and(t_not(tiny), t_ult(magnitude, infinity(value)));
    Term signalling = float_is_signalling(value), quiet = t_and(t_is_nan(value), t_not(signalling));
    Term classes[] = {signalling,
                      quiet,
                      t_and(negative, infinite),
                      t_and(negative, normal),
                      t_and(negative, subnormal),
                      t_and(negative, zero),
                      t_and(positive, zero),
                      t_and(positive, subnormal),
                      t_and(positive, normal),
                      t_and(positive, infinite)};
    Term inside = t_like(zero, 0);
    for (unsigned i = 0; i < G_N_ELEMENTS(classes); i++)
        if (mask >> i & 1)
            inside = t_or(inside, classes[i]);
    return inside;
}

Term float_flags_poison(Term value, unsigned flags) {
    Term never = t_bool(t_owner(value), false);
    return t_or(flags & FLAG_NNAN ? t_is_nan(value) : never,
                flags & FLAG_NINF ? t_is_infinite(value) : never);
}

Term float_flags_sign(Chooser *chooser, Term value, unsigned flags) {
    if (!(flags & FLAG_NSZ))
        return value;
    return with_sign(choose(chooser, t_is_zero(t_fabs(value)), t_sign(value)), value);
}

// The NaN `a` as a float of `width` bits, with the high bits of its quiet bit and payload.
static Term resized_nan(Term a, unsigned width) {
    unsigned from = float_fraction_bits(t_width(a)), to = float_fraction_bits(width);
    Term payload = from > to ? t_slice(a, from - to, to)
                             : t_concat(t_slice(a, 0, from), t_const(t_owner(a), to - from, 0));
    Term nan = t_or(t_const(t_owner(a), width, float_infinity(width)), t_zext(payload, width));
    return with_sign(t_sign(a), nan);
}

static Term with_likely_nan(const Arith *x, Term result) {
    return x->gives_positive_nan
               ? t_ite(t_is_nan(result), t_like(result, bits_mask(t_width(result) - 1)), result)
               : result;
}

// The LangRef leaves the payloads of quiet NaNs to the target.
static Term any_quiet_nan(Arith *x, Term result) {
    result = with_likely_nan(x, result);
    Term picked = choose(x->chooser, t_is_nan(result), result);
    if (picked == result)
        return result;
    return t_ite(t_and(t_is_nan(picked), t_not(float_is_signalling(picked))), picked, result);
}

// A NaN that arithmetic yields has any sign, and is quiet or is an operand unchanged.
static Term any_nan(Arith *x, const Operation *op, Term result) {
    result = with_likely_nan(x, result);
    Term picked = choose(x->chooser, t_is_nan(result), result);
    if (picked == result)
        return result;
    Term allowed = t_not(float_is_signalling(picked));
    for (unsigned i = 0; i < operation_float_operands(op); i++)
        allowed = t_or(allowed, t_eq(t_fabs(picked), t_fabs(x->in[i])));
    return t_ite(t_and(t_is_nan(picked), allowed), picked, result);
}

// Conversions of half keep a NaN's payload, as the runtime's routines do.
static Term convert(Term a, unsigned width) {
    Term result = t_fresize(a, width);
    if (t_width(a) != HALF && width != HALF)
        return result;
    Term nan = resized_nan(a, width);
    return t_ite(t_is_nan(a), width == HALF ? t_or(nan, quiet_bit(nan)) : nan, result);
}

// Single precision has more than twice the digits of half, so the basic operations and the square
// root of halves can be done in it with no error from rounding twice.
static Term widen_half(Term a) {
    return t_width(a) == HALF ? convert(a, SINGLE) : a;
}

static Term narrow_like(Term operand, Term result) {
    return t_width(operand) == HALF ? convert(result, HALF) : result;
}

static Term rounded(Term (*binary)(Term, Term), Term a, Term b) {
    return narrow_like(a, binary(widen_half(a), widen_half(b)));
}

static Term basic(Arith *x, const Operation *op) {
    return any_nan(x, op, rounded(op->binary, x->in[0], x->in[1]));
}

static Term root(Arith *x, const Operation *op) {
    return any_nan(x, op, narrow_like(x->in[0], t_fsqrt(widen_half(x->in[0]))));
}

static Term fused(Arith *x, const Operation *op) {
    return any_nan(x, op, t_fma(x->in[0], x->in[1], x->in[2]));
}

static Term perhaps_fused(Arith *x, const Operation *op) {
    Term a = x->in[0], b = x->in[1], c = x->in[2];
    Term product = denormal_operand(x, denormal_result(x, rounded(t_fmul, a, b)));
    Term together = t_fma(a, b, c), apart = rounded(t_fadd, product, c);
    Term likely = t_bool(t_owner(a), t_width(a) == SINGLE && !x->seldom_fuses);
    Term fuse = choose(x->chooser, t_ne(together, apart), likely);
    return any_nan(x, op, t_ite(fuse, together, apart));
}

static Term integral(Arith *x, const Operation *op) {
    return any_nan(x, op, narrow_like(x->in[0], t_fround(widen_half(x->in[0]), op->rounding)));
}

static Term negate(Arith *x, G_GNUC_UNUSED const Operation *op) {
    return t_fneg(x->in[0]);
}

static Term magnitude(Arith *x, G_GNUC_UNUSED const Operation *op) {
    return t_fabs(x->in[0]);
}

static Term copy_sign(Arith *x, G_GNUC_UNUSED const Operation *op) {
    return with_sign(t_sign(x->in[1]), x->in[0]);
}

// The lesser or greater of two numbers, with -0 below +0.
static Term ordered_extreme(Term a, Term b, bool is_max) {
    Term below = t_or(t_flt(a, b), t_and(t_sign(a), t_not(t_sign(b))));
    return t_ite(below, is_max ? b : a, is_max ? a : b);
}

static Term number_extreme(Term a, Term b, bool is_max) {
    return t_ite(t_is_nan(a), t_ite(t_is_nan(b), t_like(a, -1), b),
                 t_ite(t_is_nan(b), a, ordered_extreme(a, b, is_max)));
}

static Term extreme_number(Arith *x, const Operation *op) {
    return any_nan(x, op, number_extreme(x->in[0], x->in[1], op->is_max));
}

// Releases differ on minnum of two zeros and of a signalling NaN, so each reading is allowed.
static Term extreme_loose(Arith *x, const Operation *op) {
    Term a = x->in[0], b = x->in[1], result = number_extreme(a, b, op->is_max);
    Term opposite_zeros = t_and(t_feq(a, b), t_ne(a, b)), no = t_like(opposite_zeros, 0);
    result = t_ite(choose(x->chooser, opposite_zeros, no), t_fneg(result), result);
    Term signals = choose(x->chooser, t_or(float_is_signalling(a), float_is_signalling(b)), no);
    return any_nan(x, op, t_ite(signals, t_like(a, -1), result));
}

static Term extreme_or_nan(Arith *x, const Operation *op) {
    Term a = x->in[0], b = x->in[1];
    Term unordered = t_or(t_is_nan(a), t_is_nan(b));
    return any_nan(x, op, t_ite(unordered, t_like(a, -1), ordered_extreme(a, b, op->is_max)));
}

static Term compare(Arith *x, G_GNUC_UNUSED const Operation *op) {
    Term a = denormal_compared(x, x->in[0]), b = denormal_compared(x, x->in[1]);
    // A predicate's four bits say which outcomes make it true.
    Term unordered = t_or(t_is_nan(a), t_is_nan(b));
    Term outcomes[] = {t_like(unordered, 0),
                       t_feq(a, b),
                       t_flt(b, a),
                       t_fle(b, a),
                       t_flt(a, b),
                       t_fle(a, b),
                       t_or(t_flt(a, b), t_flt(b, a)),
                       t_not(unordered)};
    bool if_unordered = x->predicate >= LLVMRealUNO;
    return if_unordered ? t_not(outcomes[LLVMRealPredicateTrue - x->predicate])
                        : outcomes[x->predicate];
}

static Term classify(Arith *x, G_GNUC_UNUSED const Operation *op) {
    unsigned mask = t_value(x->in[1]);
    return float_in_classes(denormal_classified(x, x->in[0], mask), mask);
}

// An unchanged NaN is a choice of its own, since the machine code need not hold it at this width.
static Term resize(Arith *x, G_GNUC_UNUSED const Operation *op) {
    Term usual = convert(x->in[0], x->width), kept = resized_nan(x->in[0], x->width);
    Term is_nan = t_is_nan(x->in[0]), no = t_like(is_nan, 0);
    Term keeps = choose(x->chooser, t_and(is_nan, t_is_nan(kept)), no);
    return t_ite(keeps, t_ite(choose(x->chooser, keeps, no), t_fneg(kept), kept),
                 any_quiet_nan(x, usual));
}

static Term from_integer(Arith *x, const Operation *op) {
    if (x->flags & FLAG_NNEG)
        arith_poison_if(x, t_sign(x->in[0]));
    return t_float_from_int(x->in[0], op->is_signed, x->width);
}

// 2^exponent in the format of `a`, or infinity if that is too large.
static Term power_of_two(Term a, unsigned exponent) {
    unsigned fraction = float_fraction_bits(t_width(a));
    Bits bias = bits_mask(t_width(a) - fraction - 2);
    return exponent > bias ? infinity(a) : t_like(a, (bias + exponent) << fraction);
}

static Term to_integer_saturated(Arith *x, const Operation *op) {
    return t_float_to_int(widen_half(x->in[0]), op->is_signed, x->width);
}

static Term truncates_into_range(Term a, const Arith *x, const Operation *op) {
    Term limit = power_of_two(a, x->width - op->is_signed);
    Term above_least = t_flt(t_fneg(power_of_two(a, 0)), a);
    if (op->is_signed) {
        // Where adding one is too little to show, only the limit itself truncates into range.
        Term past = t_fadd(limit, power_of_two(a, 0));
        above_least = past == limit ? t_and(t_fle(t_fneg(limit), a), t_not(t_is_infinite(a)))
                                    : t_flt(t_fneg(past), a);
    }
    return t_and(above_least, t_flt(a, limit));
}

static Term to_integer(Arith *x, const Operation *op) {
    arith_poison_if(x, t_not(truncates_into_range(x->in[0], x, op)));
    return to_integer_saturated(x, op);
}

static Term to_nearest_integer(Arith *x, const Operation *op) {
    Term whole = t_fround(widen_half(x->in[0]), op->rounding);
    return choose(x->chooser, t_not(truncates_into_range(whole, x, op)),
                  t_float_to_int(whole, true, x->width));
}

static Term canonical(Arith *x, G_GNUC_UNUSED const Operation *op) {
    return any_quiet_nan(x, t_ite(t_is_nan(x->in[0]), t_like(x->in[0], -1), x->in[0]));
}

static Term apply_named(const Operation *op, const Term *in, unsigned result_width) {
    unsigned width = t_width(in[0]);
    g_autofree char *name = g_strdup_printf("%s.f%u", op->name, width);
    return t_apply(t_owner(in[0]), name, width == SINGLE ? op->in_single : op->in_double,
                   result_width, in, op->arity);
}

// As C's int. One that does not fit scales any number out of range, as the nearest that does.
static Term exponent_operand(Term exponent) {
    Term narrow = t_sext(exponent, C_INT_BITS);
    Term fits = t_eq(t_sext(narrow, t_width(exponent)), exponent);
    return t_ite(fits, narrow,
                 t_ite(t_sign(exponent), t_like(narrow, INT32_MIN), t_like(narrow, INT32_MAX)));
}

// The solver knows these only as functions, which is all that a call to the C library needs.
static Term library(Arith *x, const Operation *op) {
    Term last = x->in[op->arity - 1];
    Term in[2] = {widen_half(x->in[0]),
                  op->takes_exponent ? exponent_operand(last) : widen_half(last)};
    return any_nan(x, op, narrow_like(x->in[0], apply_named(op, in, t_width(in[0]))));
}

// That of an infinity or a NaN is unspecified.
static Term binary_exponent(Arith *x, const Operation *op) {
    Term a = widen_half(x->in[0]);
    return choose(x->chooser, t_or(t_is_nan(x->in[0]), t_is_infinite(x->in[0])),
                  t_sext(apply_named(op, &a, SINGLE), x->width));
}

// By squaring, which is how the runtime's routine and a backend's own expansion both go.
static Term power_by_squaring(Term base, int32_t exponent) {
    Term product = NULL, one = power_of_two(base, 0);
    for (uint32_t rest = exponent < 0 ? -(uint32_t)exponent : (uint32_t)exponent; rest; rest /= 2) {
        if (rest % 2)
            product = product ? t_fmul(product, base) : base;
        base = t_fmul(base, base);
    }
    product = product ? product : one;
    return exponent < 0 ? t_fdiv(one, product) : product;
}

static Term integer_power(Arith *x, const Operation *op) {
    Term exponent = exponent_operand(x->in[1]);
    if (!t_is_const(exponent))
        return library(x, op);
    Term power = power_by_squaring(widen_half(x->in[0]), (int32_t)t_value(exponent));
    return any_nan(x, op, narrow_like(x->in[0], power));
}

static Bits power_of_constants(const Bits *in, unsigned width) {
    g_autoptr(Terms) terms = terms_new(NULL);
    return t_value(power_by_squaring(t_const(terms, width, in[0]), (int32_t)in[1]));
}

static Bits powi_in_single(const Bits *in) {
    return power_of_constants(in, SINGLE);
}

static Bits powi_in_double(const Bits *in) {
    return power_of_constants(in, DOUBLE);
}

static uint32_t exponent_of(double value) {
    int exponent = 0;
    (void)frexp(value, &exponent);
    return isfinite(value) ? exponent : 0;
}

static Bits exponent_in_single(const Bits *in) {
    return exponent_of(float_decode(in[0], SINGLE));
}

static Bits exponent_in_double(const Bits *in) {
    return exponent_of(float_decode(in[0], DOUBLE));
}

#define HOST_FUNCTION(name, OPERANDS)                                                              \
    static Bits name##_in_single(const Bits *in) {                                                 \
        return float_encode(name(OPERANDS(SINGLE)), SINGLE);                                       \
    }                                                                                              \
    static Bits name##_in_double(const Bits *in) {                                                 \
        return float_encode(name(OPERANDS(DOUBLE)), DOUBLE);                                       \
    }
#define UNARY(width) float_decode(in[0], width)
#define BINARY(width) UNARY(width), float_decode(in[1], width)
#define SCALED(width) UNARY(width), (int32_t)in[1]
#define LESS_EXPONENT(width) UNARY(width), &(int){0}
#define LESS_WHOLE(width) UNARY(width), &(double){0}
#define ON_HOST(name) .in_single = name##_in_single, .in_double = name##_in_double

HOST_FUNCTION(fmod, BINARY)
HOST_FUNCTION(pow, BINARY)
HOST_FUNCTION(ldexp, SCALED)
HOST_FUNCTION(frexp, LESS_EXPONENT)
HOST_FUNCTION(modf, LESS_WHOLE)
HOST_FUNCTION(sin, UNARY)
HOST_FUNCTION(cos, UNARY)
HOST_FUNCTION(tan, UNARY)
HOST_FUNCTION(asin, UNARY)
HOST_FUNCTION(acos, UNARY)
HOST_FUNCTION(atan, UNARY)
HOST_FUNCTION(atan2, BINARY)
HOST_FUNCTION(sinh, UNARY)
HOST_FUNCTION(cosh, UNARY)
HOST_FUNCTION(tanh, UNARY)
HOST_FUNCTION(exp10, UNARY)
HOST_FUNCTION(exp, UNARY)
HOST_FUNCTION(exp2, UNARY)
HOST_FUNCTION(log, UNARY)
HOST_FUNCTION(log2, UNARY)
HOST_FUNCTION(log10, UNARY)

// clang-format off
const Operation FLOAT_OPERATIONS[] = {
    {.name = "fadd", 2, basic, FLOAT_TO_FLOAT, .binary = t_fadd},
    {.name = "fsub", 2, basic, FLOAT_TO_FLOAT, .binary = t_fsub},
    {.name = "fmul", 2, basic, FLOAT_TO_FLOAT, .binary = t_fmul},
    {.name = "fdiv", 2, basic, FLOAT_TO_FLOAT, .binary = t_fdiv},
    {.name = "frem", 2, library, FLOAT_TO_FLOAT, ON_HOST(fmod)},
    {.name = "fneg", 1, negate, FLOAT_TO_FLOAT, .is_bitwise = true},
    {.name = "fcmp", 2, compare, FROM_FLOAT},
    {.name = "fpext", 1, resize, FLOAT_TO_FLOAT},
    {.name = "fptrunc", 1, resize, FLOAT_TO_FLOAT},
    {.name = "uitofp", 1, from_integer, TO_FLOAT},
    {.name = "sitofp", 1, from_integer, TO_FLOAT, .is_signed = true},
    {.name = "fptoui", 1, to_integer, FROM_FLOAT},
    {.name = "fptosi", 1, to_integer, FROM_FLOAT, .is_signed = true},

    {.name = "fptoui.sat", 1, to_integer_saturated, FROM_FLOAT},
    {.name = "fptosi.sat", 1, to_integer_saturated, FROM_FLOAT, .is_signed = true},
    {.name = "lround", 1, to_nearest_integer, FROM_FLOAT, .is_signed = true, .rounding = ROUND_AWAY},
    {.name = "llround", 1, to_nearest_integer, FROM_FLOAT, .is_signed = true, .rounding = ROUND_AWAY},
    {.name = "lrint", 1, to_nearest_integer, FROM_FLOAT, .is_signed = true, .rounding = ROUND_EVEN},
    {.name = "llrint", 1, to_nearest_integer, FROM_FLOAT, .is_signed = true, .rounding = ROUND_EVEN},
    {.name = "canonicalize", 1, canonical, FLOAT_TO_FLOAT},
    {.name = "is.fpclass", 2, classify},
    {.name = "fabs", 1, magnitude, FLOAT_TO_FLOAT, .is_bitwise = true},
    {.name = "copysign", 2, copy_sign, FLOAT_TO_FLOAT, .is_bitwise = true},
    {.name = "sqrt", 1, root, FLOAT_TO_FLOAT},
    {.name = "fma", 3, fused, FLOAT_TO_FLOAT},
    {.name = "fmuladd", 3, perhaps_fused, FLOAT_TO_FLOAT},
    {.name = "minnum", 2, extreme_loose, FLOAT_TO_FLOAT},
    {.name = "maxnum", 2, extreme_loose, FLOAT_TO_FLOAT, .is_max = true},
    {.name = "minimum", 2, extreme_or_nan, FLOAT_TO_FLOAT},
    {.name = "maximum", 2, extreme_or_nan, FLOAT_TO_FLOAT, .is_max = true},
    {.name = "minimumnum", 2, extreme_number, FLOAT_TO_FLOAT},
    {.name = "maximumnum", 2, extreme_number, FLOAT_TO_FLOAT, .is_max = true},
    {.name = "floor", 1, integral, FLOAT_TO_FLOAT, .rounding = ROUND_DOWN},
    {.name = "ceil", 1, integral, FLOAT_TO_FLOAT, .rounding = ROUND_UP},
    // llvm.trunc, renamed because an instruction has that name.
    {.name = "ftrunc", 1, integral, FLOAT_TO_FLOAT, .rounding = ROUND_ZERO},
    {.name = "round", 1, integral, FLOAT_TO_FLOAT, .rounding = ROUND_AWAY},
    {.name = "roundeven", 1, integral, FLOAT_TO_FLOAT, .rounding = ROUND_EVEN},
    {.name = "rint", 1, integral, FLOAT_TO_FLOAT, .rounding = ROUND_EVEN},
    {.name = "nearbyint", 1, integral, FLOAT_TO_FLOAT, .rounding = ROUND_EVEN},
    {.name = "pow", 2, library, FLOAT_TO_FLOAT, ON_HOST(pow)},
    {.name = "powi", 2, integer_power, FLOAT_TO_FLOAT, .takes_exponent = true, ON_HOST(powi)},
    {.name = "ldexp", 2, library, FLOAT_TO_FLOAT, .takes_exponent = true, ON_HOST(ldexp)},
    // Parts of what llvm.frexp and llvm.modf give.
    {.name = "significand", 1, library, FLOAT_TO_FLOAT, ON_HOST(frexp)},
    {.name = "exponent", 1, binary_exponent, FROM_FLOAT, ON_HOST(exponent)},
    {.name = "fraction", 1, library, FLOAT_TO_FLOAT, ON_HOST(modf)},
    {.name = "sin", 1, library, FLOAT_TO_FLOAT, ON_HOST(sin)},
    {.name = "cos", 1, library, FLOAT_TO_FLOAT, ON_HOST(cos)},
    {.name = "tan", 1, library, FLOAT_TO_FLOAT, ON_HOST(tan)},
    {.name = "asin", 1, library, FLOAT_TO_FLOAT, ON_HOST(asin)},
    {.name = "acos", 1, library, FLOAT_TO_FLOAT, ON_HOST(acos)},
    {.name = "atan", 1, library, FLOAT_TO_FLOAT, ON_HOST(atan)},
    {.name = "atan2", 2, library, FLOAT_TO_FLOAT, ON_HOST(atan2)},
    {.name = "sinh", 1, library, FLOAT_TO_FLOAT, ON_HOST(sinh)},
    {.name = "cosh", 1, library, FLOAT_TO_FLOAT, ON_HOST(cosh)},
    {.name = "tanh", 1, library, FLOAT_TO_FLOAT, ON_HOST(tanh)},
    {.name = "exp10", 1, library, FLOAT_TO_FLOAT, ON_HOST(exp10)},
    {.name = "exp", 1, library, FLOAT_TO_FLOAT, ON_HOST(exp)},
    {.name = "exp2", 1, library, FLOAT_TO_FLOAT, ON_HOST(exp2)},
    {.name = "log", 1, library, FLOAT_TO_FLOAT, ON_HOST(log)},
    {.name = "log2", 1, library, FLOAT_TO_FLOAT, ON_HOST(log2)},
    {.name = "log10", 1, library, FLOAT_TO_FLOAT, ON_HOST(log10)},
    {0},
};
// clang-format on
