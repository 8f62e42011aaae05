#include "verify/ir/arith.h"

static Term least_signed(Term a) {
    return t_like(a, (Bits)1 << (t_width(a) - 1));
}

static Term less(Term a, Term b, bool is_signed) {
    return is_signed ? t_slt(a, b) : t_ult(a, b);
}

// The high half of an unsigned product that is too wide for one term.
static Term wide_product_high(Term a, Term b) {
    enum { HALF = MAX_WIDTH / 2 };
    Term half = t_like(a, HALF);
    Term a0 = t_zext(t_slice(a, 0, HALF), MAX_WIDTH), a1 = t_lshr(a, half);
    Term b0 = t_zext(t_slice(b, 0, HALF), MAX_WIDTH), b1 = t_lshr(b, half);
    Term first = t_add(t_mul(a1, b0), t_lshr(t_mul(a0, b0), half));
    Term second = t_add(t_mul(a0, b1), t_zext(t_slice(first, 0, HALF), MAX_WIDTH));
    return t_add(t_mul(a1, b1), t_add(t_lshr(first, half), t_lshr(second, half)));
}

static Term product_overflows(Term a, Term b, bool is_signed) {
    unsigned width = t_width(a), wide = MIN(2 * width, MAX_WIDTH);
    Term x = t_extend(a, wide, is_signed), y = t_extend(b, wide, is_signed);
    Term product = t_mul(x, y);
    Term lost = t_ne(product, t_extend(t_slice(product, 0, width), wide, is_signed));
    if (wide == 2 * width)
        return lost;
    Term high = wide_product_high(x, y), zero = t_like(x, 0);
    if (is_signed)
        high = t_sub(high, t_add(t_ite(t_sign(x), y, zero), t_ite(t_sign(y), x, zero)));
    return t_or(lost, t_ne(high, is_signed ? t_sext(t_sign(product), wide) : zero));
}

static Term overflows(Term (*binary)(Term, Term), Term a, Term b, bool is_signed) {
    if (binary == t_mul)
        return product_overflows(a, b, is_signed);
    Term result = binary(a, b);
    if (!is_signed)
        return binary == t_add ? t_ult(result, a) : t_ult(a, b);
    Term signs_differ = t_xor(t_sign(a), t_sign(b));
    return t_and(binary == t_add ? t_not(signs_differ) : signs_differ,
                 t_xor(t_sign(result), t_sign(a)));
}

static Term wrapping(Arith *x, const Operation *op) {
    if (x->flags & FLAG_NUW)
        arith_poison_if(x, overflows(op->binary, x->in[0], x->in[1], false));
    if (x->flags & FLAG_NSW)
        arith_poison_if(x, overflows(op->binary, x->in[0], x->in[1], true));
    return op->binary(x->in[0], x->in[1]);
}

static Term with_overflow(Arith *x, const Operation *op) {
    x->overflow = overflows(op->binary, x->in[0], x->in[1], op->is_signed);
    return op->binary(x->in[0], x->in[1]);
}

// The end of the range that `a` moves toward when it grows in magnitude.
static Term limit_beyond(Term a, bool is_signed) {
    return is_signed ? t_ite(t_sign(a), least_signed(a), t_not(least_signed(a))) : t_like(a, -1);
}

static Term saturating(Arith *x, const Operation *op) {
    Term a = x->in[0], b = x->in[1];
    bool floors_at_zero = !op->is_signed && op->binary == t_sub;
    return t_ite(overflows(op->binary, a, b, op->is_signed),
                 floors_at_zero ? t_like(a, 0) : limit_beyond(a, op->is_signed), op->binary(a, b));
}

static Term dividing(Arith *x, const Operation *op) {
    Term a = x->in[0], b = x->in[1];
    x->undefined = t_is_zero(b);
    if (op->is_signed)
        x->undefined = t_or(x->undefined, t_and(t_eq(a, least_signed(a)), t_eq(b, t_like(b, -1))));
    if (x->flags & FLAG_EXACT)
        arith_poison_if(x, t_not(t_is_zero(op->is_signed ? t_srem(a, b) : t_urem(a, b))));
    return op->binary(a, b);
}

// Narrows a fixed-point result. The IR leaves open which way an inexact one is rounded.
static Term fixed_result(Arith *x, const Operation *op, Term floor, Term is_inexact) {
    unsigned width = t_width(x->in[0]), wide = t_width(floor);
    Term rounded =
        t_add(floor, t_zext(choose(x->chooser, is_inexact, t_like(is_inexact, 0)), wide));
    Term result = t_slice(rounded, 0, width);
    Term is_lost = t_ne(t_extend(result, wide, op->is_signed), rounded);
    if (!op->saturates)
        arith_poison_if(x, is_lost);
    Term limit = limit_beyond(t_slice(rounded, wide - width, width), op->is_signed);
    return op->saturates ? t_ite(is_lost, limit, result) : result;
}

