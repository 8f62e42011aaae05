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

// An intrinsic with two results, and the C function of the same name. That stores them through
// pointers, but for one that it returns.
typedef struct PairRoutine {
    const char *name, *operations[2];
    bool returns_first;
} PairRoutine;

// NULL if there is none. `*width` is that of the C function's operand.
const PairRoutine *pair_routine_find(const char *name, unsigned *width);
