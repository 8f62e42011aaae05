// Readies a module for its backend, and validates a function that is compiled by itself.
#include "backend/llvm/api.h"
#include "backend/module.h"
#include "support/clock.h"
#include "verify/ir/program.h"
#include "verify/validate/validate.h"

static const double LEAST_COMPILE_SECONDS = 3, COMPILE_SECONDS_PER_INSTRUCTION = 0.01;

static void give_symbol(LLVMValueRef global, unsigned *unnamed) {
    if (!*value_name(global)) {
        g_autofree char *name = g_strdup_printf("unnamed.%u", (*unnamed)++);
        LLVMSetValueName2(global, name, strlen(name));
    }
    if (LLVMGetLinkage(global) == LLVMPrivateLinkage)
        LLVMSetLinkage(global, LLVMInternalLinkage);
}

void validate_prepare(LLVMModuleRef module) {
    unsigned unnamed = 0;
    for (LLVMValueRef global = LLVMGetFirstGlobal(module); global;
         global = LLVMGetNextGlobal(global))
        give_symbol(global, &unnamed);
    for (LLVMValueRef function = LLVMGetFirstFunction(module); function;
         function = LLVMGetNextFunction(function))
        give_symbol(function, &unnamed);
}

double validate_compile_seconds(const ValidateOptions *options, LLVMModuleRef module) {
    double seconds = MAX(options->timeout_seconds, LEAST_COMPILE_SECONDS);
    for (LLVMValueRef function = LLVMGetFirstFunction(module); function;
         function = LLVMGetNextFunction(function))
        for (LLVMValueRef value = NULL; (value = instruction_after(function, value));)
            seconds += COMPILE_SECONDS_PER_INSTRUCTION;
    return seconds;
}

json_t *validate_function(Validator *validator, Backend *backend, LLVMValueRef function,
                          const ValidateOptions *options, const char *location) {
    double start = clock_seconds();
    validate_prepare(LLVMGetGlobalParent(function));
    const char *name = value_name(function);
    g_auto(LLVMModuleRef) module = module_isolate(function);
    g_auto(Compiled) compiled = backend_compile(backend, &options->flags, module, OUTPUT_OBJECT,
                                                validate_compile_seconds(options, module));
    if (compiled.status != COMPILE_OK)
        return validate_failure(&compiled, name, options, location, start);
    g_autoptr(GError) error = NULL;
    g_autoptr(Unit) unit = unit_new(validator, module, compiled.output, options, &error);
    json_t *result = unit ? unit_validate(unit, LLVMGetNamedFunction(module, name), location)
                          : result_new(name, location, VERDICT_UNSUPPORTED);
    if (!unit)
        result_set(result, "reason", "the backend's object cannot be linked: %s", error->message);
    json_object_set_new(result, "seconds", json_real(clock_seconds() - start));
    return result;
}