static Term fixed_product(Arith *x, const Operation *op) {
    unsigned wide = 2 * t_width(x->in[0]);
    Term product =
        t_mul(t_extend(x->in[0], wide, op->is_signed), t_extend(x->in[1], wide, op->is_signed));
    Term scale = t_zext(x->in[2], wide);
    Term floor = op->is_signed ? t_ashr(product, scale) : t_lshr(product, scale);
    return fixed_result(x, op, floor, t_ne(t_shl(floor, scale), product));
}

static Term fixed_quotient(Arith *x, const Operation *op) {
    unsigned wide = 2 * t_width(x->in[0]);
    Term a = t_shl(t_extend(x->in[0], wide, op->is_signed), t_zext(x->in[2], wide));
    Term b = t_extend(x->in[1], wide, op->is_signed);
    Term is_inexact = t_not(t_is_zero(op->is_signed ? t_srem(a, b) : t_urem(a, b)));
    Term went_up = t_and(is_inexact, t_xor(t_sign(a), t_sign(b)));
    x->undefined = t_is_zero(b);
    return fixed_result(x, op,
                        op->is_signed ? t_sub(t_sdiv(a, b), t_zext(went_up, wide)) : t_udiv(a, b),
                        is_inexact);
}

bool operation_divides(const Operation *operation) {
    return operation->meaning == dividing || operation->meaning == fixed_quotient;
}

static Term carryless_product(Arith *x, G_GNUC_UNUSED const Operation *op) {
    Term a = x->in[0], zero = t_like(a, 0), sum = zero;
    for (unsigned bit = 0; bit < t_width(a); bit++)
        sum = t_xor(sum, t_ite(t_slice(x->in[1], bit, 1), t_shl(a, t_like(a, bit)), zero));
    return sum;
}

static Term bitwise(Arith *x, const Operation *op) {
    if (x->flags & FLAG_DISJOINT)
        arith_poison_if(x, t_not(t_is_zero(t_and(x->in[0], x->in[1]))));
    return op->binary(x->in[0], x->in[1]);
}

static Term shifting(Arith *x, const Operation *op) {
    Term a = x->in[0], amount = x->in[1], result = op->binary(a, amount);
    arith_poison_if(x, t_ult(t_like(a, t_width(a) - 1), amount));
    if (x->flags & FLAG_NUW)
        arith_poison_if(x, t_ne(t_lshr(result, amount), a));
    if (x->flags & FLAG_NSW)
        arith_poison_if(x, t_ne(t_ashr(result, amount), a));
    if (x->flags & FLAG_EXACT)
        arith_poison_if(x, t_ne(t_shl(result, amount), a));
    return result;
}

static Term saturating_shift(Arith *x, const Operation *op) {
    Term a = x->in[0], result = shifting(x, op);
    Term back = op->is_signed ? t_ashr(result, x->in[1]) : t_lshr(result, x->in[1]);
    return t_ite(t_eq(back, a), result, limit_beyond(a, op->is_signed));
}

static Term funnel(Arith *x, const Operation *op) {
    Term high = x->in[0], low = x->in[1];
    if (t_width(high) == 1)
        return op->binary == t_shl ? high : low;
    Term width = t_like(high, t_width(high));
    Term amount = t_urem(x->in[2], width), rest = t_sub(width, amount);
    if (op->binary == t_shl)
        return t_or(t_shl(high, amount), t_lshr(low, rest));
    return t_or(t_shl(high, rest), t_lshr(low, amount));
}

static Term extreme(Arith *x, const Operation *op) {
    Term a = x->in[0], b = x->in[1];
    return t_ite(less(a, b, op->is_signed), op->is_max ? b : a, op->is_max ? a : b);
}

static Term three_way(Arith *x, const Operation *op) {
    Term a = x->in[0], b = x->in[1];
    return t_sub(t_zext(less(b, a, op->is_signed), x->width),
                 t_zext(less(a, b, op->is_signed), x->width));
}

static Term absolute(Arith *x, G_GNUC_UNUSED const Operation *op) {
    Term a = x->in[0];
    arith_poison_if(x, t_and(x->in[1], t_eq(a, least_signed(a))));
    return t_ite(t_sign(a), t_neg(a), a);
}

static Term leading_zeros(Arith *x, G_GNUC_UNUSED const Operation *op) {
    arith_poison_if(x, t_and(x->in[1], t_is_zero(x->in[0])));
    return t_clz(x->in[0]);
}

static Term trailing_zeros(Arith *x, G_GNUC_UNUSED const Operation *op) {
    arith_poison_if(x, t_and(x->in[1], t_is_zero(x->in[0])));
    return t_ctz(x->in[0]);
}

static Term population(Arith *x, G_GNUC_UNUSED const Operation *op) {
    return t_popcount(x->in[0]);
}

static Term swap_bytes(Arith *x, G_GNUC_UNUSED const Operation *op) {
    return t_reverse(x->in[0], 8);
}

static Term reverse_bits(Arith *x, G_GNUC_UNUSED const Operation *op) {
    return t_reverse(x->in[0], 1);
}

static Term resize(Arith *x, const Operation *op) {
    Term a = x->in[0], result = t_extend(a, x->width, op->is_signed);
    if (x->flags & FLAG_NNEG)
        arith_poison_if(x, t_sign(a));
    if (x->flags & FLAG_NUW)
        arith_poison_if(x, t_ne(t_zext(result, t_width(a)), a));
    if (x->flags & FLAG_NSW)
        arith_poison_if(x, t_ne(t_sext(result, t_width(a)), a));
    return result;
}

