#include "verify/solver/certify/cuts.h"

#include "verify/term/draw.h"
#include "verify/term/tape.h"

enum { MAX_TRIES = 24, THOROUGH_TRIES = 200, TESTS = 32, DEEPEST_GUESS = 3 };

// How far below its top a lemma is kept. Where `counts_shared`, only the operations that both sides
// have count.
typedef struct Reach {
    unsigned depth;
    bool counts_shared;
} Reach;

static const Reach REACHES[] = {{1, false}, {2, false},  {3, false}, {0, true},  {1, true},
                                {4, false}, {2, true},   {6, false}, {4, true},  {9, false},
                                {8, true},  {14, false}, {16, true}, {24, false}};

static bool folds(Lemma lemma) {
    g_autoptr(GHashTable) done = g_hash_table_new(NULL, NULL);
    return folded(lemma.left, done) == folded(lemma.right, done);
}

static GHashTable *set_of(Term root) {
    g_autoptr(GPtrArray) nodes = terms_in_order(&root, 1);
    GHashTable *set = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < nodes->len; i++)
        g_hash_table_add(set, nodes->pdata[i]);
    return set;
}

// A comparison with a constant result has its two sides among its operands.
static GHashTable *shared_parts(Lemma lemma) {
    bool is_within = t_is_const(lemma.right) && lemma.left->count == 2;
    g_autoptr(GHashTable) left = set_of(is_within ? lemma.left->args[0] : lemma.left);
    GHashTable *right = set_of(is_within ? lemma.left->args[1] : lemma.right);
    GHashTableIter at;
    g_hash_table_iter_init(&at, right);
    for (void *node = NULL; g_hash_table_iter_next(&at, &node, NULL);)
        if (!g_hash_table_contains(left, node))
            g_hash_table_iter_remove(&at);
    return right;
}

// Visits the lemma level by level, and gives the last level. `shared` is NULL if every node counts.
static GPtrArray *frontier(Lemma lemma, unsigned depth, GHashTable *shared) {
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) level = g_ptr_array_new();
    GPtrArray *cuts = g_ptr_array_new();
    terms_append(level, lemma.left);
    terms_append(level, lemma.right);
    for (unsigned reached = 0; level->len; reached++) {
        GPtrArray *next = g_ptr_array_new();
        while (level->len) {
            Term node = g_ptr_array_steal_index(level, level->len - 1);
            if (!node->count || !g_hash_table_add(seen, (void *)node))
                continue;
            bool counts = !shared || g_hash_table_contains(shared, node);
            if (counts && reached == depth && node != lemma.left)
                terms_append(cuts, node);
            else
                for (unsigned i = 0; i < node->count; i++)
                    terms_append(counts && reached < depth ? next : level, node->args[i]);
        }
        g_ptr_array_unref(level);
        level = next;
    }
    return cuts;
}

// Most claims hold whatever the operands are. NULL where that is not worth a try.
static GPtrArray *top_operands(Lemma lemma) {
    GPtrArray *operands = g_ptr_array_new();
    for (unsigned i = 0; i < lemma.left->count; i++)
        if (!t_is_const(lemma.left->args[i]))
            terms_append(operands, lemma.left->args[i]);
    if (!t_is_const(lemma.right) && !g_ptr_array_find(operands, lemma.right, NULL))
        g_clear_pointer(&operands, g_ptr_array_unref);
    return operands;
}

// NULL if the lemma does not fold at all.
static GPtrArray *find_cuts(Lemma lemma) {
    g_autoptr(GHashTable) shared = NULL;
    g_autoptr(GPtrArray) operands = top_operands(lemma);
    if (operands && folds(lemma_generalised(lemma, operands)))
        return g_steal_pointer(&operands);
    for (const Reach *reach = REACHES; reach < REACHES + G_N_ELEMENTS(REACHES); reach++) {
        if (reach->counts_shared && !shared)
            shared = shared_parts(lemma);
        g_autoptr(GPtrArray) cuts =
            frontier(lemma, reach->depth, reach->counts_shared ? shared : NULL);
        if (!cuts->len && !reach->counts_shared)
            break;
        if (cuts->len && folds(lemma_generalised(lemma, cuts)))
            return g_steal_pointer(&cuts);
    }
    return folds(lemma) ? g_ptr_array_new() : NULL;
}

