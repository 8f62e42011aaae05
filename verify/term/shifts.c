// Shifts, reversals and bit counts. A shift by a constant only moves bits, so it is never a node.
#include "verify/term/fold.h"

static Term shift_by_constant(Op op, Term a, Bits amount) {
    unsigned width = a->width;
    if (amount == 0)
        return a;
    if (op == OP_ASHR)
        return RULE(t_sext(term_above(a, (unsigned)MIN(amount, width - 1)), width));
    if (amount >= width)
        return RULE(t_like(a, 0));
    unsigned count = (unsigned)amount;
    if (op == OP_LSHR)
        return RULE(t_zext(term_above(a, count), width));
    return RULE(t_concat(t_slice(a, 0, width - count), t_const(a->owner, count, 0)));
}

static Term shift(Op op, Term a, Term amount) {
    g_assert(a->width == amount->width);
    unsigned width = a->width;
    if (t_is_const(a) && t_is_const(amount))
        return node_binary(op, width, a, amount);
    Bits least = term_facts(amount).least;
    if (t_is_const(amount) || least >= width)
        return shift_by_constant(op, a, least);
    if (t_is(a, 0) || (op == OP_ASHR && term_signed_width(a) == 1))
        return RULE(a);
    if (op == OP_ASHR && t_is_false(t_sign(a)))
        return RULE(shift(OP_LSHR, a, amount));
    return lifted_binary(op, width, a, amount);
}

Term t_shl(Term a, Term amount) {
    if (is_recorded(a))
        return STEP(OP_SHL, a->width, OPERANDS(a, amount));
    return shift(OP_SHL, a, amount);
}

Term t_lshr(Term a, Term amount) {
    if (is_recorded(a))
        return STEP(OP_LSHR, a->width, OPERANDS(a, amount));
    return shift(OP_LSHR, a, amount);
}

Term t_ashr(Term a, Term amount) {
    if (is_recorded(a))
        return STEP(OP_ASHR, a->width, OPERANDS(a, amount));
    return shift(OP_ASHR, a, amount);
}

static Term reverse_bits(Term a) {
    if (a->width == 1 || a->op == OP_FILL)
        return RULE(a);
    if (a->op == OP_REVERSE)
        return RULE(a->args[0]);
    if (a->op == OP_NOT)
        return RULE(t_not(node_unary(OP_REVERSE, a->width, a->args[0])));
    return node_unary(OP_REVERSE, a->width, a);
}

Term t_reverse(Term a, unsigned unit) {
    if (is_recorded(a))
        return STEP(OP_REVERSE, a->width, OPERANDS(a), .value = unit);
    g_assert(unit && a->width % unit == 0);
    Term pieces[MAX_OPERANDS];
    if (unit == 1 && a->op != OP_CONCAT)
        return reverse_bits(a);
    unsigned count = unit == 1 ? a->count : a->width / unit;
    for (unsigned i = 0; i < count; i++)
        pieces[count - 1 - i] = unit == 1 ? reverse_bits(a->args[i]) : t_slice(a, i * unit, unit);
    return RULE(term_join(pieces, count));
}

static Term count_node(Op op, Term a) {
    if (a->width == 1)
        return RULE(op == OP_CLZ ? t_not(a) : a);
    return t_zext(node_unary(op, bits_length(a->width), a), a->width);
}

Term t_clz(Term a) {
    if (is_recorded(a))
        return STEP(OP_CLZ, a->width, OPERANDS(a));
    unsigned width = a->width, used = term_unsigned_width(a);
    if (t_is_const(a))
        return count_node(OP_CLZ, a);
    if (used < width)
        return RULE(t_offset(t_zext(t_clz(t_slice(a, 0, used)), width), width - used));
    unsigned ignored = bits_length(term_facts(a).ones);
    if (ignored && ignored < width)
        return RULE(t_zext(t_clz(term_above(a, ignored)), width));
    return count_node(OP_CLZ, a);
}

Term t_ctz(Term a) {
    return t_clz(t_reverse(a, 1));
}

Term t_popcount(Term a) {
    if (is_recorded(a))
        return STEP(OP_POPCOUNT, a->width, OPERANDS(a));
    unsigned used = term_unsigned_width(a);
    if (used < a->width && !t_is_const(a))
        return RULE(t_zext(t_popcount(t_slice(a, 0, used)), a->width));
    return count_node(OP_POPCOUNT, a);
}
