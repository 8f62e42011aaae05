// Any llc, as a child process.
#include "backend/llvm/llc.h"

#include "backend/llvm/api.h"
#include "backend/llvm/cpus.h"
#include "backend/llvm/downgrade.h"
#include "backend/llvm/failure.h"
#include "backend/switches.h"
#include "support/error.h"
#include "support/process.h"
#include "support/text.h"

#include <signal.h>

enum { OLDEST_RELEASE = 16, VERSION_SECONDS = 60, HELP_SECONDS = 60 };

typedef struct Llc {
    Backend backend;
    Downgrader *downgrader;
    char *targets; // what --version printed
    GData *help;   // for each target, its lists of CPUs and features
    LlcProgram program;
} Llc;

// What it prints on standard error, with `flag` after `words`. The caller frees it.
static char *ask(const char *path, char *const *words, const char *flag, bool *succeeded) {
    g_autoptr(GStrvBuilder) all = g_strv_builder_new();
    g_strv_builder_add(all, path);
    g_strv_builder_addv(all, (const char **)words);
    g_strv_builder_add(all, flag);
    g_auto(GStrv) argv = g_strv_builder_end(all);
    g_auto(ProcessResult) result = {0};
    if (!process_run(
            &(ProcessSpec){.argv = (const char *const *)argv, .timeout_seconds = HELP_SECONDS},
            &result, NULL))
        return g_strdup("");
    if (succeeded)
        *succeeded = process_succeeded(&result);
    return g_steal_pointer(&result.errors);
}

bool llc_accepts_switches(const char *path, const char *switches, GError **error) {
    g_auto(GStrv) words = switches_split(switches);
    g_autofree char *log = ask(path, words, "--version", NULL);
    g_autofree char *refusal = failure_find_bad_switch(log);
    return !refusal || fail(error, "-mllvm: %s: %s", path, refusal);
}

bool llc_reads(const char *path, const CodegenFlags *flags, const char *file) {
    g_autofree char *triple = g_strconcat("-mtriple=", flags->triple, NULL);
    bool succeeded = false;
    g_free(
        ask(path,
            (char *[]){triple, "-stop-before=pre-isel-intrinsic-lowering", "-o", "/dev/null", NULL},
            file, &succeeded));
    return succeeded;
}

static bool accepts_module(Llc *llc, const CodegenFlags *flags, LLVMModuleRef module,
                           GError **error) {
    const Backend *backend = &llc->backend;
    g_autofree char *entry = g_strdup_printf(" %s ", flags->target);
    if (strstr(llc->targets, "Registered Targets") && !strstr(llc->targets, entry))
        return fail(error, "%s was built without the %s target", backend->llc, flags->target);
    if (!g_datalist_get_data(&llc->help, flags->target)) {
        g_autofree char *triple = g_strconcat("-mtriple=", flags->target, NULL);
        g_datalist_set_data_full(&llc->help, flags->target,
                                 ask(backend->llc, (char *[]){triple, NULL}, "-mcpu=help", NULL),
                                 g_free);
    }
    g_autofree char *owner = g_strdup_printf("%s (%s)", backend->llc, backend->version);
    return cpus_accept(g_datalist_get_data(&llc->help, flags->target), owner, flags, module, error);
}

static bool accepts(Backend *backend, const CodegenFlags *flags, GError **error) {
    return accepts_module((Llc *)backend, flags, NULL, error);
}

static char *print(const Backend *backend, LLVMModuleRef module) {
    return downgrade(((const Llc *)backend)->downgrader, module);
}

static Compiled decline(char *reason) {
    return (Compiled){.status = COMPILE_DECLINED, .reason = reason};
}

