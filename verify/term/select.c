// If-then-else. What both arms share, such as an extension, is moved outside.
#include "verify/term/fold.h"

static Term ite_node(Term condition, Term then, Term otherwise) {
    Term args[] = {condition, then, otherwise};
    return node_make(condition->owner,
                     (TermNode){.op = OP_ITE, .width = then->width, .count = 3, .args = args});
}

static Term select_bits(Term c, Term a, Term b, unsigned low, unsigned width) {
    return t_ite(c, t_slice(a, low, width), t_slice(b, low, width));
}

static Term cut_at(Term c, Term a, Term b, unsigned cut) {
    return t_concat(select_bits(c, a, b, cut, a->width - cut), select_bits(c, a, b, 0, cut));
}

static Term select_condition(Term c, Term a, Term b) {
    if (t_is_const(a) || a == c)
        return RULE(t_is_false(a) ? t_and(t_not(c), b) : t_or(c, b));
    if (t_is_const(b) || b == c)
        return RULE(t_is_true(b) ? t_or(t_not(c), a) : t_and(c, a));
    if (a == t_not(b))
        return RULE(t_xor(c, b));
    return NULL;
}

// Constant pieces stay in the arms, where they may be part of an address.
static unsigned shared_edge(Term a, Term b) {
    if (a->op != OP_CONCAT || b->op != OP_CONCAT)
        return 0;
    Term top = a->args[a->count - 1];
    if (top == b->args[b->count - 1] && !t_is_const(top))
        return a->width - top->width;
    return a->args[0] == b->args[0] && !t_is_const(a->args[0]) ? a->args[0]->width : 0;
}

static Term select_value(Term c, Term a, Term b) {
    unsigned width = a->width, narrow = MAX(term_unsigned_width(a), term_unsigned_width(b));
    if (narrow < width)
        return RULE(t_zext(select_bits(c, a, b, 0, narrow), width));
    if ((narrow = MAX(term_signed_width(a), term_signed_width(b))) < width)
        return RULE(t_sext(select_bits(c, a, b, 0, narrow), width));
    if (t_is_const(a) && t_is_const(b) && !(a->value && b->value) && !((a->value | b->value) & 1))
        return RULE(cut_at(c, a, b, bits_trailing_zeros(a->value | b->value)));
    unsigned edge = shared_edge(a, b);
    if (edge)
        return RULE(cut_at(c, a, b, edge));
    if (a->op == OP_NOT && (b->op == OP_NOT || t_is_const(b)))
        return RULE(t_not(t_ite(c, a->args[0], t_not(b))));
    if (b->op == OP_NOT && t_is_const(a))
        return RULE(t_not(t_ite(c, t_not(a), b->args[0])));
    return NULL;
}

static Term fold_ite(const FoldRequest *request) {
    Term c = request->c, a = request->a, b = request->b;
    if (a->op == OP_ITE && a->args[0] == c)
        return RULE(t_ite(c, a->args[1], b));
    if (b->op == OP_ITE && b->args[0] == c)
        return RULE(t_ite(c, a, b->args[2]));
    if (c->op == OP_EQ &&
        ((c->args[0] == a && c->args[1] == b) || (c->args[0] == b && c->args[1] == a)))
        return RULE(b);
    if (!a->width)
        return NULL;
    return a->width == 1 ? select_condition(c, a, b) : select_value(c, a, b);
}

Term t_ite(Term condition, Term then, Term otherwise) {
    if (is_recorded(condition))
        return STEP(OP_ITE, then->width, OPERANDS(condition, then, otherwise));
    g_assert(condition->width == 1 && then->width == otherwise->width);
    if (t_is_const(condition) || then == otherwise)
        return t_is_true(condition) ? then : otherwise;
    if (condition->op == OP_NOT)
        return RULE(t_ite(condition->args[0], otherwise, then));
    Term folded = fold_once((FoldRequest){fold_ite, .a = then, .b = otherwise, .c = condition});
    return folded ? folded : ite_node(condition, then, otherwise);
}

// Like as_two_values, but a constant will do, and `*condition` may be set already.
static bool piece_values(Term a, Term *condition, Bits *then, Bits *otherwise) {
    *then = *otherwise = a->value;
    if (t_is_const(a))
        return true;
    Term decider = a->op == OP_FILL ? a->args[0] : a;
    if (a->op == OP_ITE && t_is_const(a->args[1]) && t_is_const(a->args[2])) {
        decider = a->args[0];
        *then = a->args[1]->value;
        *otherwise = a->args[2]->value;
    } else {
        *then = decider->op == OP_NOT ? 0 : bits_mask(a->width);
        *otherwise = *then ^ bits_mask(a->width);
        decider = decider->op == OP_NOT ? decider->args[0] : decider;
    }
    if (decider->width != 1 || (*condition && *condition != decider))
        return false;
    *condition = decider;
    return true;
}

static bool operand_values(Term a, Term *condition, Bits *then, Bits *otherwise) {
    if (a->op != OP_CONCAT)
        return piece_values(a, condition, then, otherwise);
    *then = *otherwise = 0;
    for (unsigned i = 0, low = 0; i < a->count; low += a->args[i++]->width) {
        Bits piece_then, piece_otherwise;
        if (!piece_values(a->args[i], condition, &piece_then, &piece_otherwise))
            return false;
        *then |= piece_then << low;
        *otherwise |= piece_otherwise << low;
    }
    return true;
}

bool as_two_values(Term a, Term *condition, Bits *then, Bits *otherwise) {
    *condition = NULL;
    return operand_values(a, condition, then, otherwise) && *condition;
}

Term node_lifted(Terms *terms, TermNode shape) {
    Term condition = NULL;
    Bits then[3], otherwise[3];
    for (unsigned i = 0; i < shape.count; i++) {
        if (!operand_values(shape.args[i], &condition, &then[i], &otherwise[i]))
            return node_make(terms, shape);
    }
    if (!condition)
        return node_make(terms, shape);
    return RULE(t_ite(condition, t_const(terms, shape.width, node_meaning(&shape, then, NULL)),
                      t_const(terms, shape.width, node_meaning(&shape, otherwise, NULL))));
}

Term lifted_binary(Op op, unsigned width, Term a, Term b) {
    return node_lifted(a->owner,
                       (TermNode){.op = op, .width = width, .count = 2, .args = (Term[]){a, b}});
}
