// Visiting and rebuilding terms of any depth.
#include "verify/term/linear.h"

static Term rebuild_sum(Term sum, const Term *args) {
    Linear linear;
    linear_start(&linear, sum->owner, sum->width);
    linear.constant = sum->value;
    for (unsigned i = 0; i < sum->count; i += 2)
        linear_add(&linear, args[i], sum->args[i + 1]->value);
    if (!linear.is_too_long)
        return linear_term(&linear);
    Term total = t_like(sum, sum->value);
    for (unsigned i = 0; i < sum->count; i += 2)
        total = term_combination(total, 1, t_zext(args[i], sum->width), sum->args[i + 1]->value);
    return total;
}

static Term rebuild_other(Term node, const Term *args) {
    TermNode shape = *node;
    shape.args = args;
    shape.is_plain = false;
    switch (node->op) {
    case OP_READ:
        return t_load(args[0], args[1], node->width / 8);
    case OP_CONCAT:
        return term_join(args, node->count);
    case OP_SLICE:
        return t_slice(args[0], (unsigned)node->value, node->width);
    case OP_FILL:
        return term_fill(args[0], node->width);
    case OP_REVERSE:
        return t_reverse(args[0], MAX((unsigned)node->value, 1));
    case OP_ZEXT:
    case OP_SEXT:
        return t_extend(args[0], node->width, node->op == OP_SEXT);
    case OP_SUM:
        return rebuild_sum(node, args);
    case OP_CLZ:
        return t_zext(t_clz(args[0]), node->width);
    case OP_POPCOUNT:
        return t_zext(t_popcount(args[0]), node->width);
    case OP_FROUND:
        return t_fround(args[0], node->mode);
    case OP_FRESIZE:
        return t_fresize(args[0], node->width);
    case OP_FROM_INT:
        return t_float_from_int(args[0], node->mode, node->width);
    case OP_TO_INT:
        return t_float_to_int(args[0], node->mode, node->width);
    case OP_COPY:
        return t_copy(args[0], args[1], args[2], args[3], args[4]);
    case OP_APART:
        return t_apart(args[0], args[1], args[2], args[3]);
    default:
        return node_make(node->owner, shape);
    }
}

static const struct {
    Term (*unary)(Term);
    Term (*binary)(Term, Term); // over all operands, from the left
    Term (*ternary)(Term, Term, Term);
} constructors[OP_COUNT] = {
    [OP_NOT] = {.unary = t_not},       [OP_AND] = {.binary = t_and},
    [OP_XOR] = {.binary = t_xor},      [OP_MUL] = {.binary = t_mul},
    [OP_UDIV] = {.binary = t_udiv},    [OP_UREM] = {.binary = t_urem},
    [OP_SDIV] = {.binary = t_sdiv},    [OP_SREM] = {.binary = t_srem},
    [OP_SHL] = {.binary = t_shl},      [OP_LSHR] = {.binary = t_lshr},
    [OP_ASHR] = {.binary = t_ashr},    [OP_EQ] = {.binary = t_eq},
    [OP_ULT] = {.binary = t_ult},      [OP_SLT] = {.binary = t_slt},
    [OP_ITE] = {.ternary = t_ite},     [OP_FADD] = {.binary = t_fadd},
    [OP_FMUL] = {.binary = t_fmul},    [OP_FDIV] = {.binary = t_fdiv},
    [OP_FMA] = {.ternary = t_fma},     [OP_FSQRT] = {.unary = t_fsqrt},
    [OP_STORE] = {.ternary = t_store}, [OP_MEMORY_MOVED] = {.binary = memory_moved},
    [OP_OR] = {.binary = t_or},        [OP_NEG] = {.unary = t_neg},
    [OP_ADD] = {.binary = t_add},      [OP_SUB] = {.binary = t_sub},
    [OP_FSUB] = {.binary = t_fsub},    [OP_FEQ] = {.binary = t_feq},
    [OP_FLT] = {.binary = t_flt},      [OP_FLE] = {.binary = t_fle},
    [OP_IS_NAN] = {.unary = t_is_nan}, [OP_GIVEN] = {.binary = t_given},
};

