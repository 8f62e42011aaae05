// Trades a solver's counterexample for one that a person could set up: pointers into the heap,
// memory that stays as it is, and an object that lies where it was linked, or near there.
#include "support/clock.h"
#include "verify/validate/obligation.h"

static const double PREFERENCE_SECONDS = 0.5;
// Near enough for a branch to reach, and clear of the heap.
enum { NEAR_BYTES = 1 << 16 };

typedef struct Search {
    Obligation obligation;
    const GArray *violations;
    GPtrArray *preferences; // that `best` meets
    const Inputs *found;
    Inputs *best; // or NULL while that is `found`
} Search;

// Keeps all of `wishes`, if some inputs meet them too.
static bool prefer(Search *search, GPtrArray *wishes) {
    guint before = search->preferences->len;
    bool is_met = true;
    for (guint i = 0; i < wishes->len && is_met; i++)
        is_met = t_evaluate(wishes->pdata[i], search->best ? search->best : search->found);
    g_ptr_array_extend_and_steal(search->preferences, wishes);
    Inputs *inputs =
        is_met
            ? NULL
            : obligation_find(&search->obligation, search->violations, search->preferences).inputs;
    if (inputs) {
        inputs_free(search->best);
        search->best = inputs;
    } else if (!is_met) {
        g_ptr_array_set_size(search->preferences, (gint)before);
    }
    return is_met || inputs;
}

static GPtrArray *ordinary_memory(const Behaviour *source) {
    GPtrArray *wishes = g_ptr_array_new();
    g_ptr_array_add(
        wishes, (void *)t_not(t_var(source->setting.terms, INPUT_VOLATILE_CHANGES, 1, HINT_ZERO)));
    FOR_EACH (Access, access, source->accesses) {
        if (access->object)
            continue;
        Term in_heap = range_inside_fixed(access->address, access->length, INPUTS_HEAP_START,
                                          INPUTS_HEAP_BYTES);
        g_ptr_array_add(wishes, (void *)t_or(t_not(access->when), in_heap));
    }
    return wishes;
}

static GPtrArray *usual_sizes(Terms *terms) {
    GPtrArray *wishes = g_ptr_array_new();
    for (guint i = 0; i < terms_regions(terms)->len; i++) {
        const Region *region = terms_regions(terms)->pdata[i];
        Term growth = t_growth(terms, region);
        g_ptr_array_add(wishes, (void *)t_eq(growth, t_like(growth, region->usual_growth)));
    }
    return wishes;
}

// That each of `count` regions from `first` on moves by less than `bytes`.
static GPtrArray *small_moves(Terms *terms, guint first, guint count, uint32_t bytes) {
    GPtrArray *wishes = g_ptr_array_new();
    for (guint i = first; i < first + count; i++) {
        Term displacement = t_displacement(terms, terms_regions(terms)->pdata[i]);
        g_ptr_array_add(wishes, (void *)t_ult(displacement, t_like(displacement, bytes)));
    }
    return wishes;
}

Inputs *find_ordinary(const Obligation *obligation, const Inputs *found) {
    g_autoptr(GPtrArray) preferences = g_ptr_array_new();
    Search search = {*obligation, obligation_violations(obligation, CLAUSE_COUNT), preferences,
                     found, NULL};
    search.obligation.deadline = MIN(obligation->deadline, clock_seconds() + PREFERENCE_SECONDS);
    Terms *terms = obligation->source->setting.terms;
    guint count = terms_regions(terms)->len;
    prefer(&search, usual_sizes(terms));
    if (!prefer(&search, small_moves(terms, 0, count, 1)))
        for (guint i = 0; i < count; i++)
            if (!prefer(&search, small_moves(terms, i, 1, 1)))
                prefer(&search, small_moves(terms, i, 1, NEAR_BYTES));
    prefer(&search, ordinary_memory(obligation->source));
    return search.best;
}
