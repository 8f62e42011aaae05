#include "fuzz/ci.h"

#include "support/clock.h"
#include "support/file.h"
#include "support/folder.h"
#include "support/output.h"
#include "triage/inputs.h"
#include "triage/report/report.h"

#include <math.h>

static const double LEAST_FUZZ_SECONDS = 0.5;
// Shares of the time that is left. A long campaign's findings grow slowly, and so does triage's.
static const double PROVE_SHARE = 0.6, REPLAY_SHARE = 0.5, TRIAGE_SHARE = 0.33;
static const double LONG_TRIAGE_SECONDS = 120, LONG_TRIAGE_SHARE = 0.05;
// Of triage's time, what a campaign may use while it has found nothing to triage.
static const double LENT_SHARE = 0.7;
// For writing the report.
static const double SPARE_SHARE = 0.03, SPARE_SECONDS = 10;

bool ci_open(Ci *ci, double seconds, const char *baseline, GError **error) {
    ci->deadline = clock_seconds() + seconds - fmin(SPARE_SHARE * seconds, SPARE_SECONDS);
    ci->data = (ReportData){.rules = list_new(), .cases = list_new()};
    ci->seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, struct_unref);
    return (ci->backend = backend_open(ci->setup.backend, error)) &&
           (ci->corpus = corpus_open(ci->corpus_folder, error)) &&
           (ci->baseline = baseline_read(baseline, error)) &&
           output_prepare_folder(ci->campaign.out, error);
}

void ci_clear(Ci *ci) {
    g_clear_pointer(&ci->backend, backend_close);
    g_clear_pointer(&ci->corpus, corpus_free);
    g_clear_pointer(&ci->baseline, baseline_free);
    g_clear_pointer(&ci->seen, g_hash_table_unref);
    g_free(ci->witness_folder);
    report_data_clear(&ci->data);
}

static double seconds_left(const Ci *ci) {
    return fmax(ci->deadline - clock_seconds(), 0);
}

// The flags that are given steer the campaign. Cases and findings have their own.
static Setup setup_for_files(const Ci *ci) {
    Setup setup = ci->setup;
    setup.flags = (CodegenFlags){.level = setup.flags.level};
    setup.level_given = setup.relocation_given = false;
    return setup;
}

static void take_rule(void *context, Result *result) {
    Ci *ci = context;
    baseline_mark(ci->baseline, result);
    counts_add(&ci->rules, result);
    ci->on_rule(ci->context, list_add(&ci->data.rules, struct_ref(result)));
}

// The native backend brings its own.
bool ci_has_rules(const Ci *ci) {
    return ci->prove.llvm_source || ci->prove.paths[0] || !backend_llc(ci->backend);
}

bool ci_prove(Ci *ci, GError **error) {
    if (!ci_has_rules(ci))
        return true;
    ProveJob job = ci->prove;
    char *own[2] = {0};
    if (g_str_has_prefix(ci->setup.backend, NATIVE_WITH_RULES) && !job.llvm_source)
        own[0] = (char *)ci->setup.backend + strlen(NATIVE_WITH_RULES);
    job.paths = job.paths[0] ? job.paths : own;
    // A rule is proved from its instructions' syntax. Its witness checks their encodings too.
    if (!backend_llc(ci->backend) && !job.llvm_source)
        job.witness_folder = ci->witness_folder =
            g_build_filename(ci->campaign.out, "witnesses", NULL);
    job.deadline = clock_seconds() + PROVE_SHARE * seconds_left(ci);
    job.backend = ci->backend;
    job.context = ci;
    job.report = take_rule;
    fputs("Proving the rules.\n", stderr);
    return prove_files(&job, error);
}

static void take_case(void *context, ReplayedCase *replayed) {
    Ci *ci = context;
    ci->on_case(ci->context, replayed);
    if (replayed->error)
        return;
    // Only a baseline needs it.
    text_set(&replayed->result->file_digest, NULL);
    list_add(&ci->data.cases, struct_ref(replayed));
}

