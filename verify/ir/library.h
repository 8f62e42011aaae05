// Functions of the C library and the compiler's runtime that do one IR operation.
#pragma once

#include "verify/ir/arith.h"

typedef struct Routine {
    const char *name, *operation;
    unsigned operand_width, result_width;
} Routine;

// Searches a table that ends with a row without a name.
const Routine *routine_find(const Routine *table, const char *name);
// Any target's. `*found` is filled in.
bool library_find(const char *name, Routine *found);
