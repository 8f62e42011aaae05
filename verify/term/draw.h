// The values of inputs that nobody set. Seeds below SIMPLE_SEEDS draw only small numbers, which
// make counterexamples that are easy to read and loops that end soon.
#pragma once

#include "verify/term/inputs.h"

enum { SIMPLE_SEEDS = 8 };

// The caller cuts the result to the width.
Bits draw_value(uint64_t seed, InputKey key, unsigned width, Hint hint);
uint32_t draw_word(uint64_t seed, InputKey key);