Compiled llc_compile(LlcProgram *program, const CompileRequest *request, const char *text) {
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    g_auto(GStrv) arguments = codegen_llc_arguments(request->flags);
    g_strv_builder_add_many(words, program->path,
                            request->kind == OUTPUT_OBJECT ? "-filetype=obj" : "-filetype=asm",
                            "-o", "-", NULL);
    g_strv_builder_addv(words, (const char **)arguments);
    g_auto(GStrv) argv = g_strv_builder_end(words);
    ProcessSpec spec = {.argv = (const char *const *)argv,
                        .input = text,
                        .input_size = strlen(text),
                        .timeout_seconds = request->timeout_seconds,
                        .timeout_signal = SIGABRT,
                        .memory_limit = program->is_sanitised ? 0 : BACKEND_MEMORY_BYTES,
                        .environment = "LLVM_DISABLE_SYMBOLIZATION=1"};
    g_autoptr(GError) error = NULL;
    g_auto(ProcessResult) result = {0};
    if (!process_run(&spec, &result, &error))
        return decline(g_strdup(error->message));
    if (!program->is_sanitised && failure_is_for_shadow_memory(result.errors)) {
        program->is_sanitised = true;
        return llc_compile(program, request, text);
    }
    // UBSan goes on after a report, unless it is told otherwise.
    if (!process_succeeded(&result) || failure_has_sanitizer_report(result.errors))
        return failure_explain(request->flags->target, result.errors, result.status,
                               result.timed_out ? request->timeout_seconds : 0);
    return (Compiled){.status = COMPILE_OK, .output = g_steal_pointer(&result.output)};
}

static Compiled compile(Backend *backend, const CompileRequest *request) {
    Llc *llc = (Llc *)backend;
    g_autoptr(GError) error = NULL;
    if (!accepts_module(llc, request->flags, request->module, &error))
        return decline(g_strdup(error->message));
    const char *missing = downgrade_missing_intrinsic(llc->downgrader, request->module);
    if (missing)
        return decline(g_strdup_printf("%s has no %s", backend->version, missing));
    g_autofree char *text = print(backend, request->module);
    Compiled compiled = llc_compile(&llc->program, request, text);
    if (compiled.status != COMPILE_OK ||
        !(missing = downgrade_called_intrinsic(request->module, compiled.output)))
        return compiled;
    compiled_clear(&compiled);
    return decline(g_strdup_printf("%s has no %s", backend->version, missing));
}

static void clear(Backend *backend) {
    Llc *llc = (Llc *)backend;
    g_clear_pointer(&llc->downgrader, downgrader_free);
    g_free(llc->targets);
    g_datalist_clear(&llc->help);
}

static bool read_version(Llc *llc, GError **error) {
    const char *program = llc->backend.llc;
    g_autofree char *found = g_find_program_in_path(program);
    if (!found)
        return fail(error, "there is no backend '%s': give llvm, or the name or path of an llc",
                    program);
    g_autoptr(GBytes) output =
        process_output(&(ProcessSpec){.argv = (const char *[]){program, "--version", NULL},
                                      .timeout_seconds = VERSION_SECONDS},
                       error);
    if (!output)
        return false;
    const char *text = text_of_bytes(output);
    g_autofree char *number = text_find("LLVM version (\\d\\S*)", text);
    if (!number)
        return fail(error, "%s is not an llc: its --version names no LLVM release", program);
    llc->backend.version = g_strconcat("LLVM ", number, NULL);
    llc->backend.release = g_ascii_strtoull(number, NULL, 10);
    if (llc->backend.release < OLDEST_RELEASE)
        return fail(error, "%s is LLVM %s; the oldest release that works is %d", program, number,
                    OLDEST_RELEASE);
    llc->targets = g_strdup(text);
    return true;
}

Backend *llc_open(const char *program, GError **error) {
    Llc *llc = g_new0(Llc, 1);
    llc->backend = (Backend){.llc = g_strdup(program),
                             .print = print,
                             .compile = compile,
                             .accepts = accepts,
                             .clear = clear};
    if (!read_version(llc, error)) {
        backend_close(&llc->backend);
        return NULL;
    }
    llc->program.path = llc->backend.llc;
    llc->downgrader = downgrader_new(llc->backend.release);
    return &llc->backend;
}
