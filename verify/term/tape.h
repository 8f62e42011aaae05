// Terms laid out in a line, to be evaluated on many inputs.
#pragma once

#include "verify/term/node.h"

typedef struct Tape {
    GPtrArray *nodes;   // operands first
    Bits *values;       // of each node, from the last run
    GHashTable *places; // a node to its index, plus one
    GArray *operands;   // the indexes of each node's operands, in turn
} Tape;

Tape *tape_new(const Term *roots, size_t count);
void tape_free(Tape *tape);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Tape, tape_free)

void tape_run(Tape *tape, const Inputs *inputs);
size_t tape_index(const Tape *tape, Term node);

static inline Bits tape_value(const Tape *tape, Term node) {
    return tape->values[tape_index(tape, node)];
}
