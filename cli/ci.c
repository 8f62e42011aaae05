#include "cli/commands.h"
#include "cli/gen_options.h"
#include "cli/print_replay.h"
#include "cli/print_triage.h"
#include "cli/setup.h"
#include "fuzz/campaign/campaign.h"
#include "support/clock.h"
#include "support/error.h"
#include "support/file.h"
#include "support/folder.h"
#include "support/output.h"
#include "triage/inputs.h"
#include "triage/report/report.h"
#include "triage/triage.h"
#include "verify/prove/prove.h"

#include <math.h>

enum { DEFAULT_SECONDS = 300, GROUPS_IN_FULL = 5 };
static const double LEAST_FUZZ_SECONDS = 0.5;
// Shares of the time that is left. A long campaign's findings grow slowly, and so does triage's.
static const double PROVE_SHARE = 0.6, REPLAY_SHARE = 0.5, TRIAGE_SHARE = 0.33;
static const double LONG_TRIAGE_SECONDS = 120, LONG_TRIAGE_SHARE = 0.05;
// Of triage's time, what a campaign may use while it has found nothing to triage.
static const double LENT_SHARE = 0.7;
// For writing the report.
static const double SPARE_SHARE = 0.03, SPARE_SECONDS = 10;

typedef struct Ci {
    Options options;
    GenFlags gen;
    const char *time, *out, *engine, *corpus_folder, *llvm_source;
    double deadline;
    FILE *text; // for what a person reads
    Setup setup;
    Backend *backend;
    Corpus *corpus;
    Tally baseline; // counts the rules too
    CampaignOptions campaign;
    char *seeds[2];
    ReportData data;
    ReplayCounts replayed;
    json_t *witnessed; // see TriageJob
    size_t unreadable_findings;
    bool has_shown_miscompile;
} Ci;

static void ci_clear(Ci *ci) {
    options_clear(&ci->options);
    g_clear_pointer(&ci->backend, backend_close);
    g_clear_pointer(&ci->corpus, corpus_free);
    g_free(ci->seeds[0]);
    tally_clear(&ci->baseline);
    report_data_clear(&ci->data);
    json_decref(ci->witnessed);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Ci, ci_clear)

static double seconds_left(const Ci *ci) {
    return fmax(ci->deadline - clock_seconds(), 0);
}

// All that can be refused is refused before the work.
static bool prepare(Ci *ci, GError **error) {
    const Options *options = &ci->options;
    double seconds = DEFAULT_SECONDS;
    if (ci->time &&
        !options_parse_seconds("--time", ci->time, MAX_CAMPAIGN_SECONDS, &seconds, error))
        return false;
    if (ci->corpus_folder && !g_file_test(ci->corpus_folder, G_FILE_TEST_IS_DIR))
        return fail(error, "--corpus: %s is not a folder", ci->corpus_folder);
    ci->deadline = clock_seconds() + seconds - fmin(SPARE_SHARE * seconds, SPARE_SECONDS);
    ci->text = options->json ? stderr : stdout;
    ci->out = ci->out ? ci->out : "backstop-out";
    ci->corpus_folder = ci->corpus_folder ? ci->corpus_folder : corpus_default_folder();
    // The flags that are given steer the campaign. Cases and findings have their own.
    ci->setup = setup_of(options);
    ci->setup.flags = (CodegenFlags){.level = options->flags.level};
    ci->setup.level_given = ci->setup.relocation_given = false;
    ci->campaign = (CampaignOptions){.out = ci->out,
                                     .backend = options->backend,
                                     .engine = ci->engine,
                                     .jobs = options->jobs,
                                     .shard = options->shard,
                                     .timeout_seconds = options->timeout_seconds};
    return gen_flags_read_campaign(&ci->gen, options, &ci->campaign, error) &&
           (ci->backend = backend_open(options->backend, error)) &&
           (ci->corpus = corpus_open(ci->corpus_folder, error)) &&
           tally_start(&ci->baseline, options, error) && output_prepare_folder(ci->out, error);
}

