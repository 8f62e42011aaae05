// Undef choices: where they show through, and fixing them.
#include "verify/term/fold.h"

static Term undef_mask(Term node, const Term *masks, G_GNUC_UNUSED void *context) {
    if (!node->width)
        return node;
    if (!(node->flags & HAS_UNDEF))
        return t_like(node, 0);
    switch (node->op) {
    case OP_CHOICE:
        return t_like(node, ~(Bits)0);
    case OP_READ:
        return t_like(node, node->args[0]->flags & HAS_UNDEF ? ~(Bits)0 : 0);
    case OP_CONCAT:
        return term_join(masks, node->count);
    case OP_SLICE:
        return t_slice(masks[0], (unsigned)node->value, node->width);
    case OP_ITE:
        return t_ite(node->args[0], masks[1], masks[2]);
    default:
        return t_like(node, 0);
    }
}

Term t_undef_bits(Term a) {
    if (!(a->flags & HAS_UNDEF))
        return t_like(a, 0);
    return term_rewrite(a, a->owner->undef_masks, undef_mask, NULL);
}

static Term fix_node(Term node, const Term *args, G_GNUC_UNUSED void *context) {
    if (!(node->flags & HAS_UNDEF))
        return node;
    if (node->op == OP_CHOICE)
        return t_choice(node->owner, node->width, CHOICE_FIXED);
    if (node->op == OP_MEMORY_UNDEF)
        return memory_of_choices(node->owner, CHOICE_FIXED);
    return term_rebuild(node, args);
}

Term t_fix_undef(Term a) {
    if (!(a->flags & HAS_UNDEF))
        return a;
    g_autoptr(GHashTable) done = g_hash_table_new(NULL, NULL);
    return term_rewrite(a, done, fix_node, NULL);
}
