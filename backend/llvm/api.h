// Scoped ownership of what the LLVM C API returns.
#pragma once

#include <glib.h>
#include <llvm-c/Core.h>
#include <stdbool.h>

typedef char LLVMMessage;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LLVMMessage, LLVMDisposeMessage)
G_DEFINE_AUTO_CLEANUP_FREE_FUNC(LLVMBuilderRef, LLVMDisposeBuilder, NULL)
G_DEFINE_AUTO_CLEANUP_FREE_FUNC(LLVMContextRef, LLVMContextDispose, NULL)
G_DEFINE_AUTO_CLEANUP_FREE_FUNC(LLVMMemoryBufferRef, LLVMDisposeMemoryBuffer, NULL)
G_DEFINE_AUTO_CLEANUP_FREE_FUNC(LLVMModuleRef, LLVMDisposeModule, NULL)

// The value of a function's attribute, such as "target-cpu", or NULL.
static inline const char *llvm_function_attribute(LLVMValueRef function, const char *key) {
    LLVMAttributeRef attribute =
        LLVMGetStringAttributeAtIndex(function, LLVMAttributeFunctionIndex, key, strlen(key));
    unsigned length = 0;
    const char *value = attribute ? LLVMGetStringAttributeValue(attribute, &length) : NULL;
    return attribute && !length ? "" : value;
}

static inline const char *llvm_name(LLVMValueRef value) {
    size_t length = 0;
    return LLVMGetValueName2(value, &length);
}