static void take_rule(void *context, json_t *result) {
    Ci *ci = context;
    json_t *kept = json_copy(result);
    bool known = result_is_fault(result) && baseline_has(ci->baseline.baseline, result);
    if (known)
        json_object_set_new(kept, "known", json_true());
    if (!result_is_fault(result))
        json_object_del(kept, "report");
    json_array_append_new(ci->data.rules, kept);
    json_object_set_new(result, "quiet", json_boolean(known || !result_is_fault(result)));
    tally_add(&ci->baseline, result);
}

// The native backend brings its own.
static bool has_rules(const Ci *ci) {
    return ci->llvm_source || ci->options.arguments[0] || !backend_llc(ci->backend);
}

static bool prove(Ci *ci, GError **error) {
    ci->data.rules = json_array();
    if (!has_rules(ci))
        return true;
    g_auto(GStrv) include_folders = options_values_of(&ci->options, "-I");
    g_auto(GStrv) defines = options_values_of(&ci->options, "-D");
    const char *backend = ci->options.backend;
    char *own[] = {g_str_has_prefix(backend, NATIVE_WITH_RULES) && !ci->llvm_source
                       ? (char *)backend + strlen(NATIVE_WITH_RULES)
                       : NULL,
                   NULL};
    // A rule is proved from its instructions' syntax. Its witness checks their encodings too.
    if (!backend_llc(ci->backend) && !ci->llvm_source)
        ci->seeds[0] = g_build_filename(ci->out, "witnesses", NULL);
    fputs("Proving the rules.\n", stderr);
    return prove_files(&(ProveJob){.paths = ci->options.arguments[0] ? ci->options.arguments : own,
                                   .llvm_source = ci->llvm_source,
                                   .include_folders = include_folders,
                                   .defines = defines,
                                   .timeout_seconds = ci->options.timeout_seconds,
                                   .deadline = clock_seconds() + PROVE_SHARE * seconds_left(ci),
                                   .jobs = ci->options.jobs,
                                   .shard = ci->options.shard,
                                   .shards = ci->options.shards,
                                   .backend = ci->backend,
                                   .witness_folder = ci->seeds[0],
                                   .flags = ci->options.flags,
                                   .context = ci,
                                   .report = take_rule},
                       error);
}

static void take_case(void *context, json_t *result) {
    Ci *ci = context;
    baseline_excuse(ci->baseline.baseline, result);
    print_replayed(&ci->replayed, result, ci->options.json);
    if (!result_text(result, "error"))
        json_array_append(ci->data.cases, result);
}

static bool replay(Ci *ci, GError **error) {
    CodegenFlags flags = ci->options.flags;
    g_autofree char *folder =
        codegen_resolve(&flags, NULL, error) ? corpus_folder_for(&flags, ci->corpus_folder) : NULL;
    ci->data.cases = json_array();
    if (!folder || !g_file_test(folder, G_FILE_TEST_EXISTS))
        return folder;
    g_autoptr(GPtrArray) paths = inputs_find((char *[]){folder, NULL}, error);
    if (!paths)
        return false;
    fprintf(stderr, "Replaying the cases in %s.\n", folder);
    replay_run(&(ReplayJob){&ci->setup, ci->backend, paths, false,
                            clock_seconds() + REPLAY_SHARE * seconds_left(ci), take_case, ci});
    print_replay_counts(ci->text, &ci->replayed);
    fflush(ci->text);
    return true;
}

// A fault of this run is not let off because triage cannot make it happen again.
static void witness(Ci *ci, const char *path) {
    json_object_set_new_nocheck(ci->witnessed, path,
                                json_pack("{sb ss}", "unsorted", true, "reason",
                                          "it failed in the campaign, and not in the triage"));
}

static void take_unsorted(void *context, const char *path, bool is_certain) {
    if (is_certain)
        witness(context, path);
}

