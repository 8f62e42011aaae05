#include "reducers/names.h"

#include "reducers/program.h"

enum { LETTERS = 26 };

static void number(LLVMValueRef value, const char *stem, unsigned *count) {
    if (*llvm_name(value))
        return;
    g_autofree char *name = *count ? g_strdup_printf("%s%u", stem, *count) : g_strdup(stem);
    ++*count;
    set_name(value, name);
}

static void name_body(LLVMValueRef function) {
    unsigned parameters = 0, blocks = 1, values = 1, entries = 0;
    for (LLVMValueRef p = LLVMGetFirstParam(function); p; p = LLVMGetNextParam(p), parameters++) {
        unsigned round = parameters / LETTERS;
        number(p, (char[]){'a' + parameters % LETTERS, round ? '.' : 0, 0}, &round);
    }
    for (LLVMBasicBlockRef b = LLVMGetFirstBasicBlock(function); b; b = LLVMGetNextBasicBlock(b)) {
        bool is_entry = !LLVMGetPreviousBasicBlock(b);
        if (!is_entry || LLVMGetNextBasicBlock(b))
            number(LLVMBasicBlockAsValue(b), is_entry ? "entry" : "block",
                   is_entry ? &entries : &blocks);
        for (LLVMValueRef i = LLVMGetFirstInstruction(b); i; i = LLVMGetNextInstruction(i))
            if (has_value(i))
                number(i, "v", &values);
    }
}

static void clear_body(LLVMValueRef function) {
    for (LLVMValueRef p = LLVMGetFirstParam(function); p; p = LLVMGetNextParam(p))
        set_name(p, "");
    for (LLVMBasicBlockRef b = LLVMGetFirstBasicBlock(function); b; b = LLVMGetNextBasicBlock(b)) {
        set_name(LLVMBasicBlockAsValue(b), "");
        for (LLVMValueRef i = LLVMGetFirstInstruction(b); i; i = LLVMGetNextInstruction(i))
            if (has_value(i))
                set_name(i, "");
    }
}

// The hint's arguments by position. It knows a parameter with no name by its number.
static GPtrArray *list_arguments(LLVMValueRef function, const Counterexample *hint) {
    GPtrArray *list = g_ptr_array_new();
    unsigned unnamed = 0;
    for (LLVMValueRef p = LLVMGetFirstParam(function); hint && p; p = LLVMGetNextParam(p)) {
        g_autofree char *key =
            *llvm_name(p) ? g_strdup(llvm_name(p)) : g_strdup_printf("%u", unnamed++);
        g_ptr_array_add(list, (char *)text_table_get(hint->arguments, key));
    }
    return list;
}

static Counterexample *name_bodies(LLVMModuleRef module, const char *function,
                                   const Counterexample *hint, bool afresh) {
    Counterexample *renamed = struct_copy(hint);
    for (LLVMValueRef f = LLVMGetFirstFunction(module); f; f = LLVMGetNextFunction(f)) {
        if (LLVMIsDeclaration(f))
            continue;
        g_autoptr(GPtrArray) list = list_arguments(f, hint);
        if (afresh)
            clear_body(f);
        name_body(f);
        if (!renamed || g_strcmp0(function, llvm_name(f)) != 0)
            continue;
        text_table_free(renamed->arguments);
        renamed->arguments = text_table_new();
        for (unsigned i = 0; i < list->len; i++)
            text_table_set(&renamed->arguments, llvm_name(LLVMGetParam(f, i)), list->pdata[i]);
    }
    return renamed;
}

Counterexample *names_complete(LLVMModuleRef module, const char *function,
                               const Counterexample *hint) {
    return name_bodies(module, function, hint, false);
}

// An address in a hint is "@name" or "@name+offset".
static void follow_globals(Counterexample *hint, GHashTable *globals) {
    FOR_EACH_ITEM (MemoryInput, row, hint->memory) {
        const char *address = row->address;
        if (!address || *address != '@')
            continue;
        const char *offset = strchrnul(address, '+');
        g_autofree char *name = g_strndup(address + 1, offset - address - 1);
        LLVMValueRef global = g_hash_table_lookup(globals, name);
        if (global)
            text_format(&row->address, "@%s%s", llvm_name(global), offset);
    }
}

static void release_name(LLVMValueRef global, GHashTable *globals) {
    if (g_str_has_prefix(llvm_name(global), "llvm."))
        return;
    g_hash_table_insert(globals, g_strdup(llvm_name(global)), global);
    set_name(global, "");
}

Counterexample *names_tidy(LLVMModuleRef module, const char **function, bool rename_functions,
                           const Counterexample *hint) {
    Counterexample *renamed = name_bodies(module, *function, hint, true);
    LLVMValueRef chosen = *function ? LLVMGetNamedFunction(module, *function) : NULL;
    g_autoptr(GHashTable) globals = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (LLVMValueRef g = LLVMGetFirstGlobal(module); g; g = LLVMGetNextGlobal(g))
        release_name(g, globals);
    for (LLVMValueRef f = LLVMGetFirstFunction(module); f; f = LLVMGetNextFunction(f))
        if (rename_functions && !LLVMIsDeclaration(f))
            release_name(f, globals);
    unsigned variables = 0, functions = 0;
    if (chosen)
        number(chosen, "f", &functions);
    for (LLVMValueRef f = LLVMGetFirstFunction(module); f; f = LLVMGetNextFunction(f))
        number(f, "f", &functions);
    for (LLVMValueRef g = LLVMGetFirstGlobal(module); g; g = LLVMGetNextGlobal(g))
        number(g, "g", &variables);
    if (chosen)
        *function = g_intern_string(llvm_name(chosen));
    if (renamed)
        follow_globals(renamed, globals);
    return renamed;
}
