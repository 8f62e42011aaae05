// The memory whose accesses a clobber of memory keeps in order.
#pragma once

#include "verify/ir/program.h"

// Whether it is any pointer but an alloca whose address goes nowhere.
bool pointer_is_shared(Arena *arena, Program *program, LLVMValueRef pointer);
// Whether the instruction may. Those of a callee or of assembly do not count.
bool accesses_shared_memory(Arena *arena, Program *program, LLVMValueRef value);
