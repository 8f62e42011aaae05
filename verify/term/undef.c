// Undef choices: where they show through, and replacing them.
#include "verify/term/fold.h"

static Term undef_mask(Term node, const Term *masks, G_GNUC_UNUSED void *context) {
    if (!node->width)
        return node;
    if (!(node->flags & HAS_UNDEF))
        return t_like(node, 0);
    switch (node->op) {
    case OP_CHOICE:
        return t_like(node, node->mode == CHOICE_UNDEF ? ~(Bits)0 : 0);
    case OP_READ:
        return t_like(node,
                      node->args[0]->op == OP_MEMORY_UNDEF && node->args[0]->mode == CHOICE_UNDEF
                          ? ~(Bits)0
                          : 0);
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

bool t_has_undef(Term a) {
    return a->flags & HAS_UNDEF;
}

Term t_undef_bits(Term a) {
    if (!(a->flags & HAS_UNDEF))
        return t_like(a, 0);
    return term_rewrite(a, a->owner->undef_masks, undef_mask, NULL);
}

// `context` maps each kind of choice to the kind that replaces it, or to CHOICE_KINDS for none.
static Term replace_node(Term node, const Term *args, void *context) {
    const ChoiceKind *kinds = context;
    if (node->op != OP_CHOICE && node->op != OP_MEMORY_UNDEF)
        return term_rebuild(node, args);
    ChoiceKind kind = kinds[node->mode];
    if (kind == CHOICE_KINDS)
        return node;
    return node->width ? t_choice(node->owner, node->width, kind)
                       : memory_of_choices(node->owner, kind);
}

static Term replace_undef(Term a, GHashTable *done, ChoiceKind undef, ChoiceKind mixed) {
    // Most of a term is usually free of undef, and need not be visited.
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) stack = g_ptr_array_new();
    for (terms_append(stack, a); stack->len;) {
        Term node = g_ptr_array_steal_index(stack, stack->len - 1);
        if (!t_has_undef(node))
            term_map_set(done, node, node);
        else if (!term_map_get(done, node) && g_hash_table_add(seen, (void *)node))
            for (unsigned i = 0; i < node->count; i++)
                terms_append(stack, node->args[i]);
    }
    ChoiceKind kinds[] = {
        [CHOICE_FIXED] = CHOICE_KINDS, [CHOICE_UNDEF] = undef, [CHOICE_MIXED] = mixed};
    return term_rewrite(a, done, replace_node, kinds);
}

Term t_freeze_undef(Term a, GHashTable *done) {
    return replace_undef(a, done, CHOICE_FIXED, CHOICE_FIXED);
}

Term t_renew_undef(Term a, GHashTable *done) {
    return replace_undef(a, done, CHOICE_UNDEF, CHOICE_MIXED);
}

Term t_mix_undef(Term a, GHashTable *done) {
    return replace_undef(a, done, CHOICE_MIXED, CHOICE_KINDS);
}
