// Describes a long vector by the few of its lanes that matter.
#pragma once

#include "verify/trace/trace.h"

enum { MAX_SHORT_LANES = 8 };

// Gives a long vector whose lanes are nearly all alike by the others. NULL for any other value.
const char *lanes_sparse_text(Arena *arena, Value value);
// That, or else value_text.
const char *lanes_input_text(Arena *arena, Value value);
// For a violation in a long vector, adds a row for each of the first lanes that differ, and gives
// the end of the reason. NULL for any other violation.
const char *lanes_describe(Arena *arena, const Violation *violation, GString *report);
