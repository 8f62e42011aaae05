#include "verify/ir/derivation.h"

#include "verify/ir/attributes.h"

#include <llvm-c/Core.h>

enum { MAX_POINTER_STEPS = 256 };

static bool is_element_pointer(LLVMValueRef value) {
    return LLVMIsAGetElementPtrInst(value) ||
           (LLVMIsAConstantExpr(value) && LLVMGetConstOpcode(value) == LLVMGetElementPtr);
}

static bool derives_pointer(LLVMValueRef value) {
    return is_element_pointer(value) || LLVMIsAPHINode(value) || LLVMIsASelectInst(value);
}

static Derivation trace_back(LLVMValueRef pointer, GPtrArray *bases) {
    g_autoptr(GPtrArray) found = g_ptr_array_new();
    g_ptr_array_add(found, pointer);
    Derivation result = {.all_inbounds = true};
    for (guint i = 0; i < found->len; i++) {
        LLVMValueRef value = found->pdata[i];
        if (i > MAX_POINTER_STEPS) {
            g_ptr_array_set_size(bases, 0);
            break;
        }
        if (!derives_pointer(value))
            g_ptr_array_add(bases, value);
        if (is_element_pointer(value)) {
            result.any_inbounds |= LLVMIsInBounds(value);
            result.all_inbounds &= LLVMIsInBounds(value);
        }
        for (int k = 0; derives_pointer(value) && k < LLVMGetNumOperands(value); k++) {
            LLVMValueRef used = LLVMGetOperand(value, k);
            if (LLVMTypeOf(used) == LLVMTypeOf(value) && !g_ptr_array_find(found, used, NULL))
                g_ptr_array_add(found, used);
        }
    }
    if (bases->len != 1)
        return (Derivation){.any_inbounds = true};
    result.base = bases->pdata[0];
    return result;
}

Derivation derivation_of(LLVMValueRef pointer) {
    g_autoptr(GPtrArray) bases = g_ptr_array_new();
    return trace_back(pointer, bases);
}

GPtrArray *pointer_bases(LLVMValueRef pointer) {
    GPtrArray *bases = g_ptr_array_new();
    trace_back(pointer, bases);
    return bases;
}

static bool is_only_lent(LLVMValueRef pointer, LLVMValueRef user) {
    if (!is_call_site(user))
        return false;
    for (unsigned i = 0; i < LLVMGetNumArgOperands(user); i++) {
        LLVMAttributeRef captures = attribute_find(parameter_of(user, i), "captures");
        if (LLVMGetOperand(user, i) == pointer &&
            (!captures || LLVMGetEnumAttributeValue(captures)))
            return false;
    }
    return true;
}

bool pointer_may_be_copied(LLVMValueRef pointer) {
    g_autoptr(GPtrArray) found = g_ptr_array_new();
    g_ptr_array_add(found, pointer);
    for (guint i = 0; i < found->len; i++) {
        for (LLVMUseRef use = LLVMGetFirstUse(found->pdata[i]); use; use = LLVMGetNextUse(use)) {
            LLVMValueRef user = LLVMGetUser(use);
            bool only_accesses =
                LLVMIsALoadInst(user) || LLVMIsAICmpInst(user) || LLVMIsAMemIntrinsic(user) ||
                LLVMIsAReturnInst(user) || is_only_lent(found->pdata[i], user) ||
                (LLVMIsAStoreInst(user) && LLVMGetOperand(user, 0) != found->pdata[i]);
            if (i > MAX_POINTER_STEPS || (!only_accesses && !derives_pointer(user)))
                return true;
            if (!only_accesses && !g_ptr_array_find(found, user, NULL))
                g_ptr_array_add(found, user);
        }
    }
    return false;
}

bool pointer_is_noalias(LLVMValueRef base) {
    if (is_call_site(base))
        return attribute_find(result_of(base), "noalias");
    LLVMValueRef function = LLVMIsAArgument(base) ? LLVMGetParamParent(base) : NULL;
    for (unsigned i = 0; function && i < LLVMCountParams(function); i++)
        if (LLVMGetParam(function, i) == base)
            return attribute_find(parameter_of(function, i), "noalias");
    return false;
}

bool callee_may_know(LLVMValueRef call, LLVMValueRef base) {
    // A barrier stands for other work-items, which have the same arguments.
    bool found = attribute_find(whole_of(call), "convergent");
    for (unsigned i = 0; i < LLVMGetNumArgOperands(call) && !found; i++) {
        g_autoptr(GPtrArray) bases = pointer_bases(LLVMGetOperand(call, i));
        found = !bases->len || g_ptr_array_find(bases, base, NULL);
    }
    return found || pointer_may_be_copied(base);
}
