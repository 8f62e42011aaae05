// Removes global variables and declarations, and empties initialisers.
#include "reducers/pass.h"

static bool is_used(LLVMValueRef value) {
    for (LLVMUseRef use = LLVMGetFirstUse(value); use; use = LLVMGetNextUse(use)) {
        // A constant outlives its last use, and still counts as a user.
        LLVMValueRef user = LLVMGetUser(use);
        if (!LLVMIsAConstant(user) || LLVMIsAGlobalValue(user) || is_used(user))
            return true;
    }
    return false;
}

void drop_unused_globals(Draft *draft) {
    for (LLVMValueRef g = LLVMGetFirstGlobal(draft->module), next; g; g = next) {
        next = LLVMGetNextGlobal(g);
        if (!is_used(g) && draft_takes(draft))
            LLVMDeleteGlobal(g);
    }
    for (LLVMValueRef f = LLVMGetFirstFunction(draft->module), next; f; f = next) {
        next = LLVMGetNextFunction(f);
        if (LLVMIsDeclaration(f) && !is_used(f) && draft_takes(draft))
            LLVMDeleteFunction(f);
    }
}

void simplify_initialisers(Draft *draft) {
    for (LLVMValueRef g = LLVMGetFirstGlobal(draft->module); g; g = LLVMGetNextGlobal(g)) {
        LLVMValueRef value = LLVMGetInitializer(g);
        if (value && !LLVMIsNull(value) && draft_zero(LLVMTypeOf(value)) && draft_takes(draft))
            LLVMSetInitializer(g, draft_zero(LLVMTypeOf(value)));
    }
}
