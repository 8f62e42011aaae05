// Cuts a module down to one function.
#include "backend/llvm/api.h"
#include "backend/llvm/clone.h"
#include "backend/llvm/edit.h"
#include "backend/module.h"

#include <llvm-c/Comdat.h>

typedef struct Reach {
    GHashTable *seen;   // constants and globals
    GHashTable *bodies; // functions that stay defined
    GPtrArray *pending;
} Reach;

static void reach_value(Reach *reach, LLVMValueRef value) {
    if (value && LLVMIsAConstant(value) && g_hash_table_add(reach->seen, value))
        g_ptr_array_add(reach->pending, value);
}

static void reach_operands(Reach *reach, LLVMValueRef user) {
    for (int i = 0; i < LLVMGetNumOperands(user); i++)
        reach_value(reach, LLVMGetOperand(user, i));
}

static void reach_body(Reach *reach, LLVMValueRef function) {
    if (!LLVMIsAFunction(function) || !g_hash_table_add(reach->bodies, function))
        return;
    reach_value(reach, function);
    reach_operands(reach, function);
    for (LLVMBasicBlockRef b = LLVMGetFirstBasicBlock(function); b; b = LLVMGetNextBasicBlock(b))
        for (LLVMValueRef i = LLVMGetFirstInstruction(b); i; i = LLVMGetNextInstruction(i))
            reach_operands(reach, i);
}

// A block address, an alias and an ifunc are valid only if their function is defined.
static void reach_all(Reach *reach) {
    while (reach->pending->len) {
        LLVMValueRef value = g_ptr_array_steal_index(reach->pending, reach->pending->len - 1);
        if (LLVMIsABlockAddress(value))
            reach_body(reach, LLVMGetBlockAddressFunction(value));
        else if (LLVMIsAGlobalAlias(value) || LLVMIsAGlobalIFunc(value))
            reach_body(reach, LLVMGetOperand(value, 0));
        if (!LLVMIsAFunction(value))
            reach_operands(reach, value);
    }
}

static void drop_uses(LLVMValueRef value) {
    if (LLVMGetFirstUse(value))
        LLVMReplaceAllUsesWith(value, LLVMGetPoison(LLVMTypeOf(value)));
}

void module_drop_body(LLVMValueRef function) {
    for (LLVMBasicBlockRef b = LLVMGetFirstBasicBlock(function); b; b = LLVMGetNextBasicBlock(b))
        edit_empty_block(b);
    for (LLVMBasicBlockRef first; (first = LLVMGetFirstBasicBlock(function));)
        LLVMDeleteBasicBlock(first);
    LLVMSetLinkage(function, LLVMExternalLinkage);
    LLVMSetComdat(function, NULL);
    LLVMGlobalClearMetadata(function);
    if (LLVMHasPersonalityFn(function))
        LLVMSetPersonalityFn(function, NULL);
}

static void delete_alias(LLVMValueRef alias) {
    // The C API cannot erase an alias, but it can leave one that refers to nothing of ours.
    LLVMModuleRef module = LLVMGetGlobalParent(alias);
    LLVMTypeRef byte = LLVMInt8TypeInContext(LLVMGetModuleContext(module));
    LLVMValueRef stand_in = LLVMAddGlobal(module, byte, "unused");
    LLVMSetInitializer(stand_in, LLVMConstNull(byte));
    LLVMSetLinkage(stand_in, LLVMInternalLinkage);
    LLVMAliasSetAliasee(alias, stand_in);
}

// Aliases come last, so that what stands in for their targets is not swept away.
static const struct GlobalKind {
    LLVMValueRef (*first)(LLVMModuleRef);
    LLVMValueRef (*next)(LLVMValueRef);
    void (*delete)(LLVMValueRef);
} GLOBAL_KINDS[] = {
    {LLVMGetFirstGlobalIFunc, LLVMGetNextGlobalIFunc, LLVMEraseGlobalIFunc},
    {LLVMGetFirstGlobal, LLVMGetNextGlobal, LLVMDeleteGlobal},
    {LLVMGetFirstFunction, LLVMGetNextFunction, LLVMDeleteFunction},
    {LLVMGetFirstGlobalAlias, LLVMGetNextGlobalAlias, delete_alias},
};

static void sweep(LLVMModuleRef module, const Reach *reach) {
    for (LLVMValueRef f = LLVMGetFirstFunction(module); f; f = LLVMGetNextFunction(f))
        if (!LLVMIsDeclaration(f) && !g_hash_table_contains(reach->bodies, f))
            module_drop_body(f);
    for (size_t i = 0; i < G_N_ELEMENTS(GLOBAL_KINDS); i++) {
        const struct GlobalKind *kind = &GLOBAL_KINDS[i];
        for (LLVMValueRef global = kind->first(module), next; global; global = next) {
            next = kind->next(global);
            if (g_hash_table_contains(reach->seen, global))
                continue;
            drop_uses(global);
            kind->delete(global);
        }
    }
}

LLVMModuleRef module_isolate(LLVMValueRef function) {
    LLVMModuleRef original = LLVMGetGlobalParent(function), module = module_clone(original);
    LLVMValueRef copy = LLVMGetFirstFunction(module);
    for (LLVMValueRef f = LLVMGetFirstFunction(original); f != function; f = LLVMGetNextFunction(f))
        copy = LLVMGetNextFunction(copy);

    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) bodies = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) pending = g_ptr_array_new();
    Reach reach = {seen, bodies, pending};
    reach_body(&reach, copy);
    reach_all(&reach);
    sweep(module, &reach);
    // A definition that exists only for inlining would give no code.
    if (LLVMGetLinkage(copy) == LLVMAvailableExternallyLinkage)
        LLVMSetLinkage(copy, LLVMExternalLinkage);
    return module;
}
