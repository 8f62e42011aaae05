// Any llc, as a child process.
#include "backend/driver.h"
#include "backend/llvm/api.h"
#include "backend/llvm/downgrade.h"
#include "backend/llvm/failure.h"
#include "support/error.h"
#include "support/process.h"
#include "support/text.h"

#include <signal.h>

enum { OLDEST_RELEASE = 16, VERSION_SECONDS = 60, HELP_SECONDS = 5 };

typedef struct Llc {
    Backend backend;
    Downgrader *downgrader;
    char *targets; // what --version printed
    char *help;    // its lists of CPUs and features
} Llc;

static bool lists(const Llc *llc, const char *name) {
    g_autofree char *entry = g_strdup_printf("\n  %s ", name);
    // A wrapper that prints no list is given the benefit of the doubt.
    return !strstr(llc->help, "Available CPUs") || strstr(llc->help, entry);
}

static bool accepts(Backend *backend, const CodegenFlags *flags, GError **error) {
    const Llc *llc = (Llc *)backend;
    g_autofree char *entry = g_strdup_printf(" %s ", flags->target);
    if (strstr(llc->targets, "Registered Targets") && !strstr(llc->targets, entry))
        return fail(error, "%s was built without the %s target", backend->llc, flags->target);
    if (!lists(llc, flags->cpu))
        return fail(error, "%s (%s) has no CPU '%s'", backend->llc, backend->version, flags->cpu);
    g_auto(GStrv) features = g_strsplit(flags->features, ",", -1);
    for (char **feature = features; *feature; feature++)
        if (!lists(llc, *feature + 1))
            return fail(error, "%s (%s) has no feature '%s'", backend->llc, backend->version,
                        *feature + 1);
    return true;
}

static char *print(const Backend *backend, LLVMModuleRef module) {
    return downgrade(((const Llc *)backend)->downgrader, module);
}

static Compiled decline(char *reason) {
    return (Compiled){.status = COMPILE_DECLINED, .reason = reason};
}

static Compiled compile(Backend *backend, const CompileRequest *request) {
    const Llc *llc = (Llc *)backend;
    g_autoptr(GError) error = NULL;
    if (!accepts(backend, request->flags, &error))
        return decline(g_strdup(error->message));
    const char *missing = downgrade_missing_intrinsic(llc->downgrader, request->module);
    if (missing)
        return decline(g_strdup_printf("%s has no %s", backend->version, missing));

    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    g_auto(GStrv) arguments = codegen_llc_arguments(request->flags);
    g_strv_builder_add(words, backend->llc);
    g_strv_builder_addv(words, (const char **)arguments);
    g_strv_builder_add_many(
        words, request->kind == OUTPUT_OBJECT ? "-filetype=obj" : "-filetype=asm", "-o", "-", NULL);
    g_auto(GStrv) argv = g_strv_builder_end(words);
    g_autofree char *text = print(backend, request->module);
    ProcessSpec spec = {.argv = (const char *const *)argv,
                        .input = text,
                        .input_size = strlen(text),
                        .timeout_seconds = request->timeout_seconds,
                        .timeout_signal = SIGABRT,
                        .memory_limit = BACKEND_MEMORY_BYTES,
                        .environment = "LLVM_DISABLE_SYMBOLIZATION=1"};
    g_auto(ProcessResult) result = {0};
    if (!process_run(&spec, &result, &error))
        return decline(g_strdup(error->message));
    if (!process_succeeded(&result))
        return failure_explain(request->flags->target, result.errors, result.status,
                               result.timed_out ? request->timeout_seconds : 0);
    missing = downgrade_called_intrinsic(request->module, result.output);
    if (missing)
        return decline(g_strdup_printf("%s has no %s", backend->version, missing));
    return (Compiled){.status = COMPILE_OK, .output = g_steal_pointer(&result.output)};
}

static void clear(Backend *backend) {
    Llc *llc = (Llc *)backend;
    g_clear_pointer(&llc->downgrader, downgrader_free);
    g_free(llc->targets);
    g_free(llc->help);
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

static bool read_help(Llc *llc, GError **error) {
    static const char *const TRIPLES[] = {"-mtriple=hexagon", "-mtriple=r600"};
    g_autoptr(GString) help = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(TRIPLES); i++) {
        const char *argv[] = {llc->backend.llc, TRIPLES[i], "-mcpu=help", NULL};
        g_auto(ProcessResult) result = {0};
        if (!process_run(&(ProcessSpec){.argv = argv, .timeout_seconds = HELP_SECONDS}, &result,
                         error))
            return false;
        g_string_append(help, result.errors);
    }
    llc->help = g_strdup(help->str);
    return true;
}

Backend *llc_open(const char *program, GError **error) {
    Llc *llc = g_new0(Llc, 1);
    llc->backend = (Backend){.llc = g_strdup(program),
                             .print = print,
                             .compile = compile,
                             .accepts = accepts,
                             .clear = clear};
    if (!read_version(llc, error) || !read_help(llc, error)) {
        backend_close(&llc->backend);
        return NULL;
    }
    llc->downgrader = downgrader_new(llc->backend.release);
    return &llc->backend;
}
