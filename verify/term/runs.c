#include "verify/term/runs.h"

typedef struct Write {
    Term store;
    const struct Write *earlier;
} Write;

// Stores that were each made on the one before, so their ids rise.
typedef struct Run {
    Term base, last;
    const Region *region;
    Bits least, most;
    GHashTable *writes; // an address to its latest Write
} Run;

static Run *run_of(Term store) {
    return g_hash_table_lookup(store->owner->runs, store);
}

void run_extend(Term store) {
    const Region *region = symbolic_region(store->args[1]);
    Term place = t_unmoved(store->args[1], region);
    if (!t_is_const(place) || run_of(store))
        return;
    Arena *arena = store->owner->arena;
    Run *run = run_of(store->args[0]);
    if (!run || run->last != store->args[0] || run->region != region) {
        run = ARENA_NEW(arena, Run, 1);
        *run = (Run){store->args[0], .region = region, .least = UINT32_MAX,
                     .writes = arena_table(arena, NULL, NULL)};
    }
    run->last = store;
    g_hash_table_insert(store->owner->runs, (gpointer)store, run);
    for (unsigned i = 0; i < store->args[2]->width / 8U; i++) {
        uint32_t address = (uint32_t)place->value + i;
        Write write = {store, g_hash_table_lookup(run->writes, GUINT_TO_POINTER(address))};
        g_hash_table_insert(run->writes, GUINT_TO_POINTER(address),
                            arena_copy(arena, &write, sizeof write));
        run->least = MIN(run->least, address);
        run->most = MAX(run->most, address);
    }
}

bool run_region(Term store, const Region **region) {
    const Run *run = run_of(store);
    *region = run ? run->region : NULL;
    return run;
}

Term run_base(Term store) {
    return run_of(store)->base;
}

bool run_touches(Term store, Bits least, Bits most) {
    const Run *run = run_of(store);
    return least <= run->most && run->least <= most;
}

Term run_writer(Term store, uint32_t address) {
    const Write *write = g_hash_table_lookup(run_of(store)->writes, GUINT_TO_POINTER(address));
    while (write && write->store->id > store->id)
        write = write->earlier;
    return write ? write->store : NULL;
}
