// Comparisons of one word with many constants. Each bound implies the next, so that the solver sees
// at once which ranges exclude each other, and needs no adder for any of them.
#pragma once

#include "verify/solver/sat/word.h"

typedef struct OrderEncoding OrderEncoding;

OrderEncoding *order_encoding_new(Arena *arena, Word word);
// One that says nothing but the order of its bounds.
OrderEncoding *order_encoding_sketch(Arena *arena, Circuit *circuit, unsigned width);
// Whether the word lies from `first` to `last`, wrapping around if `last` is the lesser.
Wire order_encoding_within(OrderEncoding *order, Bits first, Bits last);
