#include "verify/term/range.h"

#include "verify/term/linear.h"

static bool is_negative(const Linear *linear) {
    const Addend *oldest = linear->addends;
    for (const Addend *at = oldest; at < linear->addends + linear->count; at++)
        oldest = at->term->id < oldest->term->id ? at : oldest;
    return oldest->factor > bits_sign_bit(linear->width);
}

// `a` - `b` lies from `first` to `last`. Without `b`, `a` does.
static bool range_of(Term a, Term b, Bits first, Bits last, TermRange *span) {
    Linear linear;
    linear_of(&linear, a);
    if (b)
        linear_add(&linear, b, ~(Bits)0);
    if (linear.is_too_long || !linear.count)
        return false;
    if (is_negative(&linear)) {
        Bits old_first = first;
        linear_negate(&linear);
        first = -last;
        last = -old_first;
    }
    Bits constant = linear.constant, mask = bits_mask(a->width);
    linear.constant = 0;
    *span = (TermRange){linear_term(&linear), (first - constant) & mask, (last - constant) & mask};
    return true;
}

bool as_range(Term condition, TermRange *span) {
    if (condition->op != OP_EQ && condition->op != OP_ULT && condition->op != OP_SLT)
        return false;
    Term a = condition->args[0], b = condition->args[1];
    if (!t_is_const(b))
        return condition->op == OP_EQ && range_of(a, b, 0, 0, span);
    bool is_top = a->op == OP_SLICE && a->value + a->width == a->args[0]->width;
    unsigned low = is_top ? (unsigned)a->value : 0;
    Bits first = condition->op == OP_EQ    ? b->value
                 : condition->op == OP_ULT ? 0
                                           : bits_sign_bit(a->width);
    if (condition->op != OP_EQ && first == b->value)
        return false;
    Bits last = b->value - (condition->op != OP_EQ);
    return range_of(is_top ? a->args[0] : a, NULL, first << low, last << low | bits_mask(low),
                    span);
}
