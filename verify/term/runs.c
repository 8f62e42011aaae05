#include "verify/term/runs.h"

typedef struct Write {
    Term store;
    const struct Write *earlier;
} Write;

// Stores that were each made on the one before, so their ids rise.
typedef struct Run {
    Term base, last;
    Bits least, most;
    GHashTable *writes; // an address to its latest Write
} Run;

static Run *run_of(Term store) {
    return g_hash_table_lookup(store->owner->runs, store);
}

void run_extend(Term store) {
    if (run_of(store))
        return;
    Arena *arena = store->owner->arena;
    Run *run = run_of(store->args[0]);
    if (!run || run->last != store->args[0]) {
        run = ARENA_NEW(arena, Run, 1);
        *run = (Run){store->args[0], .least = UINT32_MAX, .writes = arena_table(arena, NULL, NULL)};
    }
    run->last = store;
    g_hash_table_insert(store->owner->runs, (gpointer)store, run);
    for (unsigned i = 0; i < store->args[2]->width / 8U; i++) {
        uint32_t address = (uint32_t)store->args[1]->value + i;
        Write write = {store, g_hash_table_lookup(run->writes, GUINT_TO_POINTER(address))};
        g_hash_table_insert(run->writes, GUINT_TO_POINTER(address),
                            arena_copy(arena, &write, sizeof write));
        run->least = MIN(run->least, address);
        run->most = MAX(run->most, address);
    }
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
