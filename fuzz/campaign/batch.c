#include "fuzz/campaign/batch.h"

#include "backend/llvm/api.h"
#include "backend/llvm/clone.h"
#include "support/text.h"

#include <llvm-c/Linker.h>

// Each name in a batch ends with this and its program's number.
#define MARK ".in"

static char *name_in_batch(LLVMValueRef global, unsigned index) {
    return g_strdup_printf("%s" MARK "%u", llvm_name(global), index);
}

static void rename_global(LLVMValueRef global, unsigned index) {
    if (g_str_has_prefix(llvm_name(global), "llvm."))
        return;
    g_autofree char *name = name_in_batch(global, index);
    LLVMSetValueName2(global, name, strlen(name));
}

LLVMModuleRef batch_link(FuzzProgram *const *programs, unsigned count) {
    g_auto(LLVMModuleRef) batch = NULL;
    for (unsigned i = 0; i < count; i++) {
        LLVMModuleRef copy = module_clone(programs[i]->module);
        for (LLVMValueRef g = LLVMGetFirstGlobal(copy); g; g = LLVMGetNextGlobal(g))
            rename_global(g, i);
        for (LLVMValueRef f = LLVMGetFirstFunction(copy); f; f = LLVMGetNextFunction(f))
            rename_global(f, i);
        if (!batch)
            batch = copy;
        else if (LLVMLinkModules2(batch, copy) || !batch_function(batch, programs[i], i))
            return NULL;
    }
    return g_steal_pointer(&batch);
}

LLVMValueRef batch_function(LLVMModuleRef batch, const FuzzProgram *program, unsigned index) {
    g_autofree char *name = name_in_batch(program->function, index);
    return LLVMGetNamedFunction(batch, name);
}

Counterexample *batch_unmark(const Counterexample *counterexample) {
    g_autofree char *marked = struct_print(&COUNTEREXAMPLE_TYPE, counterexample);
    g_autofree char *plain = text_replace("\\" MARK "\\d+", "", marked);
    return struct_parse(&COUNTEREXAMPLE_TYPE, plain);
}

int batch_blamed_program(const char *log, unsigned count) {
    const char *line = log ? g_strrstr(log, " on function '") : NULL;
    const char *mark = line ? g_strrstr_len(line, strcspn(line, "\n"), MARK) : NULL;
    uint64_t index = mark ? g_ascii_strtoull(mark + strlen(MARK), NULL, 10) : count;
    return index < count ? (int)index : -1;
}
