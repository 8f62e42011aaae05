// Feedback from a backend that has no instrumentation: what went into it, and what came out.
#pragma once

#include "fuzz/feedback/traits.h"

#include <stdbool.h>

// A feature is a number below FEATURE_SPACE, the size of AFL++'s map. Each modelled opcode has a
// number of its own below OPCODE_SPACE. Opcode pairs, and IR operations by type, share the rest.
enum { FEATURE_SPACE = 1 << 16, OPCODE_SPACE = 1 << 13 };

typedef struct Coverage {
    GPtrArray *opcodes;       // the modelled ones, by number
    GHashTable *numbers;      // of those
    bool seen[FEATURE_SPACE]; // whether any function had each feature
} Coverage;

Coverage *coverage_new(const char *target);
void coverage_free(Coverage *coverage);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Coverage, coverage_free)

// The features of a function, each once, as an array of unsigned. `opcodes` are its instructions in
// order, as unit_opcodes gives them; NULL if it did not compile.
GArray *coverage_features(const Coverage *coverage, const GArray *traits, const GPtrArray *opcodes);
// Marks them as seen. True if one is new.
bool coverage_add(Coverage *coverage, const GArray *features);
