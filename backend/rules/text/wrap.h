#pragma once

#include "support/arena.h"

// `text`, with each line that is not in `old` cut to 80 columns, if `old` keeps to that.
const char *wrap_new_lines(Arena *arena, const char *old, const char *text);
