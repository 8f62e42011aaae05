// Removes parameters, and the arguments of calls.
#include "reducers/pass.h"

void drop_parameters(Draft *draft) {
    // The sweep that follows drops those that are no longer marked as unused from the start.
    for (LLVMValueRef f = LLVMGetFirstFunction(draft->module); f; f = LLVMGetNextFunction(f))
        for (LLVMValueRef p = LLVMGetFirstParam(f); p; p = LLVMGetNextParam(p))
            if (!LLVMIsDeclaration(f) && !LLVMGetFirstUse(f) && !LLVMGetFirstUse(p) &&
                draft_takes(draft))
                g_hash_table_remove(draft->unused, llvm_name(p));
}

static void copy_attributes(LLVMValueRef from, unsigned from_index, LLVMValueRef call,
                            unsigned index) {
    unsigned count = LLVMGetCallSiteAttributeCount(from, from_index);
    g_autofree LLVMAttributeRef *attributes = g_new(LLVMAttributeRef, count);
    LLVMGetCallSiteAttributes(from, from_index, attributes);
    for (unsigned i = 0; i < count; i++) {
        LLVMAddCallSiteAttribute(call, index, attributes[i]);
        LLVMAddAttributeAtIndex(LLVMGetCalledValue(call), index, attributes[i]);
    }
}

// The call gets a callee of its own, with the parameters at the positions `kept`.
static void rebuild_call(Draft *draft, LLVMValueRef old, const GArray *kept) {
    g_autoptr(GPtrArray) arguments = g_ptr_array_new();
    g_autoptr(GPtrArray) types = g_ptr_array_new();
    for (unsigned i = 0; i < kept->len; i++) {
        g_ptr_array_add(arguments, LLVMGetOperand(old, g_array_index(kept, unsigned, i)));
        g_ptr_array_add(types, LLVMTypeOf(arguments->pdata[i]));
    }
    LLVMTypeRef type =
        LLVMFunctionType(LLVMTypeOf(old), (LLVMTypeRef *)types->pdata, kept->len, false);
    g_autofree char *name = g_strdup(llvm_name(old));
    set_name(old, "");
    LLVMPositionBuilderBefore(draft->builder, old);
    LLVMValueRef call =
        LLVMBuildCall2(draft->builder, type, LLVMAddFunction(draft->module, "callee", type),
                       (LLVMValueRef *)arguments->pdata, kept->len, name);
    LLVMSetTailCall(call, LLVMIsTailCall(old));
    copy_attributes(old, LLVMAttributeReturnIndex, call, LLVMAttributeReturnIndex);
    for (unsigned i = 0; i < kept->len; i++)
        copy_attributes(old, g_array_index(kept, unsigned, i) + 1, call, i + 1);
    draft_replace(old, call);
}

void drop_call_arguments(Draft *draft) {
    for (unsigned i = 0; i < draft->instructions->len; i++) {
        LLVMValueRef call = LLVMIsACallInst(draft->instructions->pdata[i]);
        if (!call || LLVMIsAIntrinsicInst(call) || LLVMIsAInlineAsm(LLVMGetCalledValue(call)))
            continue;
        g_autoptr(GArray) kept = g_array_new(false, false, sizeof(unsigned));
        for (unsigned k = 0; k < LLVMGetNumArgOperands(call); k++)
            if (!draft_takes(draft))
                g_array_append_val(kept, k);
        if (kept->len < LLVMGetNumArgOperands(call))
            rebuild_call(draft, call, kept);
    }
}
