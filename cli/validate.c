#include "cli/commands.h"
#include "cli/gate.h"
#include "cli/print.h"
#include "cli/smt_folder.h"
#include "support/error.h"
#include "triage/baseline.h"
#include "triage/input_file.h"
#include "verify/hexagon/qemu.h"
#include "verify/solver/certify/certify.h"
#include "verify/validate/files.h"

#include <stdio.h>

enum { VALIDATE_SECONDS = 10, MAX_UNROLL = 4096 };

typedef struct Listener {
    const Options *options;
    const Baseline *baseline;
    VerdictCounts counts;
    Gate *gate; // if there is a base
    SmtFolder *smt_folder;
} Listener;

static GArray *find_builds(void *listener, const char *path, GError **error) {
    const Options *options = ((Listener *)listener)->options;
    g_autoptr(GPtrArray) notes = g_ptr_array_new_with_free_func(g_free);
    GArray *builds = input_builds(
        path, &(GivenFlags){options->flags, options->level_given, options->relocation_given}, notes,
        error);
    for (unsigned i = 0; i < notes->len; i++)
        fprintf(stderr, "backstop: %s\n", (char *)notes->pdata[i]);
    return builds;
}

static void show_progress(G_GNUC_UNUSED void *listener, const char *path, unsigned number,
                          unsigned count) {
    fprintf(stderr, "[%u/%u] %s\n", number, count, path);
}

static void report(void *context, Result *result) {
    Listener *listener = context;
    smt_folder_add(listener->smt_folder, result);
    baseline_mark(listener->baseline, result);
    counts_add(&listener->counts, result);
    if (listener->gate)
        gate_add(listener->gate, GATE_VALIDATE, result);
    if (listener->options->json || !listener->gate)
        print_result(result, listener->options->json);
}

static void complain(G_GNUC_UNUSED void *listener, const GError *error) {
    fprintf(stderr, "backstop: %s\n", error->message);
}

static int validate(const Options *options, FilesJob job, SmtFolder *smt_folder, GError **error) {
    g_autoptr(Backend) backend = backend_open(options->backend, error);
    g_autoptr(Baseline) baseline = backend ? baseline_read(options->baseline, error) : NULL;
    g_auto(GateRun) run = {0};
    if (!baseline || !gate_run_open(&run, options, backend, error))
        return EXIT_USAGE;
    Listener listener = {options, .baseline = baseline, .gate = run.gate, smt_folder};
    job.base = run.base;
    job.paths = options->arguments;
    job.backend = backend;
    job.options.flags = options->flags;
    job.options.timeout_seconds = options->timeout_seconds;
    job.jobs = options->jobs;
    job.shard = options->shard;
    job.shards = options->shards;
    job.context = &listener;
    bool is_read = validate_files(&job, error);
    if (!is_read && !listener.counts.total)
        return EXIT_USAGE;
    if (run.gate) {
        gate_start(run.gate, GATE_VALIDATE)->unreadable = !is_read;
        print_certified(options->json ? stderr : stdout, "", &listener.counts);
        return gate_run_finish(&run, options);
    }
    print_counts(options, &listener.counts, "function");
    return counts_exit_status(&listener.counts);
}

int command_validate(char **argv, GError **error) {
    const char *object = NULL, *function = NULL, *smt_path = NULL;
    gint unroll = G_MININT;
    gboolean confirm = false, certify = false, invariants = false;
    const GOptionEntry entries[] = {
        {"function", 0, 0, G_OPTION_ARG_FILENAME, &function, "Check only this function", "NAME"},
        {"object", 0, 0, G_OPTION_ARG_FILENAME, &object, "Check this object, and compile nothing",
         "FILE"},
        {"unroll", 0, 0, G_OPTION_ARG_INT, &unroll,
         "How often a loop may repeat, where induction fails (default: up to 8)", "N"},
        {"invariants", 0, 0, G_OPTION_ARG_NONE, &invariants,
         "Show the invariant that proves each loop", NULL},
        {"confirm", 0, 0, G_OPTION_ARG_NONE, &confirm, "Run each counterexample under QEMU too",
         NULL},
        {"certify", 0, 0, G_OPTION_ARG_NONE, &certify, "Have Z3 confirm each proof", NULL},
        SMT_FOLDER_ENTRY(smt_path),
        G_OPTION_ENTRY_NULL};
    const CommandUsage usage = {
        "PATH... [-- CLANG_FLAG...]",
        "Compiles each function of files of IR, C or C++, of folders, or of a "
        "compile_commands.json, and checks the code against the IR.",
        "Examples:\n  backstop validate f.ll\n"
        "  backstop validate src/ -O3 --backend build/bin/llc --json\n"
        "  backstop validate src/ --backend patched/bin/llc --base main/bin/llc\n"
        "  backstop validate f.c -Os -mllvm -disable-hsdr -- -std=gnu89 -G0\n"
        "  backstop validate build/compile_commands.json\n"
        "  backstop validate f.ll --object f.o --function main\n",
        OPTIONS_TARGET | OPTIONS_BACKEND | OPTIONS_C | OPTIONS_RESULTS | OPTIONS_PARALLEL |
            OPTIONS_BASE,
        entries};
    g_auto(Options) options = {.timeout_seconds = VALIDATE_SECONDS};
    if (!options_parse(&options, &usage, argv, error))
        return EXIT_USAGE;
    if (!options.arguments[0])
        return fail(error, "validate needs a file or a folder");
    if (confirm && !qemu_require(error))
        return EXIT_USAGE;
    if (unroll != G_MININT && (unroll < 1 || unroll > MAX_UNROLL))
        return fail(error, "--unroll takes a number from 1 to %d", MAX_UNROLL);
    SmtFolder smt_folder;
    if (!smt_folder_open(&smt_folder, smt_path, error))
        return EXIT_USAGE;
    g_autoptr(Certifier) certifier =
        certify || smt_path ? certifier_new((CertifyOptions){.keeps_queries = smt_path}) : NULL;
    int status = validate(&options,
                          (FilesJob){.object = object,
                                     .function = function,
                                     .options = {.unroll = MAX(unroll, 0),
                                                 .confirm = confirm,
                                                 .shows_invariants = invariants,
                                                 .certifier = certifier},
                                     .find_builds = find_builds,
                                     .show_progress = show_progress,
                                     .report = report,
                                     .complain = complain},
                          &smt_folder, error);
    smt_folder_close(&smt_folder, error);
    return status;
}
