// Bourdoncle's weak topological order, which also serves for loops with several entries.
#include "verify/machine/flow.h"

enum { UNSEEN = 0, PLACED = G_MAXINT };

typedef struct Orderer {
    Flow *flow;
    const Edge *edges;
    unsigned *first_edge, *next_edge; // lists of edge numbers, counted from 1
    unsigned *depth, *stack;
    unsigned height, visits;
    unsigned unplaced; // the order fills from its end
} Orderer;

static void place(Orderer *o, unsigned node) {
    o->depth[node] = PLACED;
    o->flow->order[--o->unplaced] = node;
}

static unsigned visit(Orderer *o, unsigned node);

// Returns the least depth that can be reached from `node`.
static unsigned visit_successors(Orderer *o, unsigned node) {
    unsigned least = PLACED;
    for (unsigned edge = o->first_edge[node]; edge; edge = o->next_edge[edge]) {
        unsigned to = o->edges[edge - 1].to;
        unsigned reached = o->depth[to] == UNSEEN ? visit(o, to) : o->depth[to];
        least = MIN(least, reached);
    }
    return least;
}

static unsigned visit(Orderer *o, unsigned node) {
    unsigned depth = o->depth[node] = ++o->visits, height = o->height;
    o->stack[o->height++] = node;
    unsigned least = visit_successors(o, node);
    if (least < depth)
        return least;
    while (o->height > height)
        o->depth[o->stack[--o->height]] = UNSEEN;
    o->depth[node] = PLACED;
    if (least == depth) {
        unsigned end = o->unplaced;
        visit_successors(o, node);
        o->flow->loop_end[o->unplaced - 1] = end;
        o->flow->has_loops = true;
    }
    place(o, node);
    return PLACED;
}

const Flow *flow_new(Arena *arena, unsigned count, const GArray *edges) {
    g_autoptr(Arena) scratch = arena_new();
    Flow *flow = ARENA_NEW(arena, Flow, 1);
    *flow = (Flow){.count = count,
                   .order = ARENA_NEW(arena, unsigned, count),
                   .loop_end = ARENA_NEW(arena, unsigned, count)};
    Orderer o = {.flow = flow,
                 .edges = (const Edge *)(void *)edges->data,
                 .first_edge = ARENA_NEW(scratch, unsigned, count),
                 .next_edge = ARENA_NEW(scratch, unsigned, edges->len + 1),
                 .depth = ARENA_NEW(scratch, unsigned, count),
                 .stack = ARENA_NEW(scratch, unsigned, count),
                 .unplaced = count};
    for (unsigned edge = 1; edge <= edges->len; edge++) {
        unsigned from = o.edges[edge - 1].from;
        o.next_edge[edge] = o.first_edge[from];
        o.first_edge[from] = edge;
    }
    place(&o, count - 1);
    // What the entry does not reach is ordered too: an indirect jump may turn out to go there.
    for (unsigned node = 0; node < count; node++)
        if (o.depth[node] == UNSEEN)
            visit(&o, node);
    return flow;
}
