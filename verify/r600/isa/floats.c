// Float instructions.
#include "verify/r600/isa/isa.h"
#include "verify/term/ieee.h"

#include <math.h>

enum { HALF_BITS = 16, LARGEST_FLOAT = 0x7f7fffff };

static Term fgt(Term a, Term b) {
    return t_flt(b, a);
}

static Term fge(Term a, Term b) {
    return t_fle(b, a);
}

static Term fne(Term a, Term b) {
    return t_not(t_feq(a, b));
}

static Term in(const Operands *x, unsigned index) {
    return tolerance_flush(x->tolerance, x->in[index]);
}

// No source says which NaN an instruction gives, so no counterexample may turn on that.
static Term out(const Operands *x, Term value) {
    if (x->tolerance->mode != TOLERANCE_INPUT) {
        Term is_nan = t_is_nan(value);
        Term any =
            tolerance_pick(x->tolerance, "which NaN an instruction gives", is_nan, value, NULL, 0);
        value = t_ite(t_and(is_nan, t_is_nan(any)), any, value);
    }
    return tolerance_flush(x->tolerance, value);
}

static Term is_zero(Term a) {
    return t_eq(t_fabs(a), t_like(a, 0));
}

// The other of two readings, where `matters`.
static Term takes_other(const Operands *x, const char *reason, Term matters) {
    return tolerance_pick(x->tolerance, reason, matters, t_like(matters, 0), x->in, x->op->arity);
}

static Term arithmetic(const Operands *x) {
    return out(x, x->op->binary(in(x, 0), in(x, 1)));
}

// Zero times anything is zero.
static Term legacy_product(const Operands *x, Term a, Term b) {
    Term vanishes = t_or(is_zero(a), is_zero(b));
    Term sign = takes_other(x, "the sign of a zero from MUL", vanishes);
    return t_ite(vanishes, t_concat(sign, t_const(t_owner(a), DWORD_BITS - 1, 0)), t_fmul(a, b));
}

static Term multiply_legacy(const Operands *x) {
    Term product = out(x, legacy_product(x, in(x, 0), in(x, 1)));
    return x->op->arity == 3 ? out(x, t_fadd(product, in(x, 2))) : product;
}

static Term multiply_add(const Operands *x) {
    return out(x, t_fadd(arithmetic(x), in(x, 2)));
}

static Term fused(const Operands *x) {
    return out(x, t_fma(in(x, 0), in(x, 1), in(x, 2)));
}

static Term extreme(const Operands *x) {
    Term a = in(x, 0), b = in(x, 1);
    Term takes_first =
        takes_other(x, "which of +0 and -0 MIN or MAX gives", t_and(t_feq(a, b), t_ne(a, b)));
    return t_ite(t_or(x->op->binary(a, b), takes_first), a, b);
}

static Term extreme_number(const Operands *x) {
    Term a = x->in[0], b = x->in[1];
    return t_ite(t_is_nan(a), t_ite(t_is_nan(b), t_like(a, -1), in(x, 1)),
                 t_ite(t_is_nan(b), in(x, 0), extreme(x)));
}

static Term set_float(const Operands *x) {
    return t_ite(alu_compare(x), t_like(x->in[0], FLOAT_ONE), t_like(x->in[0], 0));
}

static Term integral(const Operands *x) {
    return t_fround(in(x, 0), x->op->rounding);
}

// Mesa subtracts the floor, and Multi2Sim keeps the sign.
static Term fraction(const Operands *x) {
    Term a = in(x, 0);
    Term keeps_sign = takes_other(x, "FRACT of a negative number", t_slice(a, DWORD_BITS - 1, 1));
    return out(x, t_fsub(a, t_ite(keeps_sign, t_fround(a, ROUND_ZERO), t_fround(a, ROUND_DOWN))));
}

