// Orders the blocks so that each comes after its dominators and a loop's are together, and finds
// how deep in loops each is.
#include "backend/native/translate/translator.h"

typedef struct Site Site;
struct Site {
    LLVMBasicBlockRef source;
    LIST(Site *) successors, predecessors;
    unsigned order, visit, next_edge, depth;
    Site *dominator;
    Site *header; // of the innermost loop that holds it, apart from its own
    Site *merged; // leads to the header of the outermost loop that is known so far
    bool is_header;
};

typedef LIST(Site *) Sites;

static Site *site_of(Translator *t, LLVMBasicBlockRef source) {
    Site *site = g_hash_table_lookup(t->blocks, source);
    if (!site) {
        site = arena_copy(t->d->arena, &(Site){.source = source}, sizeof(Site));
        g_hash_table_insert(t->blocks, source, site);
    }
    return site;
}

static void link_sites(Translator *t, Site *site) {
    LLVMValueRef last = LLVMGetBasicBlockTerminator(site->source);
    for (unsigned i = LLVMGetNumSuccessors(last); i-- > 0;) {
        Site *next = site_of(t, LLVMGetSuccessor(last, i));
        LIST_ADD(t->d->arena, site->successors, next);
        LIST_ADD(t->d->arena, next->predecessors, site);
    }
}

// In reverse postorder. Edges that leave a loop are followed first, so that they are laid out last.
static Sites search(Translator *t, Site *entry, unsigned visit) {
    Sites stack = {0}, finished = {0};
    LIST_ADD(t->d->arena, stack, entry);
    while (stack.count) {
        Site *site = stack.items[stack.count - 1];
        if (site->visit != visit && visit == 1)
            link_sites(t, site);
        site->next_edge = site->visit == visit ? site->next_edge : 0;
        site->visit = visit;
        unsigned count = site->successors.count, edge = site->next_edge++;
        if (edge == 2 * count) {
            LIST_ADD(t->d->arena, finished, stack.items[--stack.count]);
            continue;
        }
        Site *next = site->successors.items[edge % count];
        if (next->visit != visit && (edge >= count || next->depth < site->depth))
            LIST_ADD(t->d->arena, stack, next);
    }
    Sites ordered = {0};
    while (finished.count) {
        finished.items[finished.count - 1]->order = ordered.count;
        LIST_ADD(t->d->arena, ordered, finished.items[--finished.count]);
    }
    return ordered;
}

static Site *common_dominator(Site *a, Site *b) {
    while (a != b) {
        if (a->order > b->order)
            a = a->dominator;
        else
            b = b->dominator;
    }
    return a;
}

static int latest_first(const void *a, const void *b) {
    return (int)(*(Site *const *)b)->order - (int)(*(Site *const *)a)->order;
}

static void find_dominators(Sites sites) {
    // In this order each step starts near where the last one ended.
    for (unsigned i = 1; i < sites.count; i++)
        qsort(sites.items[i]->predecessors.items, sites.items[i]->predecessors.count,
              sizeof(Site *), latest_first);
    for (bool changed = true; changed;) {
        changed = false;
        for (unsigned i = 1; i < sites.count; i++) {
            Site *site = sites.items[i], *found = NULL;
            LIST_EACH (from, site->predecessors)
                if ((*from)->dominator)
                    found = found ? common_dominator(found, *from) : *from;
            changed |= found != site->dominator;
            site->dominator = found;
        }
    }
}

static Site *outermost(Site *site) {
    while (site->merged) {
        site->merged = site->merged->merged ? site->merged->merged : site->merged;
        site = site->merged;
    }
    return site;
}

// Depths only guide choices, so a loop with two entries may get a rough answer.
static void find_loop(Arena *arena, Site *header, Sites *pending) {
    LIST_EACH (from, header->predecessors)
        if ((*from)->order >= header->order)
            LIST_ADD(arena, *pending, *from);
    header->is_header = pending->count;
    while (pending->count) {
        Site *site = outermost(pending->items[--pending->count]);
        if (site->order <= header->order)
            continue;
        site->header = site->merged = header;
        LIST_EACH (from, site->predecessors)
            LIST_ADD(arena, *pending, *from);
    }
}

GPtrArray *translate_layout(Translator *t) {
    Site *entry = site_of(t, LLVMGetEntryBasicBlock(t->d->function));
    Sites sites = search(t, entry, 1), pending = {0};
    entry->dominator = entry;
    find_dominators(sites);
    for (unsigned i = sites.count; i-- > 0;)
        find_loop(t->d->arena, sites.items[i], &pending);
    LIST_EACH (site, sites)
        (*site)->depth = ((*site)->header ? (*site)->header->depth : 0) + (*site)->is_header;

    sites = search(t, entry, 2);
    GPtrArray *order = arena_pointers(t->d->arena);
    LIST_EACH (site, sites) {
        Block *block = dag_new_block(t->d);
        g_hash_table_insert(t->blocks, (*site)->source, block);
        g_ptr_array_add(order, (*site)->source);
        Block *above = block_of(t, (*site)->dominator->source);
        block->depth = (*site)->depth;
        while (above && above->depth >= block->depth)
            above = above->outside;
        block->outside = above;
    }
    return order;
}
