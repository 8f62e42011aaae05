// Comparisons: only ==, and < with a constant on the right, at the narrowest width that will do.
#include "verify/term/linear.h"

static Term on_low_bits(Term (*compare)(Term, Term), Term a, Term b, unsigned width) {
    return compare(t_slice(a, 0, width), t_slice(b, 0, width));
}

static Term on_high_bits(Term (*compare)(Term, Term), Term a, Term b, unsigned low) {
    return compare(term_above(a, low), term_above(b, low));
}

static bool is_sum(Term a) {
    return (a->op == OP_NOT ? a->args[0] : a)->op == OP_SUM;
}

// x + k == c is x == c - k, and x - y == 0 is x == y.
static Term equal_sums(Term a, Term b) {
    Linear difference;
    linear_of(&difference, a);
    linear_add(&difference, b, ~(Bits)0);
    if (difference.is_too_long || difference.count > 2)
        return NULL;
    if (!difference.count)
        return RULE(t_bool(a->owner, !difference.constant));
    if (!is_sum(a) && !is_sum(b))
        return NULL;
    if (difference.addends[0].factor != 1)
        linear_negate(&difference);
    const Addend *x = &difference.addends[0], *y = &difference.addends[1];
    if (x->factor != 1 || is_sum(x->term))
        return NULL;
    if (difference.count == 1)
        return RULE(t_eq(t_zext(x->term, a->width), t_like(a, -difference.constant)));
    if (difference.constant || y->factor != bits_mask(a->width) || is_sum(y->term))
        return NULL;
    return RULE(t_eq(t_zext(x->term, a->width), t_zext(y->term, a->width)));
}

static Term equal_to_constant(Term a, Term constant) {
    if (a->op == OP_NOT)
        return RULE(t_eq(a->args[0], t_not(constant)));
    if (a->op == OP_XOR && a->count == 2 && t_is(constant, 0))
        return RULE(t_eq(a->args[0], a->args[1]));
    if (a->op == OP_ITE && (t_is_const(a->args[1]) || t_is_const(a->args[2])))
        return RULE(t_ite(a->args[0], t_eq(a->args[1], constant), t_eq(a->args[2], constant)));
    return NULL;
}

// Where a concatenation can be cut so that one part of the comparison gets simpler, or 0.
static unsigned useful_edge(Term a, Term b) {
    if (a->op != OP_CONCAT)
        return 0;
    for (unsigned i = 0, low = 0; i < a->count && low < MAX_WIDTH; low += a->args[i++]->width) {
        Term piece = a->args[i];
        bool may_match = term_sample(piece) == ((term_sample(b) >> low) & bits_mask(piece->width));
        if (t_is_const(piece) || (t_is_const(b) && piece->op != OP_READ) ||
            (may_match && piece == t_slice(b, low, piece->width)))
            return i ? low : piece->width;
    }
    return 0;
}

static Term fold_equal(const FoldRequest *request) {
    Term a = request->a, b = request->b, folded;
    Facts x = term_facts(a), y = term_facts(b);
    if ((x.ones & y.zeros) || (x.zeros & y.ones) || x.most < y.least || y.most < x.least)
        return RULE(t_bool(a->owner, false));
    if (a->width == 1)
        return RULE(t_not(t_xor(a, b)));
    if ((folded = regions_equal(a, b)) || (t_is(b, 0) && (folded = remainder_is_zero(a))) ||
        (folded = equal_sums(a, b)))
        return folded;
    unsigned narrow = MAX(term_signed_width(a), term_signed_width(b));
    if (narrow < a->width)
        return RULE(on_low_bits(t_eq, a, b, narrow));
    if (t_is_const(b) && (folded = equal_to_constant(a, b)))
        return folded;
    if (a->op == OP_NOT && b->op == OP_NOT)
        return RULE(t_eq(a->args[0], b->args[0]));
    unsigned edge = useful_edge(a, b);
    if (edge || (edge = useful_edge(b, a)))
        return RULE(t_and(on_high_bits(t_eq, a, b, edge), on_low_bits(t_eq, a, b, edge)));
    return NULL;
}

Term t_eq(Term a, Term b) {
    if (is_recorded(a))
        return STEP(OP_EQ, 1, OPERANDS(a, b));
    g_assert(a->width == b->width && a->width);
    order_operands(&a, &b);
    if (a == b || t_is_const(a))
        return t_bool(a->owner, a == b);
    Term folded = fold_once((FoldRequest){fold_equal, .a = a, .b = b});
    return folded ? folded : lifted_binary(OP_EQ, 1, a, b);
}