// The first miscompile that is quick to read is shown at once, so that a long run has something
// to show early.
static bool take_finding(void *context, json_t *result) {
    enum { MAX_SHOWN_LENGTH = 3000 };
    Ci *ci = context;
    const char *report = result_text(result, "report"), *qemu = result_text(result, "qemu");
    witness(ci, result_text(result, "location"));
    if (g_strcmp0(result_text(result, "signature"), "wrong checksum") == 0)
        json_object_set_new(ci->witnessed, result_text(result, "location"),
                            json_pack("{sO sO sO*}", "verdict", json_object_get(result, "verdict"),
                                      "signature", json_object_get(result, "signature"), "reason",
                                      json_object_get(result, "reason")));
    if (ci->has_shown_miscompile || !json_object_get(result, "counterexample") || !report ||
        strlen(report) > MAX_SHOWN_LENGTH || (qemu && !g_str_equal(qemu, "confirmed")))
        return true;
    fprintf(ci->text, "\nA miscompile, as it was found:\n%s: refuted: %s\n%s\n",
            result_text(result, "location"), result_text(result, "reason"), report);
    fflush(ci->text);
    ci->has_shown_miscompile = true;
    return true;
}

static bool fuzz(Ci *ci, GError **error) {
    double left = seconds_left(ci);
    double kept = fmin(TRIAGE_SHARE * left, LONG_TRIAGE_SECONDS + LONG_TRIAGE_SHARE * left);
    ci->campaign.seconds = fmax(left - kept, LEAST_FUZZ_SECONDS);
    ci->campaign.extra_seconds = LENT_SHARE * kept;
    // A shard may have got no rule.
    g_autoptr(GPtrArray) witnesses = ci->seeds[0] ? folder_list(ci->seeds[0], NULL) : NULL;
    ci->campaign.corpus = witnesses && witnesses->len ? ci->seeds : NULL;
    ci->campaign.on_finding = take_finding;
    ci->campaign.on_unsorted = take_unsorted;
    ci->campaign.context = ci;
    ci->witnessed = json_object();
    return (ci->data.campaign = campaign_run(&ci->campaign, error));
}

static bool triage(Ci *ci, GError **error) {
    g_autoptr(GPtrArray) paths = inputs_find((char *[]){(char *)ci->out, NULL}, error);
    if (!paths)
        return false;
    inputs_order_by_size(paths);
    Setup setup = ci->setup;
    setup.shard = 0, setup.shards = 1; // the campaign was this shard's own
    TriageProgress progress = triage_progress_start(paths->len, ci->text);
    ci->data.triage = triage_run(&(TriageJob){
        &setup, ci->backend, paths, ci->corpus, baseline_identities(ci->baseline.baseline),
        ci->deadline, triage_progress_show, &progress, ci->witnessed});
    ci->unreadable_findings = progress.unreadable;
    report_data_blame_rules(&ci->data);
    return true;
}

static bool write_report(const Ci *ci, GError **error) {
    g_autofree char *page = g_build_filename(ci->out, "report.html", NULL);
    g_autofree char *drafts = g_build_filename(ci->out, "report-drafts", NULL);
    g_autofree char *junit = g_build_filename(ci->out, "junit.xml", NULL);
    g_autofree char *xml = report_junit(&ci->data);
    return report_data_write(&ci->data, ci->out, error) &&
           report_write(&ci->data, page, drafts, error) && file_write_text(junit, xml, error);
}

static size_t count_unsorted(const Ci *ci) {
    return triage_count_unsorted(ci->data.triage);
}

