#include "verify/solver/picks.h"

#include "verify/term/journal.h"
#include "verify/term/tape.h"

static bool is_open(Term node) {
    return node->op == OP_CHOICE || (node->op == OP_READ && node->args[0]->op == OP_MEMORY_UNDEF);
}

static Term zero_if_open(Term node, const Term *args, G_GNUC_UNUSED void *context) {
    return is_open(node) ? t_like(node, 0) : term_rebuild(node, args);
}

// Adds to `done` what becomes of `a` and of each of its parts.
static Term instantiate(Term a, const Query *query, GHashTable *picks, GHashTable *done) {
    GHashTableIter at;
    if (picks)
        g_hash_table_iter_init(&at, picks);
    for (void *choice = NULL, *pick = NULL; picks && g_hash_table_iter_next(&at, &choice, &pick);)
        term_map_set(done, choice, pick);
    for (size_t i = 0; i < query->guess_count; i++) {
        Guess guess = query->guesses[i];
        if (guess.choice->op == OP_CHOICE && !(picks && term_map_get(picks, guess.choice)))
            term_map_set(done, guess.choice, term_rewrite(guess.value, done, zero_if_open, NULL));
    }
    return term_rewrite(a, done, zero_if_open, NULL);
}

// The values of the choices of `a`, of those that `done` has instantiated. Two reads of one memory
// may meet, so a pick for a read is a store to the memory.
static GHashTable *choice_values(Term a, GHashTable *done) {
    GHashTable *values = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) nodes = terms_in_order(&a, 1);
    for (guint i = 0; i < nodes->len; i++) {
        Term node = term_at(nodes, i), value = term_rewrite(node, done, zero_if_open, NULL);
        if (node->op == OP_CHOICE)
            term_map_set(values, node, value);
        else if (node->op == OP_MEMORY_UNDEF)
            term_map_set(values, node, t_memory_filled(t_const(node->owner, 8, 0)));
        else if (is_open(node))
            term_map_set(values, node->args[0],
                         t_store(term_map_get(values, node->args[0]),
                                 term_rewrite(node->args[1], done, zero_if_open, NULL), value));
    }
    return values;
}

Term picks_apply(Term a, const Query *query, GHashTable *picks) {
    if (!t_has_choice(a))
        return a;
    g_autoptr(GHashTable) done = g_hash_table_new(NULL, NULL);
    Journal *journal = journal_pause(a->owner);
    if (!journal)
        return instantiate(a, query, picks, done);
    // Any values are fair, so only the steps that put them in are recorded.
    instantiate(a, query, picks, done);
    g_autoptr(GHashTable) values = choice_values(a, done);
    journal_resume(a->owner, journal);
    return t_substitute(a, values);
}

Term solver_guessed(const Query *query, Term a) {
    return picks_apply(a, query, NULL);
}

// The terms without a choice that are combined with, or compared with, one that has.
static GPtrArray *find_neighbours(const GPtrArray *nodes) {
    GPtrArray *neighbours = g_ptr_array_new();
    for (guint i = 0; i < nodes->len; i++) {
        Term node = term_at(nodes, i);
        for (unsigned k = 0; t_has_choice(node) && !is_open(node) && k < node->count; k++)
            if (node->args[k]->width > 1 && !t_has_choice(node->args[k]) &&
                !t_is_const(node->args[k]))
                terms_append(neighbours, node->args[k]);
    }
    return neighbours;
}

// A choice often has to equal a value of the machine's. As a constant it would excuse one input,
// and as that value it excuses them all.
static Term generalise(const GPtrArray *neighbours, const Tape *known, Term value) {
    Term part = NULL;
    unsigned width = value->width;
    for (guint i = width > 1 ? neighbours->len : 0; i-- > 0;) {
        Term neighbour = term_at(neighbours, i);
        Bits bits = tape_value(known, neighbour);
        if (neighbour->width == width && bits == value->value)
            return neighbour;
        for (unsigned low = 0; !part && low + width <= neighbour->width; low += width)
            if (t_is(value, bits >> low))
                part = t_slice(neighbour, low, width);
    }
    return part ? part : value;
}

static Term make_concrete(Term node, const Term *args, void *context) {
    const Escape *escape = context;
    return is_open(node) ? t_like(node, t_evaluate(term_rebuild(node, args), escape->values))
                         : term_on_inputs(node, args, escape->inputs);
}

void picks_improve(GHashTable *picks, Term goal, Escape escape) {
    g_autoptr(GPtrArray) nodes = terms_in_order(&goal, 1);
    g_autoptr(GPtrArray) neighbours = find_neighbours(nodes);
    g_autoptr(Tape) known = tape_new((const Term *)neighbours->pdata, neighbours->len);
    tape_run(known, escape.inputs);
    g_autoptr(Tape) needed = tape_new(&escape.condition, 1);
    g_autoptr(GHashTable) values = g_hash_table_new(NULL, NULL);
    // A choice that plays no part on these inputs keeps its pick, which others may have needed.
    for (guint i = 0; i < nodes->len; i++) {
        Term node = term_at(nodes, i);
        if (is_open(node) && (node->op == OP_READ || g_hash_table_contains(needed->places, node)))
            term_map_set(
                picks, node,
                generalise(neighbours, known, term_rewrite(node, values, make_concrete, &escape)));
    }
}
