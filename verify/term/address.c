// What an address is made of: its constant part, and the selects among objects in it.
#include "verify/term/linear.h"

// How far into sums and concatenations a select is looked for.
enum { MAX_SELECT_DEPTH = 5 };
// A single bit that moves an address by this much is taken to select an object.
enum { OBJECT_DISTANCE = 4096 };

Bits t_anchor(Term address) {
    Linear linear;
    Journal *journal = journal_pause(address->owner);
    linear_of(&linear, address);
    journal_resume(address->owner, journal);
    return linear.is_too_long ? 0 : linear.constant;
}

static bool is_transparent(Term a) {
    return a->op == OP_SUM || a->op == OP_CONCAT || a->op == OP_NOT || a->op == OP_FILL ||
           (a->op == OP_SLICE && a->args[0]->op == OP_ITE);
}

// `a` where `condition` has `value`, as far as that shows near the top.
static Term assuming(Term a, Term condition, bool value, unsigned depth) {
    if (a == condition)
        return t_bool(a->owner, value);
    if (a->op == OP_ITE && a->args[0] == condition)
        return a->args[value ? 1 : 2];
    if (!depth || !(is_transparent(a) || (a->op == OP_AND && a->width == 1)))
        return a;
    Term args[MAX_OPERANDS];
    for (unsigned i = 0; i < a->count; i++)
        args[i] = assuming(a->args[i], condition, value, depth - 1);
    return term_rebuild(a, args);
}

typedef struct Split {
    Term whole, condition, then, otherwise;
} Split;

static bool splits_anchor(Split *split, Term condition, Bits least_distance) {
    split->condition = condition;
    split->then = assuming(split->whole, condition, true, MAX_SELECT_DEPTH);
    split->otherwise = assuming(split->whole, condition, false, MAX_SELECT_DEPTH);
    Bits a = t_anchor(split->then), b = t_anchor(split->otherwise);
    Bits mask = bits_mask(split->whole->width);
    return MIN((a - b) & mask, (b - a) & mask) >= least_distance;
}

static bool has_constant_arm(Term a, unsigned depth) {
    if (a->op != OP_ITE)
        return t_anchor(a) >= OBJECT_DISTANCE;
    return depth &&
           (has_constant_arm(a->args[1], depth - 1) || has_constant_arm(a->args[2], depth - 1));
}

// `is_alone` if all of the whole but `part` is constant.
static bool find_split(Split *split, Term part, bool is_alone, unsigned depth) {
    if (part->op == OP_ITE && part->width > 1) // arms that are selects hide their anchors
        return splits_anchor(split, part->args[0],
                             !is_alone && !has_constant_arm(part, MAX_SELECT_DEPTH));
    if (part->width == 1 && part->op != OP_NOT && part->op != OP_SLICE && !t_is_const(part))
        return splits_anchor(split, part, is_alone ? 0 : OBJECT_DISTANCE);
    if (!depth || !is_transparent(part))
        return false;
    unsigned varying = 0;
    for (unsigned i = 0; i < part->count; i++)
        varying += !t_is_const(part->args[i]);
    is_alone &= varying == 1 || (part->op == OP_CONCAT && varying == 2 &&
                                 term_signed_width(part) <= part->args[0]->width);
    for (unsigned i = 0; i < part->count; i++) {
        if (find_split(split, part->args[i], is_alone, depth - 1))
            return true;
    }
    return false;
}

static bool as_ite(Term a, Term *condition, Term *then, Term *otherwise) {
    const Region *region = symbolic_region(a);
    if (region && as_ite(t_unmoved(a, region), condition, then, otherwise)) {
        *then = t_add(*then, t_displacement(a->owner, region));
        *otherwise = t_add(*otherwise, t_displacement(a->owner, region));
        return true;
    }
    Split split = {.whole = a};
    Bits values[2];
    if (a->op == OP_ITE)
        split = (Split){a, a->args[0], a->args[1], a->args[2]};
    else if (a->width > 1 && as_two_values(a, &split.condition, &values[1], &values[0]))
        split = (Split){a, split.condition, t_like(a, values[1]), t_like(a, values[0])};
    else if (a->width <= 1 || !find_split(&split, a, true, MAX_SELECT_DEPTH))
        return false;
    *condition = split.condition;
    *then = split.then;
    *otherwise = split.otherwise;
    return true;
}

bool t_as_ite(Term a, Term *condition, Term *then, Term *otherwise) {
    Journal *journal = journal_pause(a->owner);
    bool is_split = as_ite(a, condition, then, otherwise);
    journal_resume(a->owner, journal);
    if (journal && is_split)
        journal_note(
            journal,
            (TermNode){.op = OP_ITE, .width = a->width, OPERANDS(*condition, *then, *otherwise)},
            a);
    return is_split;
}