static Term to_integer(const Operands *x) {
    enum { TWO_TO_THE_31 = 0x4f000000, TWO_TO_THE_32 = 0x4f800000 };
    Term a = in(x, 0);
    bool is_signed = x->op->is_signed;
    Term limit = t_like(a, is_signed ? TWO_TO_THE_31 : TWO_TO_THE_32);
    Term fits = t_and(t_fle(is_signed ? t_fneg(limit) : t_like(a, 0), a), t_flt(a, limit));
    Term is_exact = t_and(fits, t_eq(a, t_fround(a, ROUND_ZERO)));
    return tolerance_pick(x->tolerance,
                          is_signed ? "FLT_TO_INT of what is no such integer"
                                    : "FLT_TO_UINT of what is no such integer",
                          t_not(is_exact), t_float_to_int(a, is_signed, DWORD_BITS), &a, 1);
}

static Term from_integer(const Operands *x) {
    return t_float_from_int(x->in[0], x->op->is_signed, DWORD_BITS);
}

static Term to_half(const Operands *x) {
    Term a = in(x, 0), nearest = t_fresize(a, HALF_BITS);
    Term rounded_up = t_flt(t_fabs(a), t_fabs(t_fresize(nearest, DWORD_BITS)));
    Term truncates = takes_other(x, "how FLT32_TO_FLT16 rounds", rounded_up);
    Term half = tolerance_pick(x->tolerance, "what FLT32_TO_FLT16 makes of a NaN", t_is_nan(a),
                               t_sub(nearest, t_zext(truncates, HALF_BITS)), &a, 1);
    return t_zext(half, DWORD_BITS);
}

static Term from_half(const Operands *x) {
    Term half = t_slice(x->in[0], 0, HALF_BITS), single = t_fresize(half, DWORD_BITS);
    Term sign = tolerance_pick(x->tolerance, "which sign FLT16_TO_FLT32 gives a NaN",
                               t_is_nan(half), t_slice(single, DWORD_BITS - 1, 1), &half, 1);
    return t_concat(sign, t_slice(single, 0, DWORD_BITS - 1));
}

static Term approximate(const Operands *x, const char *reason, Term a, Term exact) {
    return out(x, tolerance_last_places(x->tolerance, reason, exact, a));
}

static Term reciprocal(const Operands *x) {
    Term a = in(x, 0);
    return approximate(x, "an approximate reciprocal", a, t_fdiv(t_like(a, FLOAT_ONE), a));
}

static Term reciprocal_root(const Operands *x) {
    Term a = in(x, 0);
    return approximate(x, "an approximate reciprocal square root", a,
                       t_fdiv(t_like(a, FLOAT_ONE), t_fsqrt(a)));
}

static Term root(const Operands *x) {
    Term a = in(x, 0);
    return approximate(x, "an approximate square root", a, t_fsqrt(a));
}

static Term finite_of(Term a) {
    Term largest = t_or(t_xor(a, t_fabs(a)), t_like(a, LARGEST_FLOAT));
    return t_ite(t_is_infinite(a), largest, a);
}

static Term reciprocal_clamped(const Operands *x) {
    return finite_of(reciprocal(x));
}

static Term reciprocal_root_clamped(const Operands *x) {
    return finite_of(reciprocal_root(x));
}

// No error is too large outside the domain.
static Term transcendental(const Operands *x, const ErrorBound *bound, Evaluate on_host,
                           Term in_domain) {
    Term operand = x->in[0];
    in_domain = t_and(in_domain, tolerance_settle(x->tolerance, &bound, &operand));
    Term exact = t_apply(t_owner(operand), x->op->name, on_host, DWORD_BITS, &operand, 1);
    return tolerance_near(x->tolerance, bound, exact,
                          t_ite(in_domain, exact, t_like(exact, float_infinity(DWORD_BITS))), x->in,
                          1);
}

static Term is_number(Term a) {
    return t_not(t_is_nan(a));
}

static Term is_within_a_turn(Term a) {
    return t_fle(t_fabs(a), t_like(a, FLOAT_ONE));
}