// Returns how many faults are new.
static size_t conclude(const Ci *ci, bool is_written) {
    const ReportData *data = &ci->data;
    json_t *run = json_object_get(data->campaign, "run");
    size_t groups = triage_count_new(data->triage);
    size_t regressions = ci->replayed.statuses[STATUS_REGRESSION];
    print_groups(ci->text, data->triage, GROUPS_IN_FULL, true);
    size_t rules = ci->baseline.counts[VERDICT_REFUTED] + ci->baseline.counts[VERDICT_CRASHED] -
                   ci->baseline.known;
    fputs("\nProve:  ", ci->text);
    if (has_rules(ci))
        tally_print_summary(&ci->baseline, "rule");
    else
        fputs("no rules were given; see --llvm-src\n", ci->text);
    fputs("Replay: ", ci->text);
    print_replay_counts(ci->text, &ci->replayed);
    fprintf(ci->text, "Fuzz:   %lld functions in %.0f s",
            json_integer_value(json_object_get(run, "functions")),
            json_number_value(json_object_get(run, "seconds")));
    print_verdict_counts(ci->text, run);
    fputs(campaign_has_checked(run) ? "" : "; none was checked", ci->text);
    fputs("\nTriage: ", ci->text);
    print_triage_counts(ci->text, data->triage);
    fprintf(ci->text, "The findings are in %s/" FINDINGS_FOLDER "\n", ci->out);
    if (is_written)
        fprintf(ci->text, "The reduced cases are in %s/groups\nThe report is %s/report.html\n",
                ci->out, ci->out);
    if (ci->options.json) {
        print_triage_lines(data->triage);
        json_auto_t *last = json_pack("{sO}", "summary", run);
        json_object_update_new(run, json_pack("{sI sI sI sI}", "unsorted",
                                              (json_int_t)count_unsorted(ci), "new_rules",
                                              (json_int_t)rules, "new_groups", (json_int_t)groups,
                                              "regressions", (json_int_t)regressions));
        print_json_line(last);
    }
    return groups + regressions + rules;
}

int command_ci(char **argv, GError **error) {
    g_auto(Ci) ci = {.options.timeout_seconds = DEFAULT_FUZZ_TIMEOUT_SECONDS};
    const GOptionEntry entries[] = {
        {"time", 0, 0, G_OPTION_ARG_STRING, &ci.time, "For all of it (300)", "SECONDS"},
        {"out", 'o', 0, G_OPTION_ARG_FILENAME, &ci.out,
         "For findings, report.html and junit.xml (backstop-out)", "DIR"},
        {"corpus", 0, 0, G_OPTION_ARG_FILENAME, &ci.corpus_folder,
         "The regression cases and known bugs (corpus/)", "DIR"},
        {"llvm-src", 0, 0, G_OPTION_ARG_FILENAME, &ci.llvm_source,
         "Prove the target's rules in this LLVM tree", "DIR"},
        {"engine", 0, 0, G_OPTION_ARG_STRING, &ci.engine, "As for fuzz", "NAME"},
        CAMPAIGN_ENTRIES(ci.gen),
        G_OPTION_ENTRY_NULL};
    const CommandUsage usage = {
        "[FILE.td...]",
        "Proves, replays, fuzzes, triages, reduces and reports. Only a new fault exits with 1.",
        "Example:\n  backstop ci --time 600 --backend build/bin/llc\n",
        OPTIONS_TARGET | OPTIONS_BACKEND | OPTIONS_C | OPTIONS_RESULTS | OPTIONS_PARALLEL, entries};
    if (!options_parse(&ci.options, &usage, argv, error))
        return EXIT_USAGE;
    if (!prepare(&ci, error) || !prove(&ci, error) || !replay(&ci, error) || !fuzz(&ci, error) ||
        !triage(&ci, error))
        return EXIT_USAGE;
    size_t faults = conclude(&ci, write_report(&ci, error));
    if (ci.replayed.unreadable || ci.unreadable_findings)
        return EXIT_USAGE;
    if (faults)
        return EXIT_FAULT;
    bool has_checked = campaign_has_checked(json_object_get(ci.data.campaign, "run"));
    return count_unsorted(&ci) || !has_checked ? EXIT_UNDECIDED : 0;
}