// Whether a part is worth a try of its own: a displacement brings the rules of the layout with it,
// and the others are costly to turn into gates.
static bool is_costly(Term node) {
    return (node->op >= OP_MUL && node->op <= OP_ASHR) || op_is_float(node->op) ||
           node->op == OP_FSUB || node->op == OP_READ || node->op == OP_APPLY ||
           (node->op == OP_VAR && variable_region(node));
}

static Term note_part(Term node, G_GNUC_UNUSED const Term *args, void *parts) {
    terms_append(parts, node);
    return node;
}

// Those that are left above the cuts, operands first.
static GPtrArray *parts_above(Lemma lemma, const GPtrArray *cuts) {
    g_autoptr(GHashTable) done = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < cuts->len; i++)
        term_map_set(done, term_at(cuts, i), term_at(cuts, i));
    GPtrArray *parts = g_ptr_array_new();
    term_rewrite(lemma.right, done, note_part, parts);
    term_rewrite(lemma.left, done, note_part, parts);
    return parts;
}

static void cut_parts(Lemma lemma, GPtrArray *cuts, bool is_thorough) {
    g_autoptr(GPtrArray) parts = parts_above(lemma, cuts);
    unsigned tries = is_thorough ? THOROUGH_TRIES : MAX_TRIES;
    for (guint i = parts->len; i-- > 0 && tries;) {
        Term part = term_at(parts, i);
        if (part == lemma.left || !(is_costly(part) || (is_thorough && part->count)))
            continue;
        tries--;
        terms_append(cuts, part);
        if (!folds(lemma_generalised(lemma, cuts)))
            g_ptr_array_set_size(cuts, (gint)cuts->len - 1);
    }
}

// What is stored seldom matters to the lemma of a load, but its addresses do.
static Lemma without_values(Lemma lemma) {
    g_autoptr(GPtrArray) cuts = g_ptr_array_new();
    g_autoptr(GPtrArray) memories = g_ptr_array_new();
    for (terms_append(memories, lemma.left->args[0]); memories->len;) {
        Term memory = g_ptr_array_steal_index(memories, memories->len - 1);
        for (unsigned i = 0; i < memory->count; i++)
            if (!memory->args[i]->width && cuts->len < MAX_TRIES)
                terms_append(memories, memory->args[i]);
        if (memory->op == OP_STORE && !g_ptr_array_find(cuts, memory->args[2], NULL))
            terms_append(cuts, memory->args[2]);
    }
    Lemma general = lemma_generalised(lemma, cuts);
    return folds(general) ? general : lemma;
}

Lemma lemma_narrowed(Lemma lemma, bool is_thorough, bool *is_folded) {
    if (lemma.left->op == OP_READ)
        lemma = without_values(lemma);
    g_autoptr(GPtrArray) cuts = find_cuts(lemma);
    if (!(*is_folded = cuts))
        return lemma;
    cut_parts(lemma, cuts, is_thorough);
    return lemma_generalised(lemma, cuts);
}

static bool passes_tests(Lemma lemma) {
    g_autoptr(GHashTable) done = g_hash_table_new(NULL, NULL);
    Term sides[] = {folded(lemma.left, done), folded(lemma.right, done)};
    g_autoptr(Tape) tape = tape_new(sides, 2);
    for (unsigned seed = 0; seed < TESTS; seed++) {
        g_autoptr(Inputs) inputs = inputs_new(SIMPLE_SEEDS + seed);
        tape_run(tape, inputs);
        if (tape_value(tape, sides[0]) != tape_value(tape, sides[1]))
            return false;
    }
    return true;
}

GArray *lemma_guesses(Lemma lemma) {
    GArray *guesses = g_array_new(false, false, sizeof(Lemma));
    g_autoptr(GHashTable) shared = shared_parts(lemma);
    for (unsigned depth = 0; depth <= DEEPEST_GUESS; depth = 2 * depth + 1) {
        g_autoptr(GPtrArray) cuts = frontier(lemma, depth, shared);
        Lemma general = lemma_generalised(lemma, cuts);
        g_array_append_vals(guesses, &general, cuts->len && passes_tests(general));
    }
    return guesses;
}