bool ci_replay(Ci *ci, GError **error) {
    CodegenFlags flags = ci->setup.flags;
    g_autofree char *folder =
        codegen_resolve(&flags, NULL, error) ? corpus_folder_for(&flags, ci->corpus_folder) : NULL;
    if (!folder || !g_file_test(folder, G_FILE_TEST_EXISTS))
        return folder;
    g_autoptr(GPtrArray) paths = inputs_find((char *[]){folder, NULL}, error);
    if (!paths)
        return false;
    fprintf(stderr, "Replaying the cases in %s.\n", folder);
    Setup setup = setup_for_files(ci);
    ci->cases =
        replay_run(&(ReplayJob){&setup, ci->backend, paths, ci->baseline, false,
                                clock_seconds() + REPLAY_SHARE * seconds_left(ci), take_case, ci});
    return true;
}

// A fault of this run still counts if triage cannot make it happen again.
static void take_unsorted(void *context, const char *path, bool is_certain) {
    if (is_certain)
        g_hash_table_insert(((Ci *)context)->seen, g_strdup(path),
                            result_explained("", path, VERDICT_UNKNOWN,
                                             "it failed in the campaign, and not in the triage"));
}

static bool take_finding(void *context, Result *result) {
    Ci *ci = context;
    if (g_strcmp0(result->signature, WRONG_CHECKSUM) == 0)
        g_hash_table_insert(ci->seen, g_strdup(result->location), struct_ref(result));
    else
        take_unsorted(ci, result->location, true);
    ci->on_finding(ci->context, result);
    return true;
}

bool ci_fuzz(Ci *ci, GError **error) {
    double left = seconds_left(ci);
    double kept = fmin(TRIAGE_SHARE * left, LONG_TRIAGE_SECONDS + LONG_TRIAGE_SHARE * left);
    CampaignOptions campaign = ci->campaign;
    campaign.seconds = fmax(left - kept, LEAST_FUZZ_SECONDS);
    campaign.extra_seconds = LENT_SHARE * kept;
    // A shard may have got no rule.
    char *seeds[] = {ci->witness_folder, NULL};
    g_autoptr(GPtrArray) witnesses = seeds[0] ? folder_list(seeds[0], NULL) : NULL;
    campaign.corpus = list_length(witnesses) ? seeds : NULL;
    campaign.on_finding = take_finding;
    campaign.on_unsorted = take_unsorted;
    campaign.context = ci;
    return (ci->data.campaign = campaign_run(&campaign, error));
}

bool ci_triage(Ci *ci, GError **error) {
    g_autoptr(GPtrArray) paths = inputs_find((char *[]){(char *)ci->campaign.out, NULL}, error);
    if (!paths)
        return false;
    inputs_order_by_size(paths);
    Setup setup = setup_for_files(ci);
    setup.shard = 0, setup.shards = 1; // the campaign was this shard's own
    ci->data.triage = triage_run(&(TriageJob){&setup, ci->backend, paths, ci->corpus, ci->baseline,
                                              ci->deadline, ci->on_input, ci->context, ci->seen});
    report_data_blame_rules(&ci->data);
    return true;
}

bool ci_write_report(const Ci *ci, GError **error) {
    g_autofree char *page = g_build_filename(ci->campaign.out, "report.html", NULL);
    g_autofree char *drafts = g_build_filename(ci->campaign.out, "report-drafts", NULL);
    g_autofree char *junit = g_build_filename(ci->campaign.out, "junit.xml", NULL);
    g_autofree char *xml = report_junit(&ci->data);
    return report_data_write(&ci->data, ci->campaign.out, error) &&
           report_write(&ci->data, page, drafts, error) && file_write_text(junit, xml, error);
}

int ci_exit_status(const Ci *ci) {
    TriageCounts triage = triage_count(ci->data.triage);
    if (ci->cases.unreadable || triage.unreadable)
        return EXIT_USAGE;
    if (triage.new_groups || ci->cases.statuses[STATUS_REGRESSION] || counts_new_faults(&ci->rules))
        return EXIT_FAULT;
    return campaign_exit_status(json_object_get(ci->data.campaign, "run"), triage.unsorted);
}
