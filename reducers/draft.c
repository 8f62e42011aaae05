#include "reducers/draft.h"

#include "backend/llvm/edit.h"
#include "backend/llvm/types.h"

bool draft_takes(Draft *draft) {
    size_t site = draft->sites++;
    return draft->first <= site && site < draft->end;
}

static void note_if_unused(Draft *draft, LLVMValueRef value) {
    if (!LLVMGetFirstUse(value) && *llvm_name(value))
        g_hash_table_add(draft->unused, g_strdup(llvm_name(value)));
}

void draft_open(Draft *draft, LLVMModuleRef module) {
    draft->module = module;
    draft->instructions = program_instructions(module);
    draft->builder = LLVMCreateBuilderInContext(LLVMGetModuleContext(module));
    draft->inputs = g_ptr_array_new();
    draft->unused = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (unsigned i = 0; i < draft->instructions->len; i++)
        note_if_unused(draft, draft->instructions->pdata[i]);
    for (LLVMValueRef f = LLVMGetFirstFunction(module); f; f = LLVMGetNextFunction(f))
        for (LLVMValueRef p = LLVMGetFirstParam(f); p; p = LLVMGetNextParam(p))
            note_if_unused(draft, p);
}

void draft_clear(Draft *draft) {
    g_clear_pointer(&draft->instructions, g_ptr_array_unref);
    g_clear_pointer(&draft->builder, LLVMDisposeBuilder);
    g_clear_pointer(&draft->inputs, g_ptr_array_unref);
    g_clear_pointer(&draft->unused, g_hash_table_unref);
    g_clear_pointer(&draft->module, LLVMDisposeModule);
    g_clear_pointer(&draft->text, g_free);
}

LLVMValueRef draft_zero(LLVMTypeRef type) {
    bool has_zero = LLVMTypeIsSized(type) && LLVMGetTypeKind(type) != LLVMTargetExtTypeKind &&
                    LLVMGetTypeKind(type) != LLVMX86_AMXTypeKind;
    return has_zero ? LLVMConstNull(type) : NULL;
}

bool draft_may_pass(const Draft *draft, LLVMTypeRef type) {
    return draft_zero(type) && !(draft->values && type_is_mask(type));
}

LLVMValueRef draft_input(Draft *draft, LLVMValueRef function, LLVMTypeRef type, const char *name) {
    if (!draft_may_pass(draft, type))
        return NULL;
    if (LLVMGetFirstUse(function))
        return draft_zero(type);
    g_auto(LLVMBuilderRef) builder = LLVMCreateBuilderInContext(LLVMGetTypeContext(type));
    LLVMPositionBuilderBefore(builder, LLVMGetFirstInstruction(LLVMGetEntryBasicBlock(function)));
    LLVMValueRef stand_in = LLVMBuildFreeze(builder, LLVMGetPoison(type), name);
    g_ptr_array_add(draft->inputs, stand_in);
    return stand_in;
}

void draft_replace(LLVMValueRef instruction, LLVMValueRef replacement) {
    if (LLVMGetFirstUse(instruction))
        LLVMReplaceAllUsesWith(instruction, replacement);
    LLVMInstructionEraseFromParent(instruction);
}

// The function's stand-ins that have a use. The others are erased.
static GPtrArray *take_inputs(Draft *draft, LLVMValueRef function) {
    GPtrArray *taken = g_ptr_array_new(), *left = g_ptr_array_new();
    for (unsigned i = 0; i < draft->inputs->len; i++) {
        LLVMValueRef input = draft->inputs->pdata[i];
        if (function_of(input) != function)
            g_ptr_array_add(left, input);
        else if (LLVMGetFirstUse(input))
            g_ptr_array_add(taken, input);
        else
            LLVMInstructionEraseFromParent(input);
    }
    g_ptr_array_unref(draft->inputs);
    draft->inputs = left;
    return taken;
}

