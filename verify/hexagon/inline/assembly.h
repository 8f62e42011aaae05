// Inline assembly as a part of the IR.
#pragma once

#include "verify/hexagon/inline/constraints.h"

// Marked assembly is opaque. Any other is run on the model if it is a straight line of modelled
// instructions that keep to their constraints.
void assembly_decode(Function *function, Node *node);
// Whether a run on the model misses something that the function's assembly is for: a side effect,
// or the order of the accesses around a clobber of memory.
bool assembly_needs_marks(Program *program, LLVMValueRef function);
