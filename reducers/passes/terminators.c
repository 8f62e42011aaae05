// Makes invokes and indirect branches plainer.
#include "reducers/flow.h"
#include "reducers/pass.h"

static void copy_attributes(LLVMValueRef from, LLVMValueRef to, LLVMAttributeIndex index) {
    unsigned count = LLVMGetCallSiteAttributeCount(from, index);
    g_autofree LLVMAttributeRef *attributes = g_new(LLVMAttributeRef, count);
    LLVMGetCallSiteAttributes(from, index, attributes);
    for (unsigned i = 0; i < count; i++)
        LLVMAddCallSiteAttribute(to, index, attributes[i]);
}

static void call_instead(Draft *draft, LLVMValueRef invoke) {
    unsigned count = LLVMGetNumArgOperands(invoke);
    g_autoptr(GPtrArray) arguments = g_ptr_array_new();
    for (unsigned i = 0; i < count; i++)
        g_ptr_array_add(arguments, LLVMGetOperand(invoke, i));
    g_autofree char *name = g_strdup(llvm_name(invoke));
    set_name(invoke, "");
    LLVMPositionBuilderBefore(draft->builder, invoke);
    LLVMValueRef call =
        LLVMBuildCall2(draft->builder, LLVMGetCalledFunctionType(invoke),
                       LLVMGetCalledValue(invoke), (LLVMValueRef *)arguments->pdata, count, name);
    LLVMSetInstructionCallConv(call, LLVMGetInstructionCallConv(invoke));
    copy_attributes(invoke, call, LLVMAttributeFunctionIndex);
    for (unsigned index = LLVMAttributeReturnIndex; index <= count; index++)
        copy_attributes(invoke, call, index);
    LLVMBuildBr(draft->builder, LLVMGetNormalDest(invoke));
    draft_replace(invoke, call);
}

static bool has_landing_pad(LLVMValueRef function) {
    for (LLVMBasicBlockRef b = LLVMGetFirstBasicBlock(function); b; b = LLVMGetNextBasicBlock(b))
        for (LLVMValueRef i = LLVMGetFirstInstruction(b); i; i = LLVMGetNextInstruction(i))
            if (LLVMIsALandingPadInst(i))
                return true;
    return false;
}

// The personality goes with the last landing pad.
void call_for_invokes(Draft *draft) {
    for (unsigned i = 0; i < draft->instructions->len; i++)
        if (LLVMIsAInvokeInst(draft->instructions->pdata[i]) && draft_takes(draft))
            call_instead(draft, draft->instructions->pdata[i]);
    for (LLVMValueRef f = LLVMGetFirstFunction(draft->module); f; f = LLVMGetNextFunction(f)) {
        bool is_idle = LLVMHasPersonalityFn(f) && !has_landing_pad(f);
        if (is_idle && draft_takes(draft))
            LLVMSetPersonalityFn(f, NULL);
        if (draft->first < draft->end)
            flow_repair(f);
    }
}

// Each destination in turn is the only one.
void jump_for_indirect_branches(Draft *draft) {
    for (unsigned i = 0; i < draft->instructions->len; i++) {
        LLVMValueRef branch = LLVMIsAIndirectBrInst(draft->instructions->pdata[i]);
        LLVMBasicBlockRef chosen = NULL;
        for (unsigned k = 0; branch && k < LLVMGetNumSuccessors(branch); k++)
            chosen = draft_takes(draft) ? LLVMGetSuccessor(branch, k) : chosen;
        if (chosen)
            flow_jump(LLVMGetInstructionParent(branch), chosen);
    }
    for (LLVMValueRef f = LLVMGetFirstFunction(draft->module); f && draft->first < draft->end;
         f = LLVMGetNextFunction(f))
        flow_repair(f);
}
