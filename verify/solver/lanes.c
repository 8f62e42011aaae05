#include "verify/solver/lanes.h"

#include "verify/solver/log.h"
#include "verify/term/node.h"

// Fewer cases than the first, or than the second to a shape, are better solved together.
enum { MIN_CASES = 8, MIN_CASES_PER_SHAPE = 3, MAX_COPIED_TERMS = 300 * 1000 };
// Shapes that may be met before any of them repeats.
enum { MAX_VARIETY = 48, MAX_GUARD_TERMS = 40 };

typedef struct Case {
    Term term, context; // the goal holds where both do
    Term shape;
} Case;

static bool is_disjunction(Term a) {
    return a->op == OP_NOT && a->args[0]->op == OP_AND;
}

// Counts no further than it must.
static unsigned breadth(Term a, unsigned depth) {
    if (!is_disjunction(a) || !depth)
        return 1;
    unsigned count = 0;
    for (unsigned i = 0; i < a->args[0]->count; i++)
        count += breadth(t_not(a->args[0]->args[i]), depth - 1);
    return count;
}

static void find_cases(Term goal, Term context, GHashTable *seen, GArray *cases) {
    enum { DEPTH = 2 };
    if (!g_hash_table_add(seen, (void *)goal))
        return;
    if (is_disjunction(goal)) {
        for (unsigned i = 0; i < goal->args[0]->count; i++)
            find_cases(t_not(goal->args[0]->args[i]), context, seen, cases);
        return;
    }
    Term widest = NULL;
    unsigned most = MIN_CASES - 1;
    for (unsigned i = 0; goal->op == OP_AND && i < goal->count; i++) {
        unsigned count = breadth(goal->args[i], DEPTH);
        widest = count > most ? goal->args[i] : widest;
        most = MAX(most, count);
    }
    if (widest)
        find_cases(widest, t_and(context, goal), seen, cases);
    else
        g_array_append_val(cases, ((Case){goal, context, NULL}));
}

static bool is_leaf(Term a) {
    return a->op == OP_VAR || a->op == OP_CHOICE || a->op == OP_READ;
}

// A byte of memory becomes a variable too, which can only make the case easier to meet.
static Term shape_of(Term root, size_t *budget) {
    g_autoptr(GHashTable) done = g_hash_table_new(NULL, NULL), seen = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) stack = g_ptr_array_new();
    terms_append(stack, root);
    for (unsigned leaves = 0; stack->len;) {
        Term node = g_ptr_array_steal_index(stack, stack->len - 1);
        if (!g_hash_table_add(seen, (void *)node))
            continue;
        if (!*budget)
            return NULL;
        --*budget;
        if (is_leaf(node)) {
            g_autofree char *name = g_strdup_printf("lane part %u.i%u", leaves++, node->width);
            term_map_set(done, node, t_var(node->owner, name, node->width, HINT_INTEGER));
            continue;
        }
        for (unsigned i = 0; i < node->count; i++)
            terms_append(stack, node->args[i]);
    }
    return term_replace(root, done);
}

// The goal's own operators, over what is left of its cases.
static Term without(Term goal, GHashTable *left) {
    Term known = term_map_get(left, goal);
    if (known)
        return known;
    Term result = goal;
    if (is_disjunction(goal)) {
        result = t_like(goal, 0);
        for (unsigned i = 0; i < goal->args[0]->count; i++)
            result = t_or(result, without(t_not(goal->args[0]->args[i]), left));
    } else if (goal->op == OP_AND) {
        result = t_like(goal, 1);
        for (unsigned i = 0; i < goal->count; i++)
            result = t_and(result, without(goal->args[i], left));
    }
    term_map_set(left, goal, result);
    return result;
}

// Gives each case its shape, and counts the cases of each. False if that does not pay.
static bool count_shapes(GArray *cases, Term guard, GHashTable *counts, double deadline) {
    size_t budget = MAX_COPIED_TERMS;
    unsigned most = 0;
    FOR_EACH (Case, one, cases) {
        if (clock_seconds() > deadline ||
            !(one->shape = shape_of(t_and(guard, one->term), &budget)))
            break;
        unsigned count = GPOINTER_TO_UINT(g_hash_table_lookup(counts, one->shape)) + 1;
        g_hash_table_insert(counts, (void *)one->shape, GUINT_TO_POINTER(count));
        most = MAX(most, count);
        // Scalar code has many cases too, and none alike.
        if (g_hash_table_size(counts) > MAX_VARIETY && most < MIN_CASES_PER_SHAPE)
            return false;
    }
    SOLVER_LOG(1, "%u cases of %u shapes", cases->len, g_hash_table_size(counts));
    return most >= MIN_CASES_PER_SHAPE;
}

// The short conditions that the goal puts on all its lanes, such as a bound on a shift's amount.
static Term guard_of(Term goal) {
    Term guard = t_like(goal, 1);
    for (unsigned i = 0; goal->op == OP_AND && i < goal->count; i++) {
        Term wider = t_and(guard, goal->args[i]);
        g_autoptr(GPtrArray) nodes = terms_in_order(&wider, 1);
        guard = nodes->len <= MAX_GUARD_TERMS ? wider : guard;
    }
    return guard;
}

// `guard` holds wherever `goal` does.
static Term rule_out(Term goal, Term guard, SolveShape solve, void *context, double deadline,
                     Term *suspect) {
    *suspect = NULL;
    g_autoptr(GArray) cases = g_array_new(false, false, sizeof(Case));
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL), left = g_hash_table_new(NULL, NULL),
                          counts = g_hash_table_new(NULL, NULL),
                          answers = g_hash_table_new(NULL, NULL);
    if (!terms_inputs(goal->owner))
        find_cases(goal, t_like(goal, 1), seen, cases);
    if (cases->len < MIN_CASES || !count_shapes(cases, guard, counts, deadline))
        return goal;
    FOR_EACH (Case, one, cases) {
        if (GPOINTER_TO_UINT(g_hash_table_lookup(counts, one->shape)) < MIN_CASES_PER_SHAPE)
            continue;
        if (!g_hash_table_contains(answers, one->shape)) {
            Solution solution = solve(context, one->shape, deadline);
            g_clear_pointer(&solution.inputs, inputs_free);
            g_hash_table_insert(answers, (void *)one->shape, GUINT_TO_POINTER(solution.answer));
            if (solution.answer == ANSWER_FOUND && !*suspect)
                *suspect = t_and(one->context, one->term);
        }
        if (GPOINTER_TO_UINT(g_hash_table_lookup(answers, one->shape)) == ANSWER_NONE)
            term_map_set(left, one->term, t_like(goal, 0));
    }
    return g_hash_table_size(left) ? without(goal, left) : goal;
}

Term lanes_rule_out(Term goal, SolveShape solve, void *context, double deadline, Term *suspect) {
    goal = rule_out(goal, t_like(goal, 1), solve, context, deadline, suspect);
    Term guard = *suspect ? guard_of(goal) : t_like(goal, 1);
    return t_is_true(guard) ? goal : rule_out(goal, guard, solve, context, deadline, suspect);
}
