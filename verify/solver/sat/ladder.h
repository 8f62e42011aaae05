// Comparisons of one word with many constants. Each bound implies the next, so that the solver sees
// at once which ranges exclude each other, and needs no adder for any of them.
#pragma once

#include "verify/solver/sat/word.h"

typedef struct Ladder Ladder;

Ladder *ladder_new(Arena *arena, Word word);
// A ladder that says nothing but the order of its bounds.
Ladder *ladder_sketch(Arena *arena, Circuit *circuit, unsigned width);
// Whether the word lies from `first` to `last`, wrapping around if `last` is the lesser.
Wire ladder_within(Ladder *ladder, Bits first, Bits last);
