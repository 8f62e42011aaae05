#include "verify/ir/derivation.h"

#include <glib.h>
#include <llvm-c/Core.h>

enum { MAX_POINTER_STEPS = 256 };

static bool is_element_pointer(LLVMValueRef value) {
    return LLVMIsAGetElementPtrInst(value) ||
           (LLVMIsAConstantExpr(value) && LLVMGetConstOpcode(value) == LLVMGetElementPtr);
}

static bool derives_pointer(LLVMValueRef value) {
    return is_element_pointer(value) || LLVMIsAPHINode(value) || LLVMIsASelectInst(value);
}

Derivation derivation_of(LLVMValueRef pointer) {
    g_autoptr(GPtrArray) found = g_ptr_array_new();
    g_ptr_array_add(found, pointer);
    Derivation result = {.all_inbounds = true};
    for (guint i = 0; i < found->len; i++) {
        LLVMValueRef value = found->pdata[i];
        if (i > MAX_POINTER_STEPS || (result.base && !derives_pointer(value)))
            return (Derivation){.any_inbounds = true};
        if (!derives_pointer(value))
            result.base = value;
        if (is_element_pointer(value)) {
            result.any_inbounds |= LLVMIsInBounds(value);
            result.all_inbounds &= LLVMIsInBounds(value);
        }
        for (int k = 0; value != result.base && k < LLVMGetNumOperands(value); k++) {
            LLVMValueRef used = LLVMGetOperand(value, k);
            if (LLVMTypeOf(used) == LLVMTypeOf(value) && !g_ptr_array_find(found, used, NULL))
                g_ptr_array_add(found, used);
        }
    }
    return result;
}

bool pointer_may_be_copied(LLVMValueRef pointer) {
    g_autoptr(GPtrArray) found = g_ptr_array_new();
    g_ptr_array_add(found, pointer);
    for (guint i = 0; i < found->len; i++) {
        for (LLVMUseRef use = LLVMGetFirstUse(found->pdata[i]); use; use = LLVMGetNextUse(use)) {
            LLVMValueRef user = LLVMGetUser(use);
            bool only_accesses =
                LLVMIsALoadInst(user) || LLVMIsAICmpInst(user) || LLVMIsAMemIntrinsic(user) ||
                LLVMIsAReturnInst(user) ||
                (LLVMIsAStoreInst(user) && LLVMGetOperand(user, 0) != found->pdata[i]);
            if (i > MAX_POINTER_STEPS || (!only_accesses && !derives_pointer(user)))
                return true;
            if (!only_accesses && !g_ptr_array_find(found, user, NULL))
                g_ptr_array_add(found, user);
        }
    }
    return false;
}
