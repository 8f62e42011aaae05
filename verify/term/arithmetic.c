// Sums, products and quotients. Each is done at the narrowest width that holds it.
#include "verify/term/linear.h"

Term t_add(Term a, Term b) {
    if (is_recorded(a))
        return STEP(OP_ADD, a->width, OPERANDS(a, b));
    order_operands(&a, &b);
    return t_is(b, 0) && a->width == b->width ? a : term_combination(a, 1, b, 1);
}

Term t_sub(Term a, Term b) {
    if (is_recorded(a))
        return STEP(OP_SUB, a->width, OPERANDS(a, b));
    // A maximum less its operand is how machines subtract with saturation.
    if (a->op == OP_ITE && !t_is_const(b) && (a->args[1] == b || a->args[2] == b))
        return RULE(t_ite(a->args[0], t_sub(a->args[1], b), t_sub(a->args[2], b)));
    return t_is(b, 0) && a->width == b->width ? a : term_combination(a, 1, b, ~(Bits)0);
}

Term t_neg(Term a) {
    if (is_recorded(a))
        return STEP(OP_NEG, a->width, OPERANDS(a));
    return term_combination(a, ~(Bits)0, a, 0);
}

Term t_offset(Term a, int64_t constant) {
    if (a->op == OP_CONST && !is_recorded(a))
        return t_like(a, a->value + (Bits)constant);
    return t_add(a, t_like(a, (Bits)constant));
}

// Writes `*a` as a constant, which it returns, times a new `*a`.
static Bits take_factor(Term *a) {
    Linear linear;
    linear_of(&linear, *a);
    if (linear.is_too_long || linear.count != 1 || linear.constant || linear.addends[0].factor == 1)
        return 1;
    *a = t_zext(linear.addends[0].term, linear.width);
    return linear.addends[0].factor;
}

static Term fold_product(const FoldRequest *request) {
    Term a = request->a, b = request->b;
    unsigned width = a->width;
    Bits factor = take_factor(&a);
    factor *= take_factor(&b);
    if (a != request->a || b != request->b)
        return RULE(term_combination(t_mul(a, b), factor, a, 0));
    if (term_unsigned_width(a) == 1)
        return RULE(t_ite(t_slice(a, 0, 1), b, t_like(a, 0)));
    if (term_unsigned_width(b) == 1)
        return RULE(t_ite(t_slice(b, 0, 1), a, t_like(a, 0)));
    unsigned narrow = term_unsigned_width(a) + term_unsigned_width(b);
    if (narrow < width)
        return RULE(t_zext(t_mul(t_slice(a, 0, narrow), t_slice(b, 0, narrow)), width));
    narrow = term_signed_width(a) + term_signed_width(b);
    if (narrow < width)
        return RULE(t_sext(t_mul(t_slice(a, 0, narrow), t_slice(b, 0, narrow)), width));
    return NULL;
}

static bool needs_halves(Term a, Term b) {
    return a->width == 2 * MACHINE_WIDTH && !t_is_const(a) &&
           !(t_is_const(b) && (!b->value || bits_popcount((uint64_t)-b->value) == 1)) &&
           MAX(term_unsigned_width(a), term_unsigned_width(b)) > MACHINE_WIDTH &&
           MAX(term_signed_width(a), term_signed_width(b)) > MACHINE_WIDTH;
}

// As a 32-bit machine has to multiply. The other way round is no fold: once a half has gone into a
// sum, nothing shows what it was half of.
static Term product_of_halves(Term a, Term b) {
    Term a_low = t_slice(a, 0, MACHINE_WIDTH), b_low = t_slice(b, 0, MACHINE_WIDTH);
    Term low = t_mul(t_zext(a_low, a->width), t_zext(b_low, a->width));
    Term crossed = t_add(t_mul(a_low, term_above(b, MACHINE_WIDTH)),
                         t_mul(term_above(a, MACHINE_WIDTH), b_low));
    return t_concat(t_add(term_above(low, MACHINE_WIDTH), crossed), t_slice(low, 0, MACHINE_WIDTH));
}

static bool needs_quarters(Term a, Term b) {
    unsigned a_bits = term_unsigned_width(a), b_bits = term_unsigned_width(b);
    bool is_plain = t_is_const(a) || (t_is_const(b) && bits_popcount(b->value) <= 1);
    return a->width > 2 * MACHINE_WIDTH && !is_plain && MAX(a_bits, b_bits) <= 2 * MACHINE_WIDTH &&
           a_bits + b_bits > 2 * MACHINE_WIDTH;
}

static Term half_of(Term a, unsigned index) {
    return t_zext(t_slice(a, index * MACHINE_WIDTH, MACHINE_WIDTH), 2 * MACHINE_WIDTH);
}

