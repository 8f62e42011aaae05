#include "verify/solver/certify/cuts.h"

// How far below its top a lemma is kept. Where `counts_shared`, only the operations that both sides
// have count.
typedef struct Reach {
    unsigned depth;
    bool counts_shared;
} Reach;

static const Reach REACHES[] = {{1, false}, {2, false},  {3, false}, {0, true},  {1, true},
                                {4, false}, {2, true},   {6, false}, {4, true},  {9, false},
                                {8, true},  {14, false}, {16, true}, {24, false}};

static Term fold_node(Term node, const Term *args, G_GNUC_UNUSED void *context) {
    return node->count ? term_build(node, args) : node;
}

static bool folds(Lemma lemma) {
    g_autoptr(GHashTable) done = g_hash_table_new(NULL, NULL);
    return term_rewrite(lemma.left, done, fold_node, NULL) ==
           term_rewrite(lemma.right, done, fold_node, NULL);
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

static GPtrArray *operands_of(Term node) {
    GPtrArray *operands = g_ptr_array_new();
    for (unsigned i = 0; i < node->count; i++)
        if (node->args[i]->count)
            terms_append(operands, node->args[i]);
    return operands;
}

Lemma lemma_narrowed(Lemma lemma, bool *is_folded) {
    g_autoptr(GHashTable) shared = NULL;
    g_autoptr(GPtrArray) operands = operands_of(lemma.left);
    *is_folded = true;
    if (t_is_const(lemma.right) || g_ptr_array_find(operands, lemma.right, NULL)) {
        Lemma general = lemma_generalised(lemma, operands);
        if (folds(general))
            return general;
    }
    for (const Reach *reach = REACHES; reach < REACHES + G_N_ELEMENTS(REACHES); reach++) {
        if (reach->counts_shared && !shared)
            shared = shared_parts(lemma);
        g_autoptr(GPtrArray) cuts =
            frontier(lemma, reach->depth, reach->counts_shared ? shared : NULL);
        if (!cuts->len && !reach->counts_shared)
            break;
        Lemma general = cuts->len ? lemma_generalised(lemma, cuts) : lemma;
        if (cuts->len && folds(general))
            return general;
    }
    *is_folded = folds(lemma);
    return lemma;
}
