// Questions about a function, and changes to it, that the LLVM C API has no one call for.
#pragma once

#include "backend/llvm/api.h"

// In order. The caller frees the array.
GPtrArray *edit_instructions(LLVMValueRef function);
// The function's `ret`, if it has exactly one.
LLVMValueRef edit_only_return(LLVMValueRef function);
// The attribute `name` of the function, its result or a parameter; or NULL.
LLVMAttributeRef edit_attribute(LLVMValueRef function, LLVMAttributeIndex index, const char *name);
// Erases every instruction of `block`. What used them gets poison.
void edit_empty_block(LLVMBasicBlockRef block);

// Replaces `function` by one with the same name and body, and returns that. It gives `result`, has
// lost its unused parameters, and ends with a new parameter in place of each of `inputs`, which are
// instructions, and are erased.
LLVMValueRef edit_signature(LLVMValueRef function, LLVMTypeRef result, bool variadic,
                            LLVMValueRef const *inputs, unsigned input_count);
bool edit_has_effect(LLVMValueRef instruction);
// Erases the instructions that have no use and no effect.
void edit_drop_dead_code(LLVMValueRef function);
// Erases the declarations and variables that have no use.
void edit_drop_dead_globals(LLVMModuleRef module);
