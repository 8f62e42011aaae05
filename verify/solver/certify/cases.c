#include "verify/solver/certify/cases.h"

#include "verify/solver/certify/lemma.h"

enum { MIN_CASES = 16, MIN_CASES_PER_SHAPE = 3, MAX_PARTS = 4096 };

static Term negated(Term a) {
    return a->op == OP_NOT ? a->args[0] : PLAIN(OP_NOT, 1, a);
}

// The operands of `root`, read as a tree of `op`, which is OP_AND or OP_OR.
static GPtrArray *parts_of(Term root, Op op) {
    GPtrArray *parts = g_ptr_array_new();
    g_autoptr(GPtrArray) stack = g_ptr_array_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    for (terms_append(stack, root); stack->len;) {
        Term part = g_ptr_array_steal_index(stack, stack->len - 1);
        if (!g_hash_table_add(seen, (void *)part))
            continue;
        Term inner = part->op == OP_NOT ? part->args[0] : NULL;
        if (inner && inner->op == OP_NOT) {
            terms_append(stack, inner->args[0]);
        } else if (inner && inner->op == (op == OP_AND ? OP_OR : OP_AND)) {
            for (unsigned i = 0; i < inner->count; i++)
                terms_append(stack, negated(inner->args[i]));
        } else if (part->op == op) {
            for (unsigned i = 0; i < part->count; i++)
                terms_append(stack, part->args[i]);
        } else {
            terms_append(parts, part);
        }
    }
    return parts;
}

// Stands for the operations of a term, whatever its leaves are.
static Term outline(Term node, const Term *args, G_GNUC_UNUSED void *context) {
    return node->count ? plain_like(node, args) : term_placeholder(node->owner, 0, node->width);
}

static bool are_lanes(const GPtrArray *cases) {
    if (cases->len < MIN_CASES || cases->len > MAX_PARTS)
        return false;
    g_autoptr(GHashTable) done = g_hash_table_new(NULL, NULL),
                          shapes = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) nodes = terms_in_order((const Term *)cases->pdata, cases->len);
    for (guint i = 0; i < nodes->len; i++)
        if (!term_at(nodes, i)->width)
            return false;
    for (guint i = 0; i < cases->len; i++)
        g_hash_table_add(shapes, (void *)term_rewrite(term_at(cases, i), done, outline, NULL));
    return g_hash_table_size(shapes) * MIN_CASES_PER_SHAPE <= cases->len;
}

// Only one set of lanes is kept: a condition that cannot hold without the others cannot with them.
bool cases_exclude(Term condition, Excludes excludes, void *context) {
    g_autoptr(GPtrArray) conjuncts = parts_of(condition, OP_AND);
    g_autoptr(GPtrArray) lanes = NULL;
    Term guard = NULL;
    for (guint i = 0; i < conjuncts->len; i++) {
        Term conjunct = term_at(conjuncts, i);
        g_autoptr(GPtrArray) cases = parts_of(conjunct, OP_OR);
        if (!are_lanes(cases))
            guard = guard ? PLAIN(OP_AND, 1, guard, conjunct) : conjunct;
        else if (!lanes)
            lanes = g_steal_pointer(&cases);
    }
    for (guint i = 0; lanes && i < lanes->len; i++)
        if (!excludes(context,
                      guard ? PLAIN(OP_AND, 1, guard, term_at(lanes, i)) : term_at(lanes, i)))
            return false;
    return lanes;
}