// The whole product of two 64-bit numbers. Neither sum can wrap.
static Term product_of_quarters(Term a, Term b) {
    Term low = t_mul(half_of(a, 0), half_of(b, 0)), high = t_mul(half_of(a, 1), half_of(b, 1));
    Term crossed = t_mul(half_of(a, 0), half_of(b, 1));
    Term middle =
        t_add(t_add(t_mul(half_of(a, 1), half_of(b, 0)), half_of(low, 1)), half_of(crossed, 0));
    high = t_add(t_add(high, half_of(middle, 1)), half_of(crossed, 1));
    return RULE(t_zext(t_concat(high, t_mul(t_slice(a, 0, low->width), t_slice(b, 0, low->width))),
                       a->width));
}

Term t_mul(Term a, Term b) {
    if (is_recorded(a))
        return STEP(OP_MUL, a->width, OPERANDS(a, b));
    g_assert(a->width == b->width);
    if (needs_quarters(a, b))
        return product_of_quarters(a, b);
    order_operands(&a, &b);
    if (!t_is_const(a) && t_is_const(b) && bits_popcount(b->value) == 1)
        return RULE(t_shl(a, t_like(a, bits_trailing_zeros(b->value))));
    if (needs_halves(a, b))
        return RULE(product_of_halves(a, b));
    if (t_is_const(b))
        return term_combination(a, b->value, a, 0);
    Term folded = fold_once((FoldRequest){fold_product, .a = a, .b = b});
    return folded ? folded : lifted_binary(OP_MUL, a->width, a, b);
}

static Term unsigned_division(Op op, Term a, Term b) {
    g_assert(a->width == b->width);
    unsigned width = a->width;
    if (t_is_const(a) && t_is_const(b))
        return node_binary(op, width, a, b);
    if (t_is_const(b) && bits_popcount(b->value) == 1)
        return RULE(op == OP_UDIV ? t_lshr(a, t_like(a, bits_trailing_zeros(b->value)))
                                  : t_and(a, t_offset(b, -1)));
    if (term_facts(a).most < term_facts(b).least)
        return RULE(op == OP_UDIV ? t_like(a, 0) : a);
    unsigned narrow = MAX(term_unsigned_width(a), term_unsigned_width(b));
    if (narrow == width)
        return lifted_binary(op, width, a, b);
    b = t_slice(b, 0, narrow);
    Term top = op == OP_UDIV ? t_eq(b, t_like(b, 0)) : t_bool(a->owner, false);
    return RULE(
        t_concat(term_fill(top, width - narrow), unsigned_division(op, t_slice(a, 0, narrow), b)));
}

// A shift rounds down, so a negative dividend is first moved up.
static Term by_power_of_two(Op op, Term a, unsigned shift) {
    Term places = t_like(a, shift);
    Term quotient = t_ashr(t_add(a, t_zext(term_fill(t_sign(a), shift), a->width)), places);
    return op == OP_SDIV ? quotient : t_sub(a, t_shl(quotient, places));
}

static Term signed_division(Op op, Term a, Term b) {
    g_assert(a->width == b->width);
    unsigned width = a->width;
    if (t_is_const(a) && t_is_const(b))
        return node_binary(op, width, a, b);
    if (term_unsigned_width(a) < width && term_unsigned_width(b) < width)
        return RULE(unsigned_division(op == OP_SDIV ? OP_UDIV : OP_UREM, a, b));
    if (t_is(b, 1) || term_is_ones(b))
        return RULE(op == OP_SDIV ? t_mul(a, b) : t_like(a, 0));
    if (t_is_const(b) && bits_popcount(b->value) == 1 && b->value != bits_sign_bit(width))
        return RULE(by_power_of_two(op, a, bits_trailing_zeros(b->value)));
    unsigned narrow = MAX(MAX(term_signed_width(a), term_signed_width(b)), 2);
    if (narrow >= width)
        return lifted_binary(op, width, a, b);
    a = t_slice(a, 0, narrow);
    b = t_slice(b, 0, narrow);
    Term result = signed_division(op, a, b);
    Term overflows = t_and(t_eq(a, t_like(a, bits_sign_bit(narrow))), t_eq(b, t_like(b, ~(Bits)0)));
    Term sign = op == OP_SDIV ? t_and(t_sign(result), t_not(overflows)) : t_sign(result);
    return RULE(t_concat(term_fill(sign, width - narrow), result));
}

Term t_udiv(Term a, Term b) {
    if (is_recorded(a))
        return STEP(OP_UDIV, a->width, OPERANDS(a, b));
    return unsigned_division(OP_UDIV, a, b);
}

Term t_urem(Term a, Term b) {
    if (is_recorded(a))
        return STEP(OP_UREM, a->width, OPERANDS(a, b));
    return unsigned_division(OP_UREM, a, b);
}

Term t_sdiv(Term a, Term b) {
    if (is_recorded(a))
        return STEP(OP_SDIV, a->width, OPERANDS(a, b));
    return signed_division(OP_SDIV, a, b);
}

Term t_srem(Term a, Term b) {
    if (is_recorded(a))
        return STEP(OP_SREM, a->width, OPERANDS(a, b));
    return signed_division(OP_SREM, a, b);
}
