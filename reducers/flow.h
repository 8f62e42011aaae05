// Questions about a function's control flow, and its repair after an edit.
#pragma once

#include "backend/llvm/api.h"

// Maps each block that closes a loop to the loop's header.
GHashTable *flow_latches(LLVMValueRef function);
// How many blocks can be reached, and cannot reach a way out of the function.
unsigned flow_count_endless(LLVMValueRef function);

// Replaces the block's terminator by a jump.
void flow_jump(LLVMBasicBlockRef from, LLVMBasicBlockRef to);
// After edges were removed: erases what cannot be reached, and brings the phis up to date.
void flow_repair(LLVMValueRef function);
