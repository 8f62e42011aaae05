#include "verify/solver/cut.h"

#include "verify/term/linear.h"

enum { MAX_REGION = 400, MAX_OPERAND_DEPTH = 4 };

typedef struct Cutting {
    GPtrArray *cuts; // the widest first
    GHashTable *done;
    unsigned visited;
} Cutting;

static Term variable_for(const Cutting *cutting, guint index) {
    Term cut = term_at(cutting->cuts, index);
    unsigned width = term_unsigned_width(cut);
    return t_zext(term_placeholder(cut->owner, index, width), cut->width);
}

// A slice of a term seldom has the term in it, as slices are pushed toward the leaves.
static Term as_slice(const Cutting *cutting, guint index, Term node) {
    Term cut = term_at(cutting->cuts, index);
    for (unsigned low = 0; low + node->width <= cut->width; low++) {
        bool is_likely = node->width >= 4 || low % 8 == 0 || (low + node->width) % 8 == 0 ||
                         low + node->width == cut->width;
        if (is_likely && (term_sample(cut) >> low & bits_mask(node->width)) == term_sample(node) &&
            t_slice(cut, low, node->width) == node)
            return t_slice(variable_for(cutting, index), low, node->width);
    }
    return NULL;
}

static Term replaced(Cutting *cutting, Term node);

// A sum that holds another has its addends, not the other itself.
static Term as_multiple(Cutting *cutting, guint index, Term sum) {
    Term cut = term_at(cutting->cuts, index);
    if (sum->op != OP_SUM || cut->op != OP_SUM || cut->width < sum->width ||
        cut->count > sum->count)
        return NULL;
    for (unsigned i = 0; i < 2 * sum->count; i++) {
        Bits factor = sum->args[i / 2 | 1]->value * (i % 2 ? ~(Bits)0 : 1);
        Linear rest;
        linear_of(&rest, sum);
        linear_add(&rest, cut, -factor);
        if (i % 4 > 1 || rest.is_too_long || 2 * rest.count + cut->count > sum->count)
            continue;
        Term others = replaced(cutting, linear_term(&rest));
        return others ? term_combination(others, 1,
                                         t_zext(variable_for(cutting, index), sum->width), factor)
                      : NULL;
    }
    return NULL;
}

// NULL if too much is left.
static Term replaced(Cutting *cutting, Term node) {
    if (t_is_const(node) || !node->width)
        return node;
    Term result = term_map_get(cutting->done, node);
    if (result || ++cutting->visited > MAX_REGION)
        return result;
    for (guint i = 0; i < cutting->cuts->len && !result; i++)
        result = as_slice(cutting, i, node);
    for (guint i = 0; i < cutting->cuts->len && !result; i++)
        result = as_multiple(cutting, i, node);
    if (!result) {
        Term args[MAX_OPERANDS];
        for (unsigned i = 0; i < node->count; i++) {
            if (!(args[i] = replaced(cutting, node->args[i])))
                return NULL;
        }
        result = term_rebuild(node, args);
    }
    term_map_set(cutting->done, node, result);
    return result;
}

static int compare_widths(const void *first, const void *second) {
    return (*(const Term *)second)->width - (*(const Term *)first)->width;
}

static Pair cut_at(Pair pair, GPtrArray *cuts) {
    g_ptr_array_sort(cuts, compare_widths);
    g_autoptr(GHashTable) done = g_hash_table_new(NULL, NULL);
    Cutting cutting = {cuts, .done = done};
    Pair result = {replaced(&cutting, pair.a), replaced(&cutting, pair.b)};
    return result.a && result.b ? result : (Pair){0};
}

static bool only_moves_bits(Term node) {
    return node->op == OP_NOT || node->op == OP_CONCAT || node->op == OP_SLICE ||
           node->op == OP_FILL || node->op == OP_REVERSE;
}

enum { IN_FIRST = 1, IN_SECOND = 2, IN_BOTH = 3 };

typedef struct Visit {
    Term node;
    unsigned sides, depth; // the shared operations on the shortest way to it
} Visit;

// `pending` is in order of age, so a node is taken only after all that use it.
static void plan_visit(GArray *pending, Visit visit) {
    if (t_is_const(visit.node) || !visit.node->width)
        return;
    guint place = pending->len;
    while (place && g_array_index(pending, Visit, place - 1).node->id > visit.node->id)
        place--;
    Visit *same = place ? &g_array_index(pending, Visit, place - 1) : NULL;
    if (same && same->node == visit.node)
        *same = (Visit){visit.node, same->sides | visit.sides, MIN(same->depth, visit.depth)};
    else
        g_array_insert_val(pending, place, visit);
}

Pair pair_cut_below_shared(Pair pair, unsigned depth) {
    g_autoptr(GArray) pending = g_array_new(false, false, sizeof(Visit));
    g_autoptr(GPtrArray) cuts = g_ptr_array_new();
    plan_visit(pending, (Visit){pair.a, .sides = t_is_const(pair.b) ? IN_BOTH : IN_FIRST});
    plan_visit(pending, (Visit){pair.b, .sides = IN_SECOND});
    for (unsigned visited = 0; pending->len; visited++) {
        if (visited == MAX_REGION)
            return (Pair){0};
        Visit visit = g_array_index(pending, Visit, pending->len - 1);
        g_array_set_size(pending, pending->len - 1);
        Term node = visit.node;
        if (visit.sides == IN_BOTH && !only_moves_bits(node) && visit.depth++ == depth) {
            terms_append(cuts, node);
            continue;
        }
        for (unsigned i = 0; i < node->count; i++)
            plan_visit(pending, (Visit){node->args[i], visit.sides, visit.depth});
    }
    return cut_at(pair, cuts);
}

// What is left of an operand without its extension and its constant parts.
static void add_operand(GPtrArray *cuts, Term operand) {
    Linear linear;
    linear_of(&linear, operand);
    Exact exact;
    Term inner = operand->op == OP_NOT ? operand->args[0] : operand;
    if (inner->op == OP_SUM && !sum_is_exact(inner, &exact))
        terms_append(cuts, inner);
    else
        for (unsigned i = 0; i < linear.count && !linear.is_too_long; i++)
            terms_append(cuts, linear.addends[i].term);
}

static void find_operands(GPtrArray *cuts, Term node, unsigned depth) {
    if (node->op >= OP_MUL && node->op <= OP_SREM) {
        add_operand(cuts, node->args[0]);
        add_operand(cuts, node->args[1]);
    } else if (node->op == OP_SUM && node->count <= 4) {
        add_operand(cuts, node->args[0]);
        add_operand(cuts, node->args[node->count - 2]);
    } else if (depth && node->count && (only_moves_bits(node) || node->op == OP_EQ)) {
        find_operands(cuts, node->args[0], depth - 1);
    }
}

Pair pair_cut_at_operands(Pair pair) {
    g_autoptr(GPtrArray) cuts = g_ptr_array_new();
    find_operands(cuts, pair.b, MAX_OPERAND_DEPTH);
    return cuts->len ? cut_at(pair, cuts) : (Pair){0};
}
