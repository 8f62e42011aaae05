#include "verify/solver/paths/path.h"

SelectPath path_start(Blaster *blaster, Sweeper *sweeper, double deadline) {
    return (SelectPath){blaster, sweeper, g_hash_table_new(NULL, NULL),
                        g_array_new(false, false, sizeof(Wire)), deadline};
}

void path_clear(SelectPath *path) {
    g_hash_table_unref(path->results);
    g_array_unref(path->premises);
}

// The wire that is true if the condition keeps its present value, which goes in `*value`.
static bool read_condition(const SelectPath *path, Term condition, Wire *wire, bool *value) {
    if (!is_blasted(path->blaster, condition) && !blast(path->blaster, condition, path->deadline))
        return false;
    *wire = blasted_bit(path->blaster, condition);
    *value = wire_value(path->blaster->circuit, *wire);
    *wire ^= !*value;
    return true;
}

// What `term` comes to, or NULL with it pushed on the stack.
static Term needed(SelectPath *path, Term term, GPtrArray *stack) {
    if (!(term->flags & HAS_CONDITION) && !op_compares(term->op))
        return term;
    Term result = term_map_get(path->results, term);
    if (!result)
        terms_append(stack, term);
    return result;
}

// From one model to the next most of a term stays as it was.
static Term rebuilt(Blaster *blaster, Term node, const Term *args) {
    Term *last = g_hash_table_lookup(blaster->rebuilt, node);
    if (!last)
        g_hash_table_insert(blaster->rebuilt, (gpointer)node,
                            last = ARENA_NEW(blaster->arena, Term, node->count + 1));
    if (memcmp(last, args, node->count * sizeof(Term)) != 0) {
        memcpy(last, args, node->count * sizeof(Term));
        last[node->count] = term_rebuild(node, args);
    }
    return last[node->count];
}

static Term from_operands(SelectPath *path, Term node, GPtrArray *stack) {
    Term args[MAX_OPERANDS];
    guint height = stack->len;
    for (unsigned i = 0; i < node->count; i++)
        args[i] = needed(path, node->args[i], stack);
    return stack->len > height ? NULL : rebuilt(path->blaster, node, args);
}

static bool empty_stack(SelectPath *path, GPtrArray *stack) {
    while (stack->len) {
        Term node = term_at(stack, stack->len - 1), result = term_map_get(path->results, node);
        if (!result && (node->op == OP_ITE || op_compares(node->op))) {
            Wire premise;
            bool value, selects = node->op == OP_ITE;
            if (!read_condition(path, selects ? node->args[0] : node, &premise, &value))
                return false;
            result = selects ? needed(path, node->args[2 - value], stack) : t_like(node, value);
            if (result)
                g_array_append_val(path->premises, premise);
        } else if (!result) {
            result = from_operands(path, node, stack);
        }
        if (result) {
            term_map_set(path->results, node, result);
            g_ptr_array_remove_index(stack, stack->len - 1);
        }
    }
    return true;
}

Term path_follow(SelectPath *path, Term root) {
    g_autoptr(GPtrArray) stack = g_ptr_array_new();
    Term result;
    while (!(result = op_compares(root->op) ? from_operands(path, root, stack)
                                            : needed(path, root, stack)))
        if (!empty_stack(path, stack))
            return NULL;
    return swept(path->sweeper, result);
}

// Adds to `seen` what `root` is made of on this path. Parts that are in `others` are kept instead.
static void visit(SelectPath *path, Term root, GHashTable *seen, GHashTable *others) {
    g_autoptr(GPtrArray) stack = g_ptr_array_new();
    terms_append(stack, root);
    while (stack->len) {
        Term node = g_ptr_array_remove_index(stack, stack->len - 1);
        Wire premise;
        bool value;
        if (!g_hash_table_add(seen, (gpointer)node))
            continue;
        if (others && g_hash_table_contains(others, node))
            term_map_set(path->results, node, node);
        else if (node->op == OP_ITE && read_condition(path, node->args[0], &premise, &value))
            terms_append(stack, node->args[2 - value]);
        else if (node->flags & HAS_CONDITION && (node == root || !op_compares(node->op)))
            for (unsigned i = 0; i < node->count; i++)
                terms_append(stack, node->args[i]);
    }
}

void path_keep_shared(SelectPath *path, Term a, Term b) {
    g_autoptr(GHashTable) in_a = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) in_b = g_hash_table_new(NULL, NULL);
    visit(path, a, in_a, NULL);
    visit(path, b, in_b, in_a);
}

static int compare_wires(const void *first, const void *second) {
    Wire a = *(const Wire *)first, b = *(const Wire *)second;
    return (a > b) - (a < b);
}

Wire path_wire(const SelectPath *path) {
    Wire all = WIRE_TRUE, last = WIRE_TRUE;
    g_array_sort(path->premises, compare_wires);
    FOR_EACH (Wire, premise, path->premises) {
        if (*premise != last)
            all = wire_and(path->blaster->circuit, all, last = *premise);
    }
    return all;
}
