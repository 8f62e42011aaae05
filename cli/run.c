#include "backend/llvm/api.h"
#include "cli/commands.h"
#include "cli/options.h"
#include "cli/print.h"
#include "support/clock.h"
#include "support/error.h"
#include "verify/validate/validate.h"

#include <stdio.h>

enum { RUN_SECONDS = 60 };

static int print_run(const Result *result, bool has_run, bool as_json) {
    if (as_json) {
        json_t *line = struct_to_json(&RESULT_TYPE, result);
        if (has_run)
            json_object_set_new(line, "packets", json_integer(result->packets));
        if (result->returned)
            json_object_del(line, "verdict");
        print_json_line(line);
    } else if (result->returned) {
        puts(result->report);
    } else {
        fprintf(stderr, "%s: %s: %s: %s\n", result->location, result->name,
                verdict_name(result->verdict), result->reason);
    }
    return result->returned ? 0 : verdict_exit_status(result->verdict);
}

// With no name given, the only function or else main.
static LLVMValueRef pick_function(LLVMModuleRef module, const char *name) {
    LLVMValueRef only = NULL;
    unsigned count = 0;
    for (LLVMValueRef function = LLVMGetFirstFunction(module); function;
         function = LLVMGetNextFunction(function))
        if (!LLVMIsDeclaration(function) && !count++)
            only = function;
    LLVMValueRef picked =
        !name && count == 1 ? only : LLVMGetNamedFunction(module, name ? name : "main");
    return picked && !LLVMIsDeclaration(picked) ? picked : NULL;
}

static int run(const Options *options, const char *name, bool as_json, GError **error) {
    const char *path = options->arguments[0];
    ValidateOptions settings = {.flags = options->flags,
                                .timeout_seconds = options->timeout_seconds};
    g_autoptr(Backend) backend = backend_open(options->backend, error);
    g_auto(LLVMContextRef) context = LLVMContextCreate();
    g_auto(LLVMModuleRef) module =
        backend ? options_read_module(options, context, path, &settings.flags, error) : NULL;
    if (!module || !backend_accepts(backend, &settings.flags, error))
        return EXIT_USAGE;
    LLVMValueRef function = pick_function(module, name);
    if (!function)
        return name ? fail(error, "no function named '%s' is defined in %s", name, path)
                    : fail(error, "run needs --function NAME");
    validate_prepare(module);
    double start = clock_seconds();
    g_auto(Compiled) compiled = validate_compile(backend, &settings.flags, module,
                                                 validate_compile_seconds(&settings, module));
    g_autoptr(Validator) validator = validator_new();
    g_autoptr(Unit) unit =
        compiled.status == COMPILE_OK
            ? unit_new(validator, backend, module, compiled.output, &settings, error)
            : NULL;
    g_autoptr(Result) result = NULL;
    if (compiled.status != COMPILE_OK)
        result = validate_failure(&compiled, llvm_name(function), path, start);
    else if (unit)
        result = unit_execute(unit, function, options->arguments + 1, path, error);
    return result ? print_run(result, unit, as_json) : EXIT_USAGE;
}

int command_run(char **argv, GError **error) {
    const char *function = NULL;
    gboolean as_json = false;
    const GOptionEntry entries[] = {
        {"function", 0, 0, G_OPTION_ARG_FILENAME, &function,
         "What to run (default: the only function, or main)", "NAME"},
        {"json", 0, 0, G_OPTION_ARG_NONE, &as_json, "Print the result as JSON", NULL},
        G_OPTION_ENTRY_NULL};
    const CommandUsage usage = {
        "FILE --function NAME -- ARG...",
        "Compiles a file, and runs one function's code on the machine model.",
        "An argument is a number (42, -1, 0x2a, 1.5), a vector ('<1, 2>'), or @global.\n\n"
        "Example:\n  backstop run f.ll --function f -- 0x12345678 -3\n",
        OPTIONS_TARGET | OPTIONS_BACKEND | OPTIONS_C, entries};
    g_auto(Options) options = {.timeout_seconds = RUN_SECONDS};
    if (!options_parse(&options, &usage, argv, error))
        return EXIT_USAGE;
    if (!options.arguments[0])
        return fail(error, "run needs a file");
    return run(&options, function, as_json, error);
}
