// What a pointer is computed from, as far as the IR's text shows.
#pragma once

#include <glib.h>
#include <llvm-c/Types.h>
#include <stdbool.h>

typedef struct Derivation {
    LLVMValueRef base;               // the one value that it is derived from, or NULL
    bool any_inbounds, all_inbounds; // of the getelementptrs on the way
} Derivation;

Derivation derivation_of(LLVMValueRef pointer);
// All that it may be derived from; none if the way back is too long.
GPtrArray *pointer_bases(LLVMValueRef pointer);
// Whether `pointer`, or one derived from it, has a use that could hand it on.
bool pointer_may_be_copied(LLVMValueRef pointer);
// Whether `base` is an argument or a call's result that is marked noalias.
bool pointer_is_noalias(LLVMValueRef base);
// Whether the callee may come by a pointer that is derived from `base`.
bool callee_may_know(LLVMValueRef call, LLVMValueRef base);
