#include "fuzz/specimen.h"

#include "backend/llvm/clone.h"
#include "backend/llvm/edit.h"
#include "backend/module.h"
#include "fuzz/finding.h"
#include "support/error.h"

#include <llvm-c/DebugInfo.h>

static Specimen *specimen_new(Specimen specimen) {
    return g_memdup2(&specimen, sizeof specimen);
}

Specimen *specimen_generate(LLVMContextRef context, uint64_t seed, const GenOptions *options) {
    CodegenFlags flags = generate_flags(seed, options);
    LLVMModuleRef module = generate_module(context, &flags);
    return specimen_new((Specimen){module, generate_function(module, "f", seed, &flags, options),
                                   flags, g_strdup_printf("gen --seed %" G_GUINT64_FORMAT, seed)});
}

static LLVMValueRef find_function(LLVMModuleRef module, const char *name) {
    LLVMValueRef function = name ? LLVMGetNamedFunction(module, name) : NULL;
    if (function && !LLVMIsDeclaration(function))
        return function;
    function = LLVMGetFirstFunction(module);
    while (function && LLVMIsDeclaration(function))
        function = LLVMGetNextFunction(function);
    return function;
}

Specimen *specimen_parse(LLVMContextRef context, const char *text, size_t size,
                         const GenOptions *options, GError **error) {
    g_autoptr(Finding) finding = finding_parse("input", text, size, error);
    if (!finding)
        return NULL;
    CodegenFlags flags = generate_override(finding->flags, options);
    g_auto(LLVMModuleRef) module =
        module_parse(context, "input", finding->ir, strlen(finding->ir), &flags, error);
    if (!module)
        return NULL;
    LLVMValueRef function = find_function(module, finding_get(finding, "function"));
    if (!function) {
        fail(error, "the input defines no function");
        return NULL;
    }
    return specimen_new((Specimen){g_steal_pointer(&module), function, flags,
                                   g_strdup(finding_get(finding, "origin"))});
}

Specimen *specimen_isolate(LLVMValueRef function, const CodegenFlags *flags, const char *origin) {
    LLVMModuleRef module = module_isolate(function);
    LLVMStripModuleDebugInfo(module);
    function = find_function(module, llvm_name(function));
    LLVMSetLinkage(function, LLVMExternalLinkage);
    return specimen_new((Specimen){module, function, *flags, g_strdup(origin)});
}

Specimen *specimen_copy(const Specimen *specimen) {
    LLVMModuleRef module = module_clone(specimen->module);
    return specimen_new((Specimen){module, find_function(module, llvm_name(specimen->function)),
                                   specimen->flags, g_strdup(specimen->origin)});
}

void specimen_free(Specimen *specimen) {
    if (!specimen)
        return;
    LLVMDisposeModule(specimen->module);
    g_free(specimen->origin);
    g_free(specimen);
}

char *specimen_print(const Specimen *specimen) {
    g_autoptr(LLVMMessage) ir = LLVMPrintModuleToString(specimen->module);
    g_autoptr(Finding) finding = finding_new(&specimen->flags, ir);
    finding_set(finding, "function", llvm_name(specimen->function));
    finding_set(finding, "origin", specimen->origin);
    return finding_print(finding);
}

unsigned specimen_size(const Specimen *specimen) {
    g_autoptr(GPtrArray) instructions = edit_instructions(specimen->function);
    return instructions->len;
}

static void ignore(G_GNUC_UNUSED LLVMDiagnosticInfoRef diagnostic, G_GNUC_UNUSED void *context) {}

LLVMContextRef specimen_context(void) {
    LLVMContextRef context = LLVMContextCreate();
    LLVMContextSetDiagnosticHandler(context, ignore, NULL);
    return context;
}