Term t_ne(Term a, Term b) {
    return t_not(t_eq(a, b));
}

static Term below_constant(Term a, Term limit) {
    Facts facts = term_facts(a);
    if (limit->value == facts.least + 1)
        return RULE(t_eq(a, t_like(a, facts.least)));
    if (limit->value == facts.most)
        return RULE(t_ne(a, limit));
    if (bits_popcount(limit->value) == 1)
        return RULE(on_high_bits(t_eq, a, t_like(a, 0), bits_trailing_zeros(limit->value)));
    return NULL;
}

static Term fold_unsigned_less(const FoldRequest *request) {
    Term a = request->a, b = request->b;
    Facts x = term_facts(a), y = term_facts(b);
    if (x.most < y.least || x.least >= y.most)
        return RULE(t_bool(a->owner, x.most < y.least));
    if (a->width == 1)
        return RULE(t_and(t_not(a), b));
    if (t_is_const(a))
        return RULE(t_not(t_ult(b, t_offset(a, 1))));
    Term in_region = regions_less(a, b);
    if (in_region)
        return in_region;
    Bits step;
    if (!t_is_const(b) && (is_sum(a) || is_sum(b)) && constant_difference(a, b, &step) && step)
        return RULE(t_not(t_ult(b, t_like(b, -step))));
    unsigned narrow = MIN(MAX(term_unsigned_width(a), term_unsigned_width(b)),
                          MAX(term_signed_width(a), term_signed_width(b)));
    if (narrow < a->width)
        return RULE(on_low_bits(t_ult, a, b, narrow));
    unsigned shared = bits_trailing_zeros(~(x.zeros & y.zeros));
    if (shared && shared < a->width)
        return RULE(on_high_bits(t_ult, a, b, shared));
    return t_is_const(b) ? below_constant(a, b) : NULL;
}

static Term fold_signed_less(const FoldRequest *request) {
    Term a = request->a, b = request->b;
    Bits least = bits_sign_bit(a->width);
    if (t_is(b, least) || t_is(a, least - 1))
        return RULE(t_bool(a->owner, false));
    if (t_is_const(a))
        return RULE(t_not(t_slt(b, t_offset(a, 1))));
    if (t_is(b, 0))
        return RULE(t_sign(a));
    Facts x = term_facts(a), y = term_facts(b);
    if ((x.zeros | x.ones) & (y.zeros | y.ones) & least)
        return RULE((x.ones ^ y.ones) & least ? t_sign(a) : t_ult(a, b));
    if (a->width == 1)
        return RULE(t_and(a, t_not(b)));
    unsigned narrow = MAX(term_signed_width(a), term_signed_width(b));
    if (narrow < a->width)
        return RULE(on_low_bits(t_slt, a, b, narrow));
    unsigned shared = bits_trailing_zeros(~(x.zeros & y.zeros));
    if (shared && shared < a->width)
        return RULE(on_high_bits(t_slt, a, b, shared));
    return NULL;
}

static Term less(Op op, Term a, Term b) {
    g_assert(a->width == b->width && a->width);
    if (a == b)
        return t_bool(a->owner, false);
    if (a->op == OP_CONST && b->op == OP_CONST)
        return op == OP_ULT ? t_bool(a->owner, a->value < b->value) : node_binary(op, 1, a, b);
    Term folded = fold_once(
        (FoldRequest){op == OP_ULT ? fold_unsigned_less : fold_signed_less, .a = a, .b = b});
    return folded ? folded : lifted_binary(op, 1, a, b);
}

Term t_ult(Term a, Term b) {
    if (is_recorded(a))
        return STEP(OP_ULT, 1, OPERANDS(a, b));
    return less(OP_ULT, a, b);
}

Term t_slt(Term a, Term b) {
    if (is_recorded(a))
        return STEP(OP_SLT, 1, OPERANDS(a, b));
    return less(OP_SLT, a, b);
}

Term t_ule(Term a, Term b) {
    return t_not(t_ult(b, a));
}

Term t_sle(Term a, Term b) {
    return t_not(t_slt(b, a));
}

Term t_sgt(Term a, Term b) {
    return t_slt(b, a);
}

Term t_sge(Term a, Term b) {
    return t_sle(b, a);
}

Term t_ugt(Term a, Term b) {
    return t_ult(b, a);
}

Term t_uge(Term a, Term b) {
    return t_ule(b, a);
}
