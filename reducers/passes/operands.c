// Cuts single uses of a value.
#include "reducers/pass.h"

static bool has_other_uses(LLVMValueRef value) {
    return LLVMGetNextUse(LLVMGetFirstUse(value));
}

// A shared value becomes a parameter for one of its users.
void cut_operands(Draft *draft) {
    g_autoptr(GHashTable) shared = g_hash_table_new(NULL, NULL);
    for (unsigned i = 0; i < draft->instructions->len; i++) {
        LLVMValueRef value = draft->instructions->pdata[i];
        if (LLVMGetFirstUse(value) && has_other_uses(value) && !LLVMIsAAllocaInst(value) &&
            !LLVMGetFirstUse(function_of(value)) && draft_may_pass(draft, LLVMTypeOf(value)))
            g_hash_table_add(shared, value);
    }
    for (unsigned i = 0; i < draft->instructions->len; i++) {
        LLVMValueRef user = draft->instructions->pdata[i];
        for (int k = 0; k < LLVMGetNumOperands(user); k++) {
            LLVMValueRef operand = LLVMGetOperand(user, k);
            if (!g_hash_table_contains(shared, operand) || !draft_takes(draft))
                continue;
            g_autofree char *name = g_strconcat(llvm_name(operand), COPY_SUFFIX, NULL);
            LLVMSetOperand(user, k,
                           draft_input(draft, function_of(user), LLVMTypeOf(operand), name));
        }
    }
}

// An address within a global becomes a parameter, so that the global can go.
void cut_addresses(Draft *draft) {
    for (unsigned i = 0; i < draft->instructions->len; i++) {
        LLVMValueRef user = draft->instructions->pdata[i];
        for (int k = 0; k < LLVMGetNumOperands(user) && !LLVMIsAPHINode(user); k++) {
            LLVMValueRef operand = LLVMGetOperand(user, k);
            LLVMTypeRef type = LLVMTypeOf(operand);
            if ((LLVMIsAGlobalVariable(operand) || LLVMIsAConstantExpr(operand)) &&
                LLVMGetTypeKind(type) == LLVMPointerTypeKind &&
                !LLVMGetFirstUse(function_of(user)) && draft_takes(draft))
                LLVMSetOperand(user, k, draft_input(draft, function_of(user), type, "address"));
        }
    }
}

void zero_operands(Draft *draft) {
    for (unsigned i = 0; i < draft->instructions->len; i++) {
        LLVMValueRef user = draft->instructions->pdata[i];
        for (int k = 0; k < LLVMGetNumOperands(user); k++) {
            LLVMValueRef operand = LLVMGetOperand(user, k);
            LLVMTypeRef type = LLVMTypeOf(operand);
            if ((LLVMIsAArgument(operand) || LLVMIsAInstruction(operand)) && draft_zero(type) &&
                LLVMGetTypeKind(type) != LLVMPointerTypeKind && draft_takes(draft))
                LLVMSetOperand(user, k, draft_zero(type));
        }
    }
}
