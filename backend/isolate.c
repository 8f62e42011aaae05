// Cuts a module down to one function, or a few.
#include "backend/llvm/api.h"
#include "backend/llvm/clone.h"
#include "backend/llvm/edit.h"
#include "backend/module.h"

#include <llvm-c/Comdat.h>

enum { PIECES = 4 }; // into which a splitter cuts each part

typedef struct Reachable {
    GHashTable *seen;   // constants and globals
    GHashTable *bodies; // functions that stay defined
    GPtrArray *pending;
} Reachable;

static void reach_value(Reachable *reach, LLVMValueRef value) {
    if (value && LLVMIsAConstant(value) && g_hash_table_add(reach->seen, value))
        g_ptr_array_add(reach->pending, value);
}

static void reach_operands(Reachable *reach, LLVMValueRef user) {
    for (int i = 0; i < LLVMGetNumOperands(user); i++)
        reach_value(reach, LLVMGetOperand(user, i));
}

static void reach_body(Reachable *reach, LLVMValueRef function) {
    if (!LLVMIsAFunction(function) || !g_hash_table_add(reach->bodies, function))
        return;
    reach_value(reach, function);
    reach_operands(reach, function);
    for (LLVMBasicBlockRef b = LLVMGetFirstBasicBlock(function); b; b = LLVMGetNextBasicBlock(b))
        for (LLVMValueRef i = LLVMGetFirstInstruction(b); i; i = LLVMGetNextInstruction(i))
            reach_operands(reach, i);
}

// A block address, an alias and an ifunc are valid only if their function is defined.
static void reach_all(Reachable *reach) {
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

static void sweep(LLVMModuleRef module, const Reachable *reach) {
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

static void keep_only(LLVMModuleRef module, LLVMValueRef const *functions, unsigned count) {
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) bodies = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) pending = g_ptr_array_new();
    Reachable reach = {seen, bodies, pending};
    for (unsigned i = 0; i < count; i++)
        reach_body(&reach, functions[i]);
    reach_all(&reach);
    sweep(module, &reach);
}

LLVMModuleRef module_isolate(LLVMValueRef function) {
    LLVMModuleRef original = LLVMGetGlobalParent(function), module = module_clone(original);
    LLVMValueRef copy = LLVMGetFirstFunction(module);
    for (LLVMValueRef f = LLVMGetFirstFunction(original); f != function; f = LLVMGetNextFunction(f))
        copy = LLVMGetNextFunction(copy);
    keep_only(module, &copy, 1);
    // A definition that exists only for inlining would give no code.
    if (LLVMGetLinkage(copy) == LLVMAvailableExternallyLinkage)
        LLVMSetLinkage(copy, LLVMExternalLinkage);
    return module;
}

// A module with the bodies of the functions numbered from `first`, up to `count` of them.
typedef struct ModulePart {
    LLVMModuleRef module;
    unsigned first, count;
} ModulePart;

struct Splitter {
    GPtrArray *functions; // of the whole, those with a body
    GHashTable *numbers;
    GArray *parts; // the whole, which is borrowed, and then ever smaller pieces of it
};

Splitter *splitter_new(LLVMModuleRef module) {
    Splitter splitter = {g_ptr_array_new(), g_hash_table_new(NULL, NULL),
                         g_array_new(false, false, sizeof(ModulePart))};
    for (LLVMValueRef f = LLVMGetFirstFunction(module); f; f = LLVMGetNextFunction(f)) {
        if (LLVMIsDeclaration(f))
            continue;
        g_hash_table_insert(splitter.numbers, f, GUINT_TO_POINTER(splitter.functions->len));
        g_ptr_array_add(splitter.functions, f);
    }
    g_array_append_val(splitter.parts, ((ModulePart){module, 0, splitter.functions->len}));
    return g_memdup2(&splitter, sizeof splitter);
}

static ModulePart smallest_part(const Splitter *splitter) {
    return g_array_index(splitter->parts, ModulePart, splitter->parts->len - 1);
}

static void drop_part(Splitter *splitter) {
    LLVMDisposeModule(smallest_part(splitter).module);
    g_array_set_size(splitter->parts, splitter->parts->len - 1);
}

void splitter_free(Splitter *splitter) {
    while (splitter->parts->len > 1)
        drop_part(splitter);
    g_ptr_array_unref(splitter->functions);
    g_hash_table_unref(splitter->numbers);
    g_array_unref(splitter->parts);
    g_free(splitter);
}

static LLVMValueRef namesake(LLVMModuleRef module, LLVMValueRef function) {
    return LLVMGetNamedFunction(module, llvm_name(function));
}

static ModulePart piece_holding(const Splitter *splitter, ModulePart part, unsigned number) {
    unsigned size = (part.count + PIECES - 1) / PIECES;
    unsigned first = number - (number - part.first) % size;
    ModulePart piece = {module_clone(part.module), first,
                        MIN(size, part.first + part.count - first)};
    g_autoptr(GPtrArray) kept = g_ptr_array_new();
    for (unsigned i = 0; i < piece.count; i++)
        g_ptr_array_add(kept, namesake(piece.module, splitter->functions->pdata[first + i]));
    keep_only(piece.module, (LLVMValueRef *)kept->pdata, kept->len);
    return piece;
}

LLVMValueRef splitter_find(Splitter *splitter, LLVMValueRef function) {
    unsigned number = GPOINTER_TO_UINT(g_hash_table_lookup(splitter->numbers, function));
    while (number - smallest_part(splitter).first >= smallest_part(splitter).count)
        drop_part(splitter);
    while (smallest_part(splitter).count > PIECES) {
        ModulePart piece = piece_holding(splitter, smallest_part(splitter), number);
        g_array_append_val(splitter->parts, piece);
    }
    return namesake(smallest_part(splitter).module, function);
}
