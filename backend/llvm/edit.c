#include "backend/llvm/edit.h"

GPtrArray *edit_instructions(LLVMValueRef function) {
    GPtrArray *instructions = g_ptr_array_new();
    for (LLVMBasicBlockRef b = LLVMGetFirstBasicBlock(function); b; b = LLVMGetNextBasicBlock(b))
        for (LLVMValueRef i = LLVMGetFirstInstruction(b); i; i = LLVMGetNextInstruction(i))
            g_ptr_array_add(instructions, i);
    return instructions;
}

LLVMValueRef edit_only_return(LLVMValueRef function) {
    LLVMValueRef found = NULL;
    for (LLVMBasicBlockRef b = LLVMGetFirstBasicBlock(function); b; b = LLVMGetNextBasicBlock(b)) {
        if (!LLVMIsAReturnInst(LLVMGetBasicBlockTerminator(b)))
            continue;
        if (found)
            return NULL;
        found = LLVMGetBasicBlockTerminator(b);
    }
    return found;
}

void edit_empty_block(LLVMBasicBlockRef block) {
    for (LLVMValueRef last; (last = LLVMGetLastInstruction(block));) {
        if (LLVMGetFirstUse(last))
            LLVMReplaceAllUsesWith(last, LLVMGetPoison(LLVMTypeOf(last)));
        LLVMInstructionEraseFromParent(last);
    }
}

static void copy_attributes(LLVMValueRef from, unsigned from_index, LLVMValueRef to,
                            unsigned to_index) {
    unsigned count = LLVMGetAttributeCountAtIndex(from, from_index);
    g_autofree LLVMAttributeRef *attributes = g_new(LLVMAttributeRef, count);
    LLVMGetAttributesAtIndex(from, from_index, attributes);
    for (unsigned i = 0; i < count; i++)
        LLVMAddAttributeAtIndex(to, to_index, attributes[i]);
}

static void move_name(LLVMValueRef from, LLVMValueRef to) {
    g_autofree char *name = g_strdup(llvm_name(from));
    LLVMSetValueName2(from, "", 0);
    LLVMSetValueName2(to, name, strlen(name));
}

static void move_blocks(LLVMValueRef from, LLVMValueRef to) {
    for (LLVMBasicBlockRef block; (block = LLVMGetFirstBasicBlock(from));) {
        LLVMRemoveBasicBlockFromParent(block);
        LLVMAppendExistingBasicBlock(to, block);
    }
}

static LLVMValueRef replace_function(LLVMValueRef old, LLVMTypeRef type, GPtrArray *sources) {
    LLVMValueRef function = LLVMAddFunction(LLVMGetGlobalParent(old), "", type);
    move_name(old, function);
    LLVMSetFunctionCallConv(function, LLVMGetFunctionCallConv(old));
    if (LLVMHasPersonalityFn(old))
        LLVMSetPersonalityFn(function, LLVMGetPersonalityFn(old));
    copy_attributes(old, LLVMAttributeFunctionIndex, function, LLVMAttributeFunctionIndex);
    if (LLVMGetReturnType(type) == LLVMGetReturnType(LLVMGlobalGetValueType(old)))
        copy_attributes(old, LLVMAttributeReturnIndex, function, LLVMAttributeReturnIndex);
    for (unsigned from = 0, to = 0; from < LLVMCountParams(old); from++)
        if (g_ptr_array_find(sources, LLVMGetParam(old, from), &to))
            copy_attributes(old, from + 1, function, to + 1);
    move_blocks(old, function);
    for (unsigned i = 0; i < sources->len; i++) {
        LLVMValueRef source = sources->pdata[i];
        move_name(source, LLVMGetParam(function, i));
        LLVMReplaceAllUsesWith(source, LLVMGetParam(function, i));
        if (LLVMIsAInstruction(source))
            LLVMInstructionEraseFromParent(source);
    }
    LLVMReplaceAllUsesWith(old, function);
    LLVMDeleteFunction(old);
    return function;
}

LLVMValueRef edit_signature(LLVMValueRef function, LLVMTypeRef result, bool variadic,
                            LLVMValueRef const *inputs, unsigned input_count) {
    g_autoptr(GPtrArray) sources = g_ptr_array_new();
    for (LLVMValueRef p = LLVMGetFirstParam(function); p; p = LLVMGetNextParam(p))
        if (LLVMGetFirstUse(p))
            g_ptr_array_add(sources, p);
    for (unsigned i = 0; i < input_count; i++)
        g_ptr_array_add(sources, inputs[i]);
    g_autoptr(GPtrArray) types = g_ptr_array_new();
    for (unsigned i = 0; i < sources->len; i++)
        g_ptr_array_add(types, LLVMTypeOf(sources->pdata[i]));
    return replace_function(
        function, LLVMFunctionType(result, (LLVMTypeRef *)types->pdata, types->len, variadic),
        sources);
}

LLVMAttributeRef edit_attribute(LLVMValueRef function, LLVMAttributeIndex index, const char *name) {
    return LLVMGetEnumAttributeAtIndex(function, index,
                                       LLVMGetEnumAttributeKindForName(name, strlen(name)));
}

// A target's own intrinsics are not speculatable, but most touch no memory.
static bool is_pure(LLVMValueRef callee) {
    LLVMAttributeRef memory = edit_attribute(callee, LLVMAttributeFunctionIndex, "memory");
    return edit_attribute(callee, LLVMAttributeFunctionIndex, "speculatable") ||
           (LLVMGetIntrinsicID(callee) &&
            edit_attribute(callee, LLVMAttributeFunctionIndex, "willreturn") && memory &&
            !LLVMGetEnumAttributeValue(memory));
}

bool edit_has_effect(LLVMValueRef instruction) {
    if (LLVMIsACallInst(instruction)) {
        LLVMValueRef callee = LLVMIsAFunction(LLVMGetCalledValue(instruction));
        return !callee || !is_pure(callee) ||
               LLVMGetTypeKind(LLVMTypeOf(instruction)) == LLVMVoidTypeKind;
    }
    if (LLVMIsALoadInst(instruction))
        return LLVMGetVolatile(instruction) || LLVMGetOrdering(instruction);
    return LLVMGetTypeKind(LLVMTypeOf(instruction)) == LLVMVoidTypeKind ||
           LLVMIsATerminatorInst(instruction) || LLVMIsAAtomicRMWInst(instruction) ||
           LLVMIsAAtomicCmpXchgInst(instruction) || LLVMIsALandingPadInst(instruction);
}

void edit_drop_dead_code(LLVMValueRef function) {
    for (bool changed = true; changed;) {
        changed = false;
        g_autoptr(GPtrArray) instructions = edit_instructions(function);
        for (unsigned i = instructions->len; i-- > 0;) {
            LLVMValueRef instruction = instructions->pdata[i];
            if (LLVMGetFirstUse(instruction) || edit_has_effect(instruction))
                continue;
            LLVMInstructionEraseFromParent(instruction);
            changed = true;
        }
    }
}

void edit_drop_dead_globals(LLVMModuleRef module) {
    for (LLVMValueRef global = LLVMGetFirstGlobal(module), next; global; global = next) {
        next = LLVMGetNextGlobal(global);
        if (!LLVMGetFirstUse(global))
            LLVMDeleteGlobal(global);
    }
    for (LLVMValueRef function = LLVMGetFirstFunction(module), next; function; function = next) {
        next = LLVMGetNextFunction(function);
        if (LLVMIsDeclaration(function) && !LLVMGetFirstUse(function))
            LLVMDeleteFunction(function);
    }
}
