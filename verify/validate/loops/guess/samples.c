// Runs the first rounds of a loop on both sides, on numbers. A run is a solver's model of the
// loop's entry, with all that the entry does not turn on drawn again. It goes round whether or not
// the loop would, so the rounds that are not real are only a hint.
#include "verify/solver/near.h"
#include "verify/validate/loops/guess/guess.h"

enum { DRAWN_RUNS = 24, ROUNDS = 5, FIRST_SEED = 100 };

GHashTable *values_after_round(const CutPoint *cut_point) {
    GHashTable *values = NULL;
    FOR_EACH (State, back, cut_point->backs) {
        GHashTable *own = source_values(cut_point, back, true);
        GHashTableIter at;
        if (values)
            g_hash_table_iter_init(&at, values);
        for (void *key = NULL, *other = NULL; values && g_hash_table_iter_next(&at, &key, &other);)
            if (term_map_get(own, key))
                term_map_set(own, key, t_ite(back->when, term_map_get(own, key), other));
        g_clear_pointer(&values, g_hash_table_unref);
        values = own;
    }
    return values ? values : g_hash_table_new(NULL, NULL);
}

// A variable, with its first value and its next.
typedef struct Recurrence {
    Term variable, first, next;
} Recurrence;

static GArray *find_recurrences(const Pairing *pairing, GHashTable *memories) {
    const CutPoint *cut_point = pairing->cut_point;
    GArray *all = g_array_new(false, false, sizeof(Recurrence));
    g_autoptr(GHashTable) first = source_values(cut_point, &cut_point->entry, false),
                          next = values_after_round(cut_point);
    GHashTableIter at;
    g_hash_table_iter_init(&at, first);
    for (void *key = NULL, *value = NULL; g_hash_table_iter_next(&at, &key, &value);) {
        Term later = term_map_get(next, key);
        if (t_width(key))
            g_array_append_val(all, ((Recurrence){key, value, later ? later : key}));
        else if (cut_point->guess->lead)
            // What was loaded before the loop must be found in the memory that its rounds see.
            term_map_set(memories, key, value);
    }
    FOR_EACH (Cell, cell, pairing->cells) {
        Term base = cell->base ? cell->base : t_like(cell->entry, 0);
        g_array_append_val(
            all, ((Recurrence){cell->variable, t_sub(cell->entry, base), t_sub(cell->next, base)}));
    }
    return all;
}

// What must hold for the loop to be entered, with no undefined behaviour just before it.
static GPtrArray *entry_conditions(const Pairing *pairing) {
    enum { MOST_UNDEFINED = 256 };
    const CutPoint *cut_point = pairing->cut_point;
    GPtrArray *conditions = g_ptr_array_new();
    terms_append(conditions, without_choices(pairing->entry.when));
    terms_append(conditions, without_choices(cut_point->entry.when));
    for (guint i = 0; i < pairing->assumed_on_entry; i++)
        terms_append(conditions, without_choices(term_at(pairing->assumed, i)));
    const GArray *undefined = pairing->questions->source->undefined;
    for (unsigned i =
             cut_point->undefined_before - MIN(cut_point->undefined_before, MOST_UNDEFINED);
         i < cut_point->undefined_before; i++)
        terms_append(conditions,
                     t_not(without_choices(g_array_index(undefined, Condition, i).when)));
    return conditions;
}

typedef struct Runner {
    Samples *samples;
    GArray *recurrences;
    Tape *first, *round;
    GPtrArray *wanted, *columns; // the terms on the round's tape, and their values
    Term goes_round;
} Runner;

static void run(const Runner *runner, unsigned number, Inputs *inputs, unsigned sure_rounds) {
    Samples *samples = runner->samples;
    tape_run(runner->first, inputs);
    FOR_EACH (Recurrence, one, runner->recurrences)
        inputs_set_key(inputs, (InputKey)one->variable->value,
                       tape_value(runner->first, one->first));
    bool is_real = true;
    for (unsigned row = number * samples->rounds; row < (number + 1) * samples->rounds; row++) {
        tape_run(runner->round, inputs);
        samples->is_real[row] = is_real;
        samples->is_sure[row] = is_real && row < number * samples->rounds + sure_rounds;
        for (guint i = 0; i < runner->wanted->len; i++)
            ((Bits *)runner->columns->pdata[i])[row] =
                tape_value(runner->round, term_at(runner->wanted, i));
        is_real &= tape_value(runner->round, runner->goes_round);
        FOR_EACH (Recurrence, one, runner->recurrences)
            inputs_set_key(inputs, (InputKey)one->variable->value,
                           tape_value(runner->round, one->next));
    }
}

