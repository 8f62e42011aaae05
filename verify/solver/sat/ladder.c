#include "verify/solver/sat/ladder.h"

typedef struct Rung {
    Bits bound;
    Wire is_below;
} Rung;

struct Ladder {
    Word word;
    GArray *rungs; // the lowest first
    bool is_sketch;
};

Ladder *ladder_new(Arena *arena, Word word) {
    return arena_copy(arena, &(Ladder){word, .rungs = arena_array(arena, sizeof(Rung))},
                      sizeof(Ladder));
}

Ladder *ladder_sketch(Arena *arena, Circuit *circuit, unsigned width) {
    Ladder *ladder = ladder_new(arena, word_constant(circuit, width, 0));
    ladder->is_sketch = true;
    return ladder;
}

// From the top down, so that bounds near each other share most of their gates.
static Wire compared(const Word *word, Bits bound) {
    Circuit *circuit = word->circuit;
    Wire less = WIRE_FALSE, equal = WIRE_TRUE;
    for (unsigned i = MIN(word->width, MAX_WIDTH); i-- > bits_trailing_zeros(bound);) {
        bool is_set = bound >> i & 1;
        if (is_set)
            less = wire_or(circuit, less, wire_and(circuit, equal, wire_not(word->bits[i])));
        equal = wire_and(circuit, equal, word->bits[i] ^ !is_set);
    }
    return less;
}

static Wire is_below(Ladder *ladder, Bits bound) {
    const Rung *rungs = (const Rung *)(void *)ladder->rungs->data;
    guint place = 0, count = ladder->rungs->len;
    while (place < count && rungs[place].bound < bound)
        place++;
    if (place < count && rungs[place].bound == bound)
        return rungs[place].is_below;
    Rung rung = {bound, ladder->is_sketch && bound ? wire_input(ladder->word.circuit, false, 0)
                                                   : compared(&ladder->word, bound)};
    if (place)
        circuit_imply(ladder->word.circuit, rungs[place - 1].is_below, rung.is_below);
    if (place < count)
        circuit_imply(ladder->word.circuit, rung.is_below, rungs[place].is_below);
    g_array_insert_val(ladder->rungs, place, rung);
    return rung.is_below;
}

Wire ladder_within(Ladder *ladder, Bits first, Bits last) {
    Wire has_started = wire_not(is_below(ladder, first));
    if (last == bits_mask(ladder->word.width))
        return has_started;
    return (first <= last ? wire_and : wire_or)(ladder->word.circuit, has_started,
                                                is_below(ladder, last + 1));
}
