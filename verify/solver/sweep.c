#include "verify/solver/sweep.h"

#include "verify/solver/algebra/algebra.h"
#include "verify/solver/cut.h"
#include "verify/solver/log.h"
#include "verify/solver/sat/sat.h"
#include "verify/term/draw.h"
#include "verify/term/tape.h"

enum {
    MIN_PATTERNS = 64,
    MAX_PATTERNS = 512,
    PATTERN_STEPS = 400000,
    PAIR_TESTS = 24,
    FEW_TERMS = 150,
    CONFLICTS_PER_TERM = 20,
    MAX_SHARED_GATES = 60000, // a larger solver is slower than a new one
};

struct Sweeper {
    GHashTable *merged;    // a term to an equal one
    GPtrArray *patterns;   // of Inputs
    GHashTable *rewritten; // a term to what `merged` makes of it
};

typedef struct Signature {
    uint64_t hash; // of the node's values so far, inverted if `first` is odd
    Bits first;
    bool varies;
} Signature;

typedef struct Pass {
    Sweeper *sweeper;
    Effort effort;
    Tape *tape;
    Signature *signatures;
    Term *results;       // of each node so far
    GHashTable *leaders; // a hash to the index of the first node that has it, plus one
    Sat *sat;
    unsigned patterns;
} Pass;

Sweeper *sweeper_new(void) {
    Sweeper sweeper = {g_hash_table_new(NULL, NULL),
                       g_ptr_array_new_with_free_func((GDestroyNotify)inputs_free),
                       g_hash_table_new(NULL, NULL)};
    return g_memdup2(&sweeper, sizeof sweeper);
}

void sweeper_free(Sweeper *sweeper) {
    g_hash_table_unref(sweeper->merged);
    g_hash_table_unref(sweeper->rewritten);
    g_ptr_array_unref(sweeper->patterns);
    g_free(sweeper);
}

static Term representative(GHashTable *merged, Term a) {
    for (Term next; (next = term_map_get(merged, a));)
        a = next;
    return a;
}

static Term merged_node(Term node, const Term *args, void *merged) {
    return representative(merged, term_rebuild(node, args));
}

Term swept(Sweeper *sweeper, Term root) {
    if (!g_hash_table_size(sweeper->merged))
        return root;
    return term_rewrite(root, sweeper->rewritten, merged_node, sweeper->merged);
}

static void simulate(Pass *pass, const Inputs *inputs) {
    tape_run(pass->tape, inputs);
    for (guint i = 0; i < pass->tape->nodes->len; i++) {
        Signature *signature = &pass->signatures[i];
        unsigned width = term_at(pass->tape->nodes, i)->width;
        Bits value = pass->tape->values[i];
        if (!pass->patterns)
            *signature = (Signature){width, .first = value};
        signature->varies |= value != signature->first;
        value ^= signature->first % 2 ? bits_mask(width) : 0;
        signature->hash = bits_mix(signature->hash + (uint64_t)(value >> 64), (uint64_t)value);
    }
    pass->patterns++;
}

static void offer_leader(Pass *pass, guint index) {
    uint64_t *hash = &pass->signatures[index].hash;
    if (!g_hash_table_contains(pass->leaders, hash))
        g_hash_table_insert(pass->leaders, hash, GUINT_TO_POINTER(index + 1));
}

// What the node's values say that it may be equal to, or NULL.
static Term candidate_for(const Pass *pass, guint index) {
    const Signature *signature = &pass->signatures[index];
    if (!signature->varies)
        return t_like(term_at(pass->tape->nodes, index), signature->first);
    guint leader = GPOINTER_TO_UINT(g_hash_table_lookup(pass->leaders, &signature->hash));
    if (!leader || pass->results[leader - 1]->width != term_at(pass->tape->nodes, index)->width)
        return NULL;
    Term result = pass->results[leader - 1];
    return representative(pass->sweeper->merged,
                          pass->signatures[leader - 1].first == signature->first ? result
                                                                                 : t_not(result));
}

static bool passes_tests(Pair pair) {
    g_autoptr(Tape) tape = tape_new((Term[]){pair.a, pair.b}, 2);
    for (unsigned seed = 0; seed < PAIR_TESTS; seed++) {
        g_autoptr(Inputs) inputs = inputs_new(SIMPLE_SEEDS + seed);
        tape_run(tape, inputs);
        if (tape_value(tape, pair.a) != tape_value(tape, pair.b))
            return false;
    }
    return true;
}

// FOUND only says that these cuts lose too much.
static Answer compare_cut_pairs(Pair pair, Effort effort) {
    Pair smallest = {0}, last = {0};
    for (unsigned way = 0; way < 5; way++) {
        static const unsigned depths[] = {0, 1, 3};
        Pair cut = way == 0   ? pair_cut_at_operands(pair)
                   : way == 1 ? pair_cut_at_operands((Pair){pair.b, pair.a})
                              : pair_cut_below_shared(pair, depths[way - 2]);
        if (!cut.a || (cut.a == last.a && cut.b == last.b) || !passes_tests(cut))
            continue;
        if (cut.a == cut.b || algebra_proves_equal(cut.a, cut.b, effort_share(effort, 0.5)))
            return ANSWER_NONE;
        last = cut;
        smallest = smallest.a || way < 2 ? smallest : cut;
    }
    if (!smallest.a)
        return ANSWER_FOUND;
    g_autoptr(Sat) sat = sat_new(NULL, SIMPLE_SEEDS);
    Solution solution = sat_find(sat, t_ne(smallest.a, smallest.b), effort);
    inputs_free(solution.inputs);
    return solution.answer;
}

