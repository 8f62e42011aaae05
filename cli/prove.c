#include "verify/prove/prove.h"
#include "cli/commands.h"
#include "cli/print.h"
#include "cli/print_answer.h"
#include "cli/prove_options.h"
#include "cli/smt_folder.h"
#include "support/error.h"
#include "triage/baseline.h"
#include "verify/prove/counts.h"
#include "verify/result/family.h"
#include "verify/solver/certify/certify.h"

typedef struct Listener {
    const Options *options;
    const Baseline *baseline;
    VerdictCounts counts;
    RuleCounts *rule_counts;
    Gate *gate; // under a patch
    bool lists_all, lists_each;
    // The text waits from the first refuted rule on, since later ones may join its entry.
    GPtrArray *results;
    unsigned printed;
    SmtFolder *smt_folder;
} Listener;

static void print_if_listed(const Listener *listener, const Result *result) {
    if (listener->options->json || listener->lists_all ||
        (!result->change && result->verdict != VERDICT_PROVED))
        print_result(result, listener->options->json);
}

static void report(void *context, Result *result) {
    Listener *listener = context;
    smt_folder_add(listener->smt_folder, result);
    baseline_mark(listener->baseline, result);
    counts_add(&listener->counts, result);
    if (listener->gate)
        gate_add(listener->gate, GATE_PROVE, result);
    rule_counts_add(listener->rule_counts, result);
    if (!listener->lists_each) {
        list_add(&listener->results, struct_ref(result));
        if (!listener->counts.of[VERDICT_REFUTED])
            listener->printed++;
    }
    if (listener->lists_each || !listener->counts.of[VERDICT_REFUTED])
        print_if_listed(listener, result);
}

static void print_entries(const Listener *listener) {
    g_autoptr(GPtrArray) entries = rules_by_family(listener->results);
    for (guint i = listener->printed; i < entries->len; i++)
        print_if_listed(listener, entries->pdata[i]);
}

static void print_summary(const Listener *listener, const ProveJob *job) {
    FILE *out = listener->options->json ? stderr : stdout;
    if (listener->gate) {
        gate_start(listener->gate, GATE_PROVE)->checked += job->unchanged_count;
        print_certified(out, "", &listener->counts);
        print_answer(out, listener->gate);
        return;
    }
    if (listener->counts.total)
        rule_counts_print(listener->rule_counts, out);
    if (job->definition_count)
        fprintf(out, "Patterns taken as the definitions of their instructions: %zu\n",
                job->definition_count);
    print_counts(listener->options, &listener->counts, "rule");
}

static int prove(const Options *options, ProveJob job, bool all, SmtFolder *smt_folder,
                 GError **error) {
    g_autoptr(RuleCounts) rule_counts = rule_counts_new();
    g_autoptr(Backend) backend = backend_open(options->backend, error);
    g_autoptr(Baseline) baseline = backend ? baseline_read(options->baseline, error) : NULL;
    g_autoptr(Gate) gate = job.base_source ? struct_new(&GATE_TYPE) : NULL;
    g_autoptr(GPtrArray) results = list_new();
    Listener listener = {options,
                         baseline,
                         .rule_counts = rule_counts,
                         gate,
                         .lists_all = all || job.globs,
                         .lists_each = all || gate || options->json,
                         results,
                         .smt_folder = smt_folder};
    job.backend = backend;
    job.context = &listener;
    job.report = report;
    bool is_done = baseline && prove_files(&job, error);
    print_entries(&listener);
    if (is_done)
        print_summary(&listener, &job);

    return gate ? gate_exit_status(gate) : counts_exit_status(&listener.counts);
}

int command_prove(char **argv, GError **error) {
    ProveJob job = {0};
    const char *smt_path = NULL;
    gboolean all = false, no_cache = false, certify = false, no_certify = false;
    const GOptionEntry entries[] = {
        PROVE_ENTRIES(job, no_cache),
        {"base-src", 0, 0, G_OPTION_ARG_FILENAME, &job.base_source,
         "Check only the rules that differ from those in this tree", "DIR"},
        {"witnesses", 0, 0, G_OPTION_ARG_FILENAME, &job.witness_folder,
         "Write a function that should match each rule", "DIR"},
        {"all", 0, 0, G_OPTION_ARG_NONE, &all, "List each rule by itself, and proved ones too",
         NULL},
        {"certify", 0, 0, G_OPTION_ARG_NONE, &certify,
         "Give Z3 the whole time limit to confirm a hard proof", NULL},
        {"no-certify", 0, 0, G_OPTION_ARG_NONE, &no_certify, "Do not have Z3 confirm proofs", NULL},
        SMT_FOLDER_ENTRY(smt_path),
        G_OPTION_ENTRY_NULL};
    const CommandUsage usage = {
        "[FILE.td...]", "Checks each selection rule for all operands and all immediates.",
        "Examples:\n  backstop prove rules.td -I include\n"
        "  backstop prove --llvm-src patched --base-src llvm-project\n"
        "  backstop prove --llvm-src llvm-project --json > known.jsonl\n"
        "  backstop prove --llvm-src llvm-project --baseline known.jsonl\n"
        "  backstop prove --llvm-src llvm-project --rule HexagonPatterns.td:980\n",
        PROVE_GROUPS, entries};
    g_auto(Options) options = {.timeout_seconds = PROVE_SECONDS};
    if (!options_parse(&options, &usage, argv, error))
        return EXIT_USAGE;
    if (no_certify && (certify || smt_path))
        return fail(error, "--no-certify goes with neither --certify nor --smt-dir");
    SmtFolder smt_folder;
    if (!smt_folder_open(&smt_folder, smt_path, error))
        return EXIT_USAGE;
    g_autoptr(Certifier) certifier =
        no_certify ? NULL : certifier_new((CertifyOptions){!certify && !smt_path, smt_path});
    prove_job_fill(&job, &options, no_cache);
    job.certifier = certifier;
    int status = prove(&options, job, all, &smt_folder, error);
    smt_folder_close(&smt_folder, error);
    return status;
}
