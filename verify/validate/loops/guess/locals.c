// An array whose address never leaves the function has no known place. Its stores show one.
#include "verify/validate/loops/guess/guess.h"

// The stores and copies at addresses that are not fixed.
static GPtrArray *find_stores(const GArray *backs, const State *head, unsigned slot) {
    GPtrArray *stores = g_ptr_array_new();
    FOR_EACH (State, back, backs) {
        g_autoptr(GPtrArray) changes = memory_changes(back->slots[slot], head->slots[slot]);
        for (guint i = 0; i < changes->len; i++) {
            Term change = term_at(changes, i);
            if ((change->op == OP_STORE || change->op == OP_COPY) &&
                !is_fixed_address(change->args[1]))
                terms_append(stores, change);
        }
    }
    return stores;
}

static bool is_free(const Pairing *pairing, const Object *local, uint32_t start) {
    const StackLayout *stack_layout = pairing->search->stack_layout;
    const GPtrArray *locals = pairing->search->check->function->locals;
    bool is_free = start >= stack_layout->layout.frame_floor &&
                   start <= stack_layout->layout.stack_pointer - local->size &&
                   start % local->alignment == local->skew;
    for (guint i = 0; i < locals->len; i++) {
        const Object *other = locals->pdata[i];
        uint32_t taken = stack_layout->placement->addresses[i];
        is_free &= !placement_is_known(stack_layout->placement, other) ||
                   (local->has_lifetime && other->has_lifetime) ||
                   (start - taken >= other->size && taken - start >= local->size);
    }
    return is_free;
}

// How many rows agree that the two stores are `distance` apart, with one more each for the value.
static unsigned count_agreement(const Samples *samples, Term made, Term meant, uint32_t *distance) {
    const Bits *addresses[] = {samples_column(samples, made->args[1]),
                               samples_column(samples, meant->args[1])};
    const Bits *values[] = {samples_column(samples, made->args[2]),
                            samples_column(samples, meant->args[2])};
    unsigned places = 0, same = 0;
    *distance = addresses[0][0] - addresses[1][0];
    for (unsigned row = 0; row < samples_rows(samples); row++) {
        places += (uint32_t)(addresses[0][row] - addresses[1][row]) == *distance;
        same += values[0][row] == values[1][row];
    }
    return 2 * places > samples_rows(samples) ? places + same : 0;
}

static bool place_array(const Pairing *pairing, const Object *local, const GPtrArray *made) {
    const CutPoint *cut_point = pairing->cut_point;
    g_autoptr(GPtrArray) meant = find_stores(cut_point->backs, &cut_point->head,
                                             local_slot(local) + LOCAL_MEMORY + PLANE_BITS),
                         terms = g_ptr_array_new();
    if (!meant->len)
        return false;
    for (guint i = 0; i < made->len + meant->len; i++) {
        Term store = i < made->len ? term_at(made, i) : term_at(meant, i - made->len);
        terms_append(terms, store->args[1]);
        terms_append(terms, store->args[2]);
    }
    g_autoptr(Arena) arena = arena_new();
    const Samples *samples = samples_new(arena, pairing, terms);
    uint32_t *address = &pairing->search->stack_layout->placement->addresses[local->index];
    uint32_t before = *address + pairing->search->stack_layout->layout.stack_floor - STACK_FLOOR;
    GHashTable *votes = arena_table(arena, NULL, NULL);
    unsigned most = 0;
    uint32_t best = 0;
    for (guint i = 0; i < made->len * meant->len; i++) {
        uint32_t distance = 0;
        unsigned count = count_agreement(samples, term_at(made, i / meant->len),
                                         term_at(meant, i % meant->len), &distance);
        if (!count || !is_free(pairing, local, before + distance))
            continue;
        count += GPOINTER_TO_UINT(g_hash_table_lookup(votes, GUINT_TO_POINTER(distance)));
        g_hash_table_insert(votes, GUINT_TO_POINTER(distance), GUINT_TO_POINTER(count));
        best = count > most ? before + distance : best;
        most = MAX(most, count);
    }
    *address = most ? best : *address;
    return most;
}

bool place_arrays(const Pairing *pairing, const Behaviour *source) {
    g_autoptr(GPtrArray) made = find_stores(pairing->backs, &pairing->head, TRACE_STACK);
    const GPtrArray *locals = source->setting.function->locals;
    bool is_new = false;
    for (guint i = 0; i < locals->len && made->len; i++)
        if (!source->spans[i].is_placed)
            is_new |= place_array(pairing, locals->pdata[i], made);
    return is_new;
}