// Inputs on which the two differ.
static Solution compare(Pass *pass, Pair pair) {
    Answer answer = t_is_const(pair.b) ? ANSWER_FOUND : compare_cut_pairs(pair, pass->effort);
    if (answer != ANSWER_FOUND)
        return (Solution){.answer = answer};
    if (pass->sat && sat_size(pass->sat) > MAX_SHARED_GATES)
        sat_free(g_steal_pointer(&pass->sat));
    if (!pass->sat)
        pass->sat = sat_new(NULL, pass->patterns);
    Solution solution = sat_find(pass->sat, t_ne(pair.a, pair.b), pass->effort);
    if (solution.answer == ANSWER_UNKNOWN && t_is_const(pair.b) &&
        algebra_proves_equal(pair.a, pair.b, pass->effort))
        return (Solution){.answer = ANSWER_NONE};
    return solution;
}

static Term settle(Pass *pass, guint index, Term node) {
    for (Term other;
         !effort_is_spent(pass->effort) && (other = candidate_for(pass, index)) && other != node;) {
        double start = clock_seconds();
        Solution solution = compare(pass, (Pair){node, other});
        SOLVER_LOG(2, "  pair %%%u %%%u (width %u%s): %d in %.1f ms", node->id, other->id,
                   node->width, t_is_const(other) ? " const" : "", solution.answer,
                   1000 * (clock_seconds() - start));
        if (solution.answer == ANSWER_NONE) {
            term_map_set(pass->sweeper->merged, node, other);
            g_hash_table_remove_all(pass->sweeper->rewritten);
            return other;
        }
        if (solution.answer == ANSWER_UNKNOWN)
            break;
        g_ptr_array_add(pass->sweeper->patterns, solution.inputs);
        g_hash_table_remove_all(pass->leaders);
        simulate(pass, solution.inputs);
        for (guint i = 0; i < index; i++)
            offer_leader(pass, i);
    }
    return node;
}

// Among many terms most conditions are seldom true, and each spurious candidate costs a search.
// Only those on products are worth it, as the SAT solver can do without the others.
static bool is_worth_settling(const Pass *pass, guint index, Term node) {
    bool is_crowded =
        (int)pass->tape->nodes->len > MAX(FEW_TERMS, pass->effort.conflicts / CONFLICTS_PER_TERM);
    return !is_crowded || node->flags & HAS_PRODUCT ||
           (node->width > 1 && pass->signatures[index].varies);
}

// Quotients come first, so that code which computes one is replaced by it. That of a remainder is
// among them, as the code for a remainder computes it.
static Tape *tape_for(const GPtrArray *given) {
    g_autoptr(GPtrArray) nodes = terms_in_order((const Term *)given->pdata, given->len);
    g_autoptr(GPtrArray) roots = g_ptr_array_new();
    for (guint i = 0; i < nodes->len; i++) {
        Term node = term_at(nodes, i);
        if (node->op >= OP_UDIV && node->op <= OP_SREM)
            terms_append(roots,
                         (node->op >= OP_SDIV ? t_sdiv : t_udiv)(node->args[0], node->args[1]));
    }
    g_ptr_array_extend(roots, (GPtrArray *)given, NULL, NULL);
    return tape_new((const Term *)roots->pdata, roots->len);
}

static void sweep_once(Sweeper *sweeper, const GPtrArray *roots, Effort effort) {
    g_autoptr(Tape) tape = tape_for(roots);
    guint count = tape->nodes->len;
    g_autofree Signature *signatures = g_new(Signature, count);
    g_autofree Term *results = g_new(Term, count);
    g_autoptr(GHashTable) leaders = g_hash_table_new(g_int64_hash, g_int64_equal);
    Pass pass = {sweeper, effort, tape, signatures, results, .leaders = leaders};
    for (unsigned seed = 0; seed < CLAMP(PATTERN_STEPS / (count + 1), MIN_PATTERNS, MAX_PATTERNS);
         seed++) {
        g_autoptr(Inputs) inputs = inputs_new(seed);
        simulate(&pass, inputs);
        if (effort_is_spent(effort))
            return;
    }
    for (guint i = 0; i < sweeper->patterns->len && !effort_is_spent(effort); i++)
        simulate(&pass, sweeper->patterns->pdata[i]);
    for (guint i = 0, next = 0; i < count; i++) {
        Term node = term_at(tape->nodes, i), args[MAX_OPERANDS];
        for (unsigned j = 0; j < node->count; j++)
            args[j] = results[g_array_index(tape->operands, uint32_t, next++)];
        results[i] = node = merged_node(node, args, sweeper->merged);
        if (node->width && node->count && is_worth_settling(&pass, i, node))
            results[i] = settle(&pass, i, node);
        offer_leader(&pass, i);
    }
    sat_free(pass.sat);
}

// It starts with little effort each time, or one hard pair could keep it from the easy ones for
// good.
void sweep_all(Sweeper *sweeper, const GPtrArray *roots, Effort effort) {
    if (engine_is_off("sweep"))
        return;
    g_autoptr(GPtrArray) current = g_ptr_array_copy((GPtrArray *)roots, NULL, NULL);
    for (long conflicts = FIRST_CONFLICTS; !effort_is_spent(effort); conflicts *= CONFLICT_GROWTH) {
        sweep_once(sweeper, current,
                   (Effort){(int)MIN(conflicts, effort.conflicts), effort.deadline});
        bool is_settled = conflicts >= effort.conflicts;
        for (guint i = 0; i < current->len; i++) {
            Term before = term_at(current, i), after = swept(sweeper, before);
            is_settled |= after != before && t_is_const(after);
            current->pdata[i] = (gpointer)after;
        }
        if (is_settled)
            break;
    }
}
