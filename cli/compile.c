#include "backend/llvm/api.h"
#include "backend/module.h"
#include "cli/commands.h"
#include "cli/options.h"
#include "support/error.h"
#include "support/file.h"
#include "verify/validate/validate.h"

#include <stdio.h>

enum { COMPILE_SECONDS = 60 };

static int report_failure(const char *path, const Compiled *compiled) {
    Verdict verdict = compiled->status == COMPILE_CRASHED ? VERDICT_CRASHED : VERDICT_UNSUPPORTED;
    fprintf(stderr, "%s%s: %s: %s\n", compiled->log ? compiled->log : "", path,
            verdict_name(verdict), compiled->reason);
    return verdict_exit_status(verdict);
}

typedef struct Request {
    const char *output, *function;
    gboolean assembly, ir;
} Request;

static bool keep_only(LLVMModuleRef *module, const char *name, const char *path, GError **error) {
    validate_prepare(*module);
    LLVMValueRef function = LLVMGetNamedFunction(*module, name);
    if (!function || LLVMIsDeclaration(function))
        return fail(error, "no function named '%s' is defined in %s", name, path);
    g_auto(LLVMModuleRef) whole = *module;
    *module = module_isolate(function);
    return whole;
}

static int compile(Options *options, const Request *request, GError **error) {
    const char *output = request->output ? request->output : "-";
    OutputKind kind = request->assembly ? OUTPUT_ASSEMBLY : OUTPUT_OBJECT;
    const char *path = options->arguments[0];
    g_autoptr(Backend) backend = backend_open(options->backend, error);
    g_auto(LLVMContextRef) context = LLVMContextCreate();
    g_auto(LLVMModuleRef) module =
        backend ? options_read_module(options, context, path, &options->flags, error) : NULL;
    if (!module || !backend_accepts(backend, &options->flags, error) ||
        (request->function && !keep_only(&module, request->function, path, error)))
        return EXIT_USAGE;
    if (request->ir) {
        validate_prepare(module);
        g_autofree char *ir = backend_print(backend, module);
        return file_write_text(output, ir, error) ? 0 : EXIT_USAGE;
    }
    Disassembler disassemble =
        kind == OUTPUT_ASSEMBLY ? target_disassembler(options->flags.target) : NULL;
    double seconds = validate_compile_seconds(
        &(ValidateOptions){.timeout_seconds = options->timeout_seconds}, module);
    g_auto(Compiled) compiled =
        kind == OUTPUT_OBJECT || disassemble
            ? validate_compile(backend, &options->flags, module, seconds)
            : backend_compile(backend, &options->flags, module, kind, seconds);
    if (compiled.status == COMPILE_OK && !g_bytes_get_size(compiled.output)) {
        compiled.status = COMPILE_CRASHED;
        compiled.reason = g_strdup("the backend claims success, but wrote nothing");
    }
    if (compiled.status != COMPILE_OK)
        return report_failure(path, &compiled);
    g_autofree char *text = disassemble ? disassemble(compiled.output, error) : NULL;
    if (text)
        file_write_text(output, text, error);
    else if (!disassemble)
        file_write(output, g_bytes_get_data(compiled.output, NULL),
                   g_bytes_get_size(compiled.output), error);
    return 0;
}

int command_compile(char **argv, GError **error) {
    Request request = {0};
    const GOptionEntry entries[] = {{"output", 'o', 0, G_OPTION_ARG_FILENAME, &request.output,
                                     "Where to write; - is standard output", "OUT"},
                                    {"assembly", 'S', 0, G_OPTION_ARG_NONE, &request.assembly,
                                     "Write assembly, not an object", NULL},
                                    {"emit-llvm", 0, 0, G_OPTION_ARG_NONE, &request.ir,
                                     "Write the IR that the backend would get", NULL},
                                    {"function", 0, 0, G_OPTION_ARG_FILENAME, &request.function,
                                     "Compile only this function", "NAME"},
                                    G_OPTION_ENTRY_NULL};
    const CommandUsage usage = {"FILE -o OUT [-- CLANG_FLAG...]",
                                "Compiles a file of IR, C or C++ as validate does.",
                                "Example:\n  backstop compile f.ll -S -o - --backend llc-19\n",
                                OPTIONS_TARGET | OPTIONS_BACKEND | OPTIONS_C, entries};
    g_auto(Options) options = {.timeout_seconds = COMPILE_SECONDS};
    if (!options_parse(&options, &usage, argv, error))
        return EXIT_USAGE;
    if (g_strv_length(options.arguments) != 1)
        return fail(error, "compile takes one file");
    if (!request.output && !request.assembly && !request.ir)
        return fail(error, "compile needs -o OUT, or -S to print assembly");
    return compile(&options, &request, error);
}
