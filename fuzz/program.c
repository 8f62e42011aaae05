#include "fuzz/program.h"

#include "backend/llvm/clone.h"
#include "backend/llvm/cpus.h"
#include "backend/llvm/edit.h"
#include "backend/module.h"
#include "support/error.h"
#include "triage/finding.h"

#include <llvm-c/DebugInfo.h>

static FuzzProgram *fuzz_program_new(FuzzProgram program) {
    return g_memdup2(&program, sizeof program);
}

FuzzProgram *fuzz_program_generate(LLVMContextRef context, uint64_t seed,
                                   const GenOptions *options) {
    CodegenFlags flags = generate_flags(seed, options);
    LLVMModuleRef module = generate_module(context, &flags);
    return fuzz_program_new(
        (FuzzProgram){module, generate_function(module, "f", seed, &flags, options), flags,
                      g_strdup_printf("gen --seed %" G_GUINT64_FORMAT, seed)});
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

FuzzProgram *fuzz_program_parse(LLVMContextRef context, const char *text, size_t size,
                                const GenOptions *options, GError **error) {
    g_autoptr(Finding) finding = finding_parse("input", text, size, error);
    if (!finding)
        return NULL;
    CodegenFlags flags = generate_override(finding->flags, options);
    g_auto(LLVMModuleRef) module =
        module_parse(context, "input", finding->ir, strlen(finding->ir), &flags, error);
    if (!module)
        return NULL;
    LLVMValueRef function = find_function(module, finding_get(finding, KEY_FUNCTION));
    if (!function) {
        fail(error, "the input defines no function");
        return NULL;
    }
    return fuzz_program_new((FuzzProgram){g_steal_pointer(&module), function, flags,
                                          g_strdup(finding_get(finding, KEY_ORIGIN))});
}

FuzzProgram *fuzz_program_isolate(LLVMValueRef function, const CodegenFlags *flags,
                                  const char *origin) {
    LLVMModuleRef module = module_isolate(function);
    LLVMStripModuleDebugInfo(module);
    function = find_function(module, llvm_name(function));
    LLVMSetLinkage(function, LLVMExternalLinkage);
    // A campaign varies the CPU and features by its flags alone.
    CodegenFlags own = *flags;
    own.features = codegen_function_flags(flags, function).features;
    own.features = cpus_nearest_builtin(own).features;
    codegen_forget_own(function);
    return fuzz_program_new((FuzzProgram){module, function, own, g_strdup(origin)});
}

FuzzProgram *fuzz_program_copy(const FuzzProgram *program) {
    LLVMModuleRef module = module_clone(program->module);
    return fuzz_program_new((FuzzProgram){module,
                                          find_function(module, llvm_name(program->function)),
                                          program->flags, g_strdup(program->origin)});
}

void fuzz_program_free(FuzzProgram *program) {
    if (!program)
        return;
    LLVMDisposeModule(program->module);
    g_free(program->origin);
    g_free(program);
}

char *fuzz_program_print(const FuzzProgram *program) {
    g_autoptr(LLVMMessage) ir = LLVMPrintModuleToString(program->module);
    g_autoptr(Finding) finding = finding_new(&program->flags, ir);
    finding_set(finding, KEY_FUNCTION, llvm_name(program->function));
    finding_set(finding, KEY_ORIGIN, program->origin);
    return finding_print(finding);
}

unsigned fuzz_program_size(const FuzzProgram *program) {
    g_autoptr(GPtrArray) instructions = edit_instructions(program->function);
    return instructions->len;
}

static void ignore(G_GNUC_UNUSED LLVMDiagnosticInfoRef diagnostic, G_GNUC_UNUSED void *context) {}

LLVMContextRef fuzz_program_context(void) {
    LLVMContextRef context = LLVMContextCreate();
    LLVMContextSetDiagnosticHandler(context, ignore, NULL);
    return context;
}