static void add_column(Runner *runner, Term term, GHashTable *memories) {
    Samples *samples = runner->samples;
    if (samples_column(samples, term))
        return;
    Bits *column = ARENA_NEW(samples->arena, Bits, samples_rows(samples));
    g_hash_table_insert(samples->columns, (void *)term, column);
    g_ptr_array_add(runner->columns, column);
    terms_append(runner->wanted, without_choices(memories ? term_replace(term, memories) : term));
}

Samples *samples_new(Arena *arena, const Pairing *pairing, const GPtrArray *terms) {
    const CutPoint *cut_point = pairing->cut_point;
    const GPtrArray *models = pairing->models;
    Samples *samples = ARENA_NEW(arena, Samples, 1);
    // A model says nothing of the loops inside in a later round.
    *samples = (Samples){.runs = models->len + DRAWN_RUNS,
                         .rounds = cut_point->end > cut_point->index + 1 ? 2 : ROUNDS,
                         .columns = arena_table(arena, NULL, NULL),
                         .arena = arena};
    samples->is_real = ARENA_NEW(arena, bool, samples_rows(samples));
    samples->is_sure = ARENA_NEW(arena, bool, samples_rows(samples));

    g_autoptr(GHashTable) table = g_hash_table_new(NULL, NULL);
    g_autoptr(GArray) recurrences = find_recurrences(pairing, table);
    GHashTable *memories = g_hash_table_size(table) ? table : NULL;
    Runner runner = {samples, recurrences, .wanted = arena_pointers(arena),
                     .columns = arena_pointers(arena)};
    for (guint i = 0; i < terms->len; i++)
        add_column(&runner, term_at(terms, i), memories);
    FOR_EACH (Cell, cell, pairing->cells)
        add_column(&runner, cell_trial_value(cell), NULL);
    Terms *owner = pairing->search->terms;
    runner.goes_round = without_choices(
        t_and(states_when(owner, pairing->backs), states_when(owner, cut_point->backs)));
    for (guint i = 0; cut_point->end > cut_point->index + 1 && i < pairing->assumed->len; i++)
        runner.goes_round = t_and(runner.goes_round, term_at(pairing->assumed, i));

    g_autoptr(GPtrArray) firsts = g_ptr_array_new(),
                         nexts = g_ptr_array_copy(runner.wanted, NULL, NULL);
    terms_append(nexts, runner.goes_round);
    FOR_EACH (Recurrence, one, recurrences) {
        terms_append(firsts, one->first = without_choices(one->first));
        one->next = without_choices(memories ? term_replace(one->next, memories) : one->next);
        terms_append(nexts, one->next);
    }
    g_autoptr(Tape) first = runner.first = tape_new((const Term *)firsts->pdata, firsts->len);
    g_autoptr(Tape) round = runner.round = tape_new((const Term *)nexts->pdata, nexts->len);

    g_autoptr(GPtrArray) conditions = entry_conditions(pairing);
    g_autoptr(Near) near = near_new(conditions);
    for (unsigned i = 0; i < samples->runs; i++) {
        const Inputs *model =
            models->pdata[i < models->len ? i : (i - models->len) * models->len / DRAWN_RUNS];
        g_autoptr(Inputs) inputs =
            i < models->len ? inputs_copy(model) : inputs_new(FIRST_SEED + i);
        if (i >= models->len) {
            spread_pointers(round->nodes, inputs, FIRST_SEED + i);
            near_repair(near, model, inputs);
        }
        // The first model is of the entry alone, and may be undefined.
        run(&runner, i, inputs, i && i < models->len ? 2 : 0);
    }
    return samples;
}

const Bits *samples_column(const Samples *samples, Term term) {
    return g_hash_table_lookup(samples->columns, term);
}
