// Describes a long vector by the few of its lanes that matter.
#pragma once

#include "verify/trace/trace.h"

// As value_text, but a long vector whose lanes are nearly all alike is given by the others.
const char *lanes_input_text(Arena *arena, Value value);
// For a violation in a long vector, adds a row for each of the first lanes that differ, and gives
// the end of the reason. NULL for any other violation.
const char *lanes_describe(Arena *arena, const Violation *violation, GString *report);