static Term compare(Arith *x, G_GNUC_UNUSED const Operation *op) {
    static Term (*const PREDICATES[])(Term, Term) = {
        [LLVMIntEQ] = t_eq,   [LLVMIntNE] = t_ne,   [LLVMIntUGT] = t_ugt, [LLVMIntUGE] = t_uge,
        [LLVMIntULT] = t_ult, [LLVMIntULE] = t_ule, [LLVMIntSGT] = t_sgt, [LLVMIntSGE] = t_sge,
        [LLVMIntSLT] = t_slt, [LLVMIntSLE] = t_sle,
    };
    if (x->flags & FLAG_SAMESIGN)
        arith_poison_if(x, t_xor(t_sign(x->in[0]), t_sign(x->in[1])));
    g_assert(PREDICATES[x->predicate]);
    return PREDICATES[x->predicate](x->in[0], x->in[1]);
}

// clang-format off
const Operation INTEGER_OPERATIONS[] = {
    {.name = "add", 2, wrapping, .binary = t_add},
    {.name = "sub", 2, wrapping, .binary = t_sub},
    {.name = "mul", 2, wrapping, .binary = t_mul},
    {.name = "udiv", 2, dividing, .binary = t_udiv},
    {.name = "sdiv", 2, dividing, .binary = t_sdiv, .is_signed = true},
    {.name = "urem", 2, dividing, .binary = t_urem},
    {.name = "srem", 2, dividing, .binary = t_srem, .is_signed = true},
    {.name = "and", 2, bitwise, .binary = t_and, .is_bitwise = true},
    {.name = "or", 2, bitwise, .binary = t_or, .is_bitwise = true},
    {.name = "xor", 2, bitwise, .binary = t_xor, .is_bitwise = true},
    {.name = "shl", 2, shifting, .binary = t_shl, .is_bitwise = true},
    {.name = "lshr", 2, shifting, .binary = t_lshr, .is_bitwise = true},
    {.name = "ashr", 2, shifting, .binary = t_ashr},
    {.name = "icmp", 2, compare},
    {.name = "trunc", 1, resize, .is_bitwise = true},
    {.name = "zext", 1, resize, .is_bitwise = true},
    {.name = "sext", 1, resize, .is_signed = true},

    {.name = "uadd.with.overflow", 2, with_overflow, .binary = t_add},
    {.name = "usub.with.overflow", 2, with_overflow, .binary = t_sub},
    {.name = "umul.with.overflow", 2, with_overflow, .binary = t_mul},
    {.name = "sadd.with.overflow", 2, with_overflow, .binary = t_add, .is_signed = true},
    {.name = "ssub.with.overflow", 2, with_overflow, .binary = t_sub, .is_signed = true},
    {.name = "smul.with.overflow", 2, with_overflow, .binary = t_mul, .is_signed = true},
    {.name = "uadd.sat", 2, saturating, .binary = t_add},
    {.name = "usub.sat", 2, saturating, .binary = t_sub},
    {.name = "sadd.sat", 2, saturating, .binary = t_add, .is_signed = true},
    {.name = "ssub.sat", 2, saturating, .binary = t_sub, .is_signed = true},
    {.name = "ushl.sat", 2, saturating_shift, .binary = t_shl},
    {.name = "sshl.sat", 2, saturating_shift, .binary = t_shl, .is_signed = true},
    {.name = "umul.fix", 3, fixed_product},
    {.name = "smul.fix", 3, fixed_product, .is_signed = true},
    {.name = "umul.fix.sat", 3, fixed_product, .saturates = true},
    {.name = "smul.fix.sat", 3, fixed_product, .is_signed = true, .saturates = true},
    {.name = "udiv.fix", 3, fixed_quotient},
    {.name = "sdiv.fix", 3, fixed_quotient, .is_signed = true},
    {.name = "udiv.fix.sat", 3, fixed_quotient, .saturates = true},
    {.name = "sdiv.fix.sat", 3, fixed_quotient, .is_signed = true, .saturates = true},
    {.name = "clmul", 2, carryless_product},
    {.name = "fshl", 3, funnel, .binary = t_shl},
    {.name = "fshr", 3, funnel, .binary = t_lshr},
    {.name = "umin", 2, extreme},
    {.name = "umax", 2, extreme, .is_max = true},
    {.name = "smin", 2, extreme, .is_signed = true},
    {.name = "smax", 2, extreme, .is_signed = true, .is_max = true},
    {.name = "ucmp", 2, three_way},
    {.name = "scmp", 2, three_way, .is_signed = true},
    {.name = "abs", 2, absolute},
    {.name = "ctlz", 2, leading_zeros},
    {.name = "cttz", 2, trailing_zeros},
    {.name = "ctpop", 1, population},
    {.name = "bswap", 1, swap_bytes, .is_bitwise = true},
    {.name = "bitreverse", 1, reverse_bits, .is_bitwise = true},
    {0},
};
// clang-format on
