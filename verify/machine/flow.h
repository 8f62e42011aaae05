// Orders a control-flow graph so that one pass over it, repeating each loop, follows every edge.
#pragma once

#include "support/arena.h"

typedef struct Edge {
    unsigned from, to;
} Edge;

typedef struct Flow {
    unsigned count;
    // Every node. A loop is a run of it, its head first; edges go forward but for those to a head.
    unsigned *order;
    // For a position that holds a loop's head, the position after the loop; else 0.
    unsigned *loop_end;
    // For a head that a loop inside has too, the position after that loop; else 0. May be NULL.
    unsigned *inner_end;
    bool has_loops;
} Flow;

// Node 0 is the entry, and the last node, which stands for leaving, comes last.
const Flow *flow_new(Arena *arena, unsigned count, const GArray *edges);