Term term_rebuild(Term node, const Term *args) {
    if (!node->count || !memcmp(node->args, args, node->count * sizeof(Term)))
        return node;
    return term_build(node, args);
}

Term term_build(Term node, const Term *args) {
    if (is_recorded(args[0]))
        return STEP(node->op, node->width, .value = node->value, .data = node->data,
                    .mode = node->mode, .args = args, .count = node->count);
    if (constructors[node->op].unary)
        return constructors[node->op].unary(args[0]);
    if (constructors[node->op].ternary)
        return constructors[node->op].ternary(args[0], args[1], args[2]);
    if (!constructors[node->op].binary)
        return rebuild_other(node, args);
    Term result = args[0];
    for (unsigned i = 1; i < node->count; i++)
        result = constructors[node->op].binary(result, args[i]);
    return result;
}

Term term_rewrite_as(Term root, GHashTable *done, View view, Rewrite rewrite, void *context) {
    g_autoptr(GPtrArray) stack = g_ptr_array_new();
    terms_append(stack, root);
    while (stack->len) {
        guint height = stack->len;
        Term node = term_at(stack, height - 1), args[MAX_OPERANDS];
        if (!term_map_get(done, node)) {
            Term viewed = view ? view(node, context) : node;
            for (unsigned i = viewed->count; i-- > 0;) {
                if (!(args[i] = term_map_get(done, viewed->args[i])))
                    terms_append(stack, viewed->args[i]);
            }
            if (stack->len > height)
                continue;
            term_map_set(done, node, rewrite(node, args, context));
        }
        g_ptr_array_set_size(stack, (gint)height - 1);
    }
    return term_map_get(done, root);
}

Term term_rewrite(Term root, GHashTable *done, Rewrite rewrite, void *context) {
    return term_rewrite_as(root, done, NULL, rewrite, context);
}

static Term rebuild_node(Term node, const Term *args, G_GNUC_UNUSED void *context) {
    return term_rebuild(node, args);
}

Term term_replace(Term root, GHashTable *done) {
    return term_rewrite(root, done, rebuild_node, NULL);
}

static Term note_node(Term node, G_GNUC_UNUSED const Term *args, void *order) {
    terms_append(order, node);
    return node;
}

GPtrArray *terms_in_order(const Term *roots, size_t count) {
    g_autoptr(GHashTable) done = g_hash_table_new(NULL, NULL);
    GPtrArray *order = g_ptr_array_new();
    for (size_t i = 0; i < count; i++)
        term_rewrite(roots[i], done, note_node, order);
    return order;
}

// While steps are recorded, a term means its definition, so that is what a caller must be shown.
static Term definition(Term term, G_GNUC_UNUSED void *context) {
    return is_recorded(term) ? journal_definition(term->owner->journal, term) : term;
}

static Term replace_node(Term node, const Term *args, void *replacements) {
    Term replacement = term_map_get(replacements, node), defined = definition(node, NULL);
    Term rebuilt = replacement ? replacement : term_rebuild(defined, args);
    return rebuilt == defined ? node : rebuilt;
}

Term t_substitute(Term a, GHashTable *replacements) {
    g_autoptr(GHashTable) done = g_hash_table_new(NULL, NULL);
    if (is_recorded(a))
        journal_use(a->owner->journal, a);
    return term_rewrite_as(a, done, definition, replace_node, replacements);
}

static Term keep_node(Term node, G_GNUC_UNUSED const Term *args, G_GNUC_UNUSED void *context) {
    return node;
}

bool t_mentions(Term a, Term part) {
    g_autoptr(GHashTable) done = g_hash_table_new(NULL, NULL);
    term_rewrite_as(a, done, definition, keep_node, NULL);
    return g_hash_table_contains(done, part);
}