#define TRANSCENDENTAL(name, bound, in_domain, formula)                                            \
    static Bits name##_on_host(const Bits *operands) {                                             \
        double a = float_decode(operands[0], DWORD_BITS);                                          \
        return float_encode(formula, DWORD_BITS);                                                  \
    }                                                                                              \
    static Term name(const Operands *x) {                                                          \
        return transcendental(x, &(bound), name##_on_host, in_domain(x->in[0]));                   \
    }

TRANSCENDENTAL(exponential, EXP_BOUND, is_number, exp2(a))
TRANSCENDENTAL(logarithm, LOG_BOUND, is_number, log2(a))
TRANSCENDENTAL(sine, SIN_BOUND, is_within_a_turn, sin(2 * G_PI * a))
TRANSCENDENTAL(cosine, COS_BOUND, is_within_a_turn, cos(2 * G_PI * a))

static Bits dot_on_host(const Bits *operands) {
    double sum = 0;
    for (unsigned i = 0; i < 2 * CHANNELS; i += 2) {
        double a = float_decode(operands[i], DWORD_BITS),
               b = float_decode(operands[i + 1], DWORD_BITS);
        sum += a == 0 || b == 0 ? 0 : a * b;
    }
    return float_encode(sum, DWORD_BITS);
}

// The products may cancel, so the error is measured by their magnitudes.
static Term dot(const Operands *x) {
    Term exact = t_apply(t_owner(x->in[0]), "DOT4", dot_on_host, DWORD_BITS, x->in, 2 * CHANNELS);
    Term size = t_fabs(exact);
    for (unsigned i = 0; i < 2 * CHANNELS; i += 2)
        size = t_fadd(size, t_fabs(t_fmul(x->in[i], x->in[i + 1])));
    return tolerance_near(x->tolerance, &DOT_BOUND, exact, size, x->in, 2 * CHANNELS);
}

static Term cube(const Operands *x) {
    static const char *const NAMES[CHANNELS] = {"CUBE.x", "CUBE.y", "CUBE.z", "CUBE.w"};
    return t_apply(t_owner(x->in[0]), NAMES[x->channel], NULL, DWORD_BITS, x->in, 2 * CHANNELS);
}

#define ANY UNITS_ANY, UNITS_ANY
#define VECTOR UNITS_VECTOR, UNITS_VECTOR
#define TRANS UNITS_TRANS, UNITS_TRANS
#define CONVERT UNITS_TRANS, UNITS_VECTOR
#define ACROSS UNITS_ALL_VECTOR, UNITS_ALL_VECTOR
#define ROW(title, ...) {.name = (title), __VA_ARGS__, .is_float = true}

// clang-format off
const AluOp FLOAT_OPS[] = {
    ROW("ADD",               0x00, 2, ANY, arithmetic, t_fadd),
    ROW("MUL",               0x01, 2, ANY, multiply_legacy),
    ROW("MUL_IEEE",          0x02, 2, ANY, arithmetic, t_fmul),
    ROW("MAX",               0x03, 2, ANY, extreme, fgt),
    ROW("MIN",               0x04, 2, ANY, extreme, t_flt),
    ROW("MAX_DX10",          0x05, 2, ANY, extreme_number, fgt),
    ROW("MIN_DX10",          0x06, 2, ANY, extreme_number, t_flt),
    ROW("SETE",              0x08, 2, ANY, set_float, t_feq),
    ROW("SETGT",             0x09, 2, ANY, set_float, fgt),
    ROW("SETGE",             0x0a, 2, ANY, set_float, fge),
    ROW("SETNE",             0x0b, 2, ANY, set_float, fne),
    ROW("SETE_DX10",         0x0c, 2, ANY, alu_mask, t_feq),
    ROW("SETGT_DX10",        0x0d, 2, ANY, alu_mask, fgt),
    ROW("SETGE_DX10",        0x0e, 2, ANY, alu_mask, fge),
    ROW("SETNE_DX10",        0x0f, 2, ANY, alu_mask, fne),
    ROW("FRACT",             0x10, 1, ANY, fraction),
    ROW("TRUNC",             0x11, 1, ANY, integral, .rounding = ROUND_ZERO),
    ROW("CEIL",              0x12, 1, ANY, integral, .rounding = ROUND_UP),
    ROW("RNDNE",             0x13, 1, ANY, integral, .rounding = ROUND_EVEN),
    ROW("FLOOR",             0x14, 1, ANY, integral, .rounding = ROUND_DOWN),
    ROW("PRED_SETE",         0x20, 2, ANY, alu_compare, t_feq, .kind = ALU_PREDICATE),
    ROW("PRED_SETGT",        0x21, 2, ANY, alu_compare, fgt, .kind = ALU_PREDICATE),
    ROW("PRED_SETGE",        0x22, 2, ANY, alu_compare, fge, .kind = ALU_PREDICATE),
    ROW("PRED_SETNE",        0x23, 2, ANY, alu_compare, fne, .kind = ALU_PREDICATE),
    ROW("KILLE",             0x2c, 2, ANY, alu_compare, t_feq, .kind = ALU_KILL),
    ROW("KILLGT",            0x2d, 2, ANY, alu_compare, fgt, .kind = ALU_KILL),
    ROW("KILLGE",            0x2e, 2, ANY, alu_compare, fge, .kind = ALU_KILL),
    ROW("KILLNE",            0x2f, 2, ANY, alu_compare, fne, .kind = ALU_KILL),
    ROW("FLT_TO_INT",        0x50, 1, ANY, to_integer, .is_signed = true),
    ROW("EXP_IEEE",          0x81, 1, TRANS, exponential),
    ROW("LOG_IEEE",          0x83, 1, TRANS, logarithm),
    ROW("RECIP_CLAMPED",     0x84, 1, TRANS, reciprocal_clamped),
    ROW("RECIP_IEEE",        0x86, 1, TRANS, reciprocal),
    ROW("RECIPSQRT_CLAMPED", 0x87, 1, TRANS, reciprocal_root_clamped),
    ROW("RECIPSQRT_IEEE",    0x89, 1, TRANS, reciprocal_root),
    ROW("SQRT_IEEE",         0x8a, 1, TRANS, root),
    ROW("SIN",               0x8d, 1, TRANS, sine),
    ROW("COS",               0x8e, 1, TRANS, cosine),
    ROW("FLT_TO_UINT",       0x9a, 1, CONVERT, to_integer),
    ROW("FLT32_TO_FLT16",    0xa2, 1, VECTOR, to_half),
    ROW("DOT4",              0xbe, 2, ACROSS, dot, .kind = ALU_ACROSS),
    ROW("CUBE",              0xc0, 2, ACROSS, cube, .kind = ALU_ACROSS),
    ROW("FMA",               CODE_OP3 + 0x07, 3, VECTOR, fused),
    ROW("MULADD",            CODE_OP3 + 0x14, 3, ANY, multiply_legacy),
    ROW("MULADD_IEEE",       CODE_OP3 + 0x18, 3, ANY, multiply_add, t_fmul),
    ROW("CNDE",              CODE_OP3 + 0x19, 3, ANY, alu_select, t_feq),
    ROW("CNDGT",             CODE_OP3 + 0x1a, 3, ANY, alu_select, fgt),
    ROW("CNDGE",             CODE_OP3 + 0x1b, 3, ANY, alu_select, fge),
    {.name = "INT_TO_FLT",     0x9b, 1, CONVERT, from_integer, .is_signed = true},
    {.name = "UINT_TO_FLT",    0x9c, 1, CONVERT, from_integer},
    {.name = "FLT16_TO_FLT32", 0xa3, 1, VECTOR, from_half},
    {0},
};
// clang-format on