LLVMValueRef draft_retype(Draft *draft, LLVMValueRef function, LLVMTypeRef result,
                          GPtrArray *dropped) {
    g_autoptr(GPtrArray) inputs = take_inputs(draft, function);
    LLVMTypeRef type = LLVMGlobalGetValueType(function);
    if (!inputs->len && !(dropped && dropped->len) && result == LLVMGetReturnType(type))
        return function;
    // edit_signature drops every unused parameter, so those that stay get a use meanwhile.
    g_autoptr(GPtrArray) holds = g_ptr_array_new();
    LLVMPositionBuilderBefore(draft->builder,
                              LLVMGetFirstInstruction(LLVMGetEntryBasicBlock(function)));
    for (LLVMValueRef p = LLVMGetFirstParam(function); p; p = LLVMGetNextParam(p))
        if (!LLVMGetFirstUse(p) && !(dropped && g_ptr_array_find(dropped, p, NULL)))
            g_ptr_array_add(holds, LLVMBuildFreeze(draft->builder, p, ""));
    function = edit_signature(function, result, LLVMIsFunctionVarArg(type),
                              (LLVMValueRef *)inputs->pdata, inputs->len);
    for (unsigned i = 0; i < holds->len; i++)
        LLVMInstructionEraseFromParent(holds->pdata[i]);
    return function;
}

static bool has_become_unused(const Draft *draft, LLVMValueRef value) {
    return !LLVMGetFirstUse(value) && !g_hash_table_contains(draft->unused, llvm_name(value));
}

static void sweep_instructions(Draft *draft) {
    g_autoptr(GHashTable) inputs = g_hash_table_new(NULL, NULL);
    for (unsigned i = 0; i < draft->inputs->len; i++)
        g_hash_table_add(inputs, draft->inputs->pdata[i]);
    for (bool changed = true; changed;) {
        changed = false;
        g_autoptr(GPtrArray) instructions = program_instructions(draft->module);
        for (unsigned i = instructions->len; i-- > 0;) {
            LLVMValueRef instruction = instructions->pdata[i];
            if (!has_become_unused(draft, instruction) || edit_has_effect(instruction) ||
                g_hash_table_contains(inputs, instruction))
                continue;
            LLVMInstructionEraseFromParent(instruction);
            changed = true;
        }
    }
}

void draft_finish(Draft *draft, bool sweeps) {
    if (sweeps)
        sweep_instructions(draft);
    g_autoptr(GPtrArray) functions = g_ptr_array_new();
    for (LLVMValueRef f = LLVMGetFirstFunction(draft->module); f; f = LLVMGetNextFunction(f))
        if (!LLVMIsDeclaration(f) && !LLVMGetFirstUse(f))
            g_ptr_array_add(functions, f);
    for (unsigned i = 0; i < functions->len; i++) {
        LLVMValueRef function = functions->pdata[i];
        g_autoptr(GPtrArray) dropped = g_ptr_array_new();
        for (LLVMValueRef p = LLVMGetFirstParam(function); p && sweeps; p = LLVMGetNextParam(p))
            if (has_become_unused(draft, p))
                g_ptr_array_add(dropped, p);
        LLVMTypeRef result = LLVMGetReturnType(LLVMGlobalGetValueType(function));
        draft_retype(draft, function, result, dropped);
    }
}

typedef struct Rewrite {
    Draft *draft; // NULL takes every match
    const char *replacement;
} Rewrite;

static gboolean rewrite_match(const GMatchInfo *match, GString *out, void *data) {
    const Rewrite *rewrite = data;
    bool takes = !rewrite->draft || draft_takes(rewrite->draft);
    g_autofree char *text =
        g_match_info_expand_references(match, takes ? rewrite->replacement : "\\0", NULL);
    g_string_append(out, text);
    return false;
}

static void rewrite_text(Draft *draft, const char *pattern, Rewrite rewrite) {
    g_autofree char *unquoted = g_strdup_printf("(?:%s)|\"[^\"]*\"(*SKIP)(*F)", pattern);
    g_autoptr(GRegex) regex = g_regex_new(unquoted, G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    char *text = g_regex_replace_eval(regex, draft->text, -1, 0, 0, rewrite_match, &rewrite, NULL);
    if (text) {
        g_free(draft->text);
        draft->text = text;
    }
}

void draft_rewrite(Draft *draft, const char *pattern, const char *replacement) {
    rewrite_text(draft, pattern, (Rewrite){draft, replacement});
}

void draft_rewrite_all(Draft *draft, const char *pattern, const char *replacement) {
    rewrite_text(draft, pattern, (Rewrite){NULL, replacement});
}
