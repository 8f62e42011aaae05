// Whether two objects of one module hold the same function: its code with its relocations, and all
// the data that it can reach. When in doubt they do not, which only costs a check.
#pragma once

#include "support/arena.h"

#include <llvm-c/Types.h>

typedef struct ObjectDiff ObjectDiff;

// It lives in `arena`, and borrows the rest.
ObjectDiff *object_diff_new(Arena *arena, LLVMModuleRef module, const char *target, GBytes *one,
                            GBytes *other);
// A NULL `function` asks about the whole objects.
bool object_diff_is_identical(const ObjectDiff *diff, LLVMValueRef function);
