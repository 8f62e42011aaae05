#include "fuzz/ci.h"
#include "cli/commands.h"
#include "cli/gen_options.h"
#include "cli/print_answer.h"
#include "cli/print_replay.h"
#include "cli/print_triage.h"
#include "cli/setup.h"
#include "support/error.h"
#include "verify/solver/certify/certify.h"

enum { DEFAULT_SECONDS = 300, GROUPS_IN_FULL = 5, BRIEF_GROUPS = 10, MAX_SHOWN_LENGTH = 3000 };

typedef struct Flags {
    GenFlags gen;
    const char *time, *out, *engine, *corpus_folder, *llvm_source, *base_source;
    gboolean brief;
} Flags;

typedef struct Printer {
    const Options *options;
    FILE *text; // for what a person reads
    TriageProgress progress;
    bool has_shown_miscompile;
    bool is_gate; // only the answer is for a person
    bool is_brief;
} Printer;

static void show_rule(void *context, const Result *result) {
    const Printer *printer = context;
    bool json = printer->options->json;
    if (json || (result_is_fault(result) && !result->known && !printer->is_gate))
        print_result(result, json);
}

static void show_case(void *context, const ReplayedCase *replayed) {
    const Printer *printer = context;
    if (printer->options->json || !printer->is_gate || replayed->error)
        print_replayed(replayed, printer->options->json);
}

// The first miscompile that is quick to read is shown at once, so that a long run has something
// to show early.
static void show_finding(void *context, const Result *result) {
    Printer *printer = context;
    if (printer->is_gate && printer->options->json)
        print_result(result, true);
    if (printer->is_gate || printer->has_shown_miscompile || !result->counterexample ||
        !result->report || strlen(result->report) > MAX_SHOWN_LENGTH ||
        (result->qemu && !g_str_equal(result->qemu, "confirmed")))
        return;
    fprintf(printer->text, "\nA miscompile, as it was found:\n%s: refuted: %s\n%s\n",
            result->location, result->reason, result->report);
    fflush(printer->text);
    printer->has_shown_miscompile = true;
}

static void show_input(void *context, const TriageInput *input, size_t total) {
    triage_progress_show(&((Printer *)context)->progress, input, total);
}

static void print_first_groups(FILE *text, const Triage *triage) {
    Triage first = *triage;
    first.groups = &(GPtrArray){triage->groups->pdata, MIN(triage->groups->len, BRIEF_GROUPS)};
    print_groups(text, &first, 0, false);
    if (triage->groups->len > BRIEF_GROUPS)
        fprintf(text, "and %u more\n", triage->groups->len - BRIEF_GROUPS);
}

static void print_summary(const Printer *printer, const Ci *ci, bool is_written) {
    FILE *text = printer->text;
    const char *out = ci->campaign.out;
    json_t *run = json_object_get(ci->data.campaign, "run");
    if (printer->is_brief)
        print_first_groups(text, ci->data.triage);
    else
        print_groups(text, ci->data.triage, GROUPS_IN_FULL, true);
    fputs("\nProve:  ", text);
    if (ci_has_rules(ci))
        print_verdicts(printer->options, &ci->rules, "rule");
    else
        fputs("no rules were given; see --llvm-src\n", text);
    fputs("Replay: ", text);
    print_replay_counts(text, &ci->cases);
    fprintf(text, "Fuzz:   %lld functions in %.0f s",
            json_integer_value(json_object_get(run, "functions")),
            json_number_value(json_object_get(run, "seconds")));
    print_verdict_counts(text, run);
    fputs(campaign_has_checked(run) ? "" : "; none was checked", text);
    fputs("\nTriage: ", text);
    print_triage_counts(text, ci->data.triage);
    print_certified(text, "Rules:  ", &ci->rules);
    print_sample(text, "Sample: ", run);
    fprintf(text, "The findings are in %s/" FINDINGS_FOLDER "\n", out);
    if (is_written)
        fprintf(text, "The reduced cases are in %s/groups\nThe report is %s/report.html\n", out,
                out);
    if (!printer->options->json)
        return;
    print_triage_lines(ci->data.triage);
    TriageCounts triage = triage_count(ci->data.triage);
    json_object_update_new(run,
                           json_pack("{sI sI sI sI}", "unsorted", (json_int_t)triage.unsorted,
                                     "new_rules", (json_int_t)counts_new_faults(&ci->rules),
                                     "new_groups", (json_int_t)triage.new_groups, "regressions",
                                     (json_int_t)ci->cases.statuses[STATUS_REGRESSION]));
    print_json_line(json_pack("{sO}", "summary", run));
}

static void print_gate(const Printer *printer, const Ci *ci, bool is_written) {
    print_certified(printer->text, "Rules:  ", &ci->rules);
    print_sample(printer->text, "Sample: ", json_object_get(ci->data.campaign, "run"));
    print_answer(printer->text, ci->data.gate);
    if (is_written)
        fprintf(printer->text, "\nThe report is %s/report.html\n", ci->campaign.out);
    if (!printer->options->json)
        return;
    GateCounts total = gate_total(ci->data.gate);
    json_t *summary = json_object();
    json_object_update(summary, json_object_get(ci->data.campaign, "run"));
    json_object_update_new(summary, struct_to_json(&GATE_COUNTS_TYPE, &total));
    print_json_line(json_pack("{so}", "summary", summary));
}

static int run(const Options *options, const Flags *flags, double seconds, GError **error) {
    g_auto(GStrv) include_folders = options_values_of(options, "-I");
    g_auto(GStrv) defines = options_values_of(options, "-D");
    Printer printer = {options, .text = options->json ? stderr : stdout,
                       .is_gate = options->base || flags->base_source, flags->brief};
    printer.progress.out = printer.text;
    g_autoptr(Certifier) certifier = certifier_new((CertifyOptions){.is_brief = true});
    g_auto(Ci) ci = {.setup = setup_of(options),
                     .corpus_folder =
                         flags->corpus_folder ? flags->corpus_folder : corpus_default_folder(),
                     .prove = {.paths = options->arguments,
                               .llvm_source = flags->llvm_source,
                               .base_source = flags->base_source,
                               .include_folders = include_folders,
                               .defines = defines,
                               .certifier = certifier,
                               .timeout_seconds = options->timeout_seconds,
                               .jobs = options->jobs,
                               .shard = options->shard,
                               .shards = options->shards,
                               .flags = options->flags},
                     .campaign = {.out = flags->out ? flags->out : "backstop-out",
                                  .backend = options->backend,
                                  .base = options->base,
                                  .engine = flags->engine,
                                  .jobs = options->jobs,
                                  .shard = options->shard,
                                  .timeout_seconds = options->timeout_seconds},
                     .context = &printer,
                     .on_rule = show_rule,
                     .on_case = show_case,
                     .on_finding = show_finding,
                     .on_input = show_input};
    if (!gen_flags_read_campaign(&flags->gen, options, &ci.campaign, error) ||
        !ci_open(&ci, seconds, options->baseline, error) || !ci_prove(&ci, error) ||
        !ci_replay(&ci, error))
        return EXIT_USAGE;
    if (!printer.is_gate && (ci.cases.total || ci.cases.unreadable))
        print_replay_counts(printer.text, &ci.cases);
    fflush(printer.text);
    if (!ci_fuzz(&ci, error) || !ci_triage(&ci, error))
        return EXIT_USAGE;
    (printer.is_gate ? print_gate : print_summary)(&printer, &ci, ci_write_report(&ci, error));
    return ci_exit_status(&ci);
}

int command_ci(char **argv, GError **error) {
    g_auto(Options) options = {.timeout_seconds = DEFAULT_FUZZ_TIMEOUT_SECONDS};
    Flags flags = {0};
    const GOptionEntry entries[] = {
        {"time", 0, 0, G_OPTION_ARG_STRING, &flags.time, "For all of it (300)", "SECONDS"},
        {"out", 'o', 0, G_OPTION_ARG_FILENAME, &flags.out,
         "For findings, report.html and junit.xml (backstop-out)", "DIR"},
        {"corpus", 0, 0, G_OPTION_ARG_FILENAME, &flags.corpus_folder,
         "The regression cases and known bugs (corpus/)", "DIR"},
        {"llvm-src", 0, 0, G_OPTION_ARG_FILENAME, &flags.llvm_source,
         "Prove the target's rules in this LLVM tree", "DIR"},
        {"base-src", 0, 0, G_OPTION_ARG_FILENAME, &flags.base_source,
         "The tree before a patch: prove only the rules that differ", "DIR"},
        {"engine", 0, 0, G_OPTION_ARG_STRING, &flags.engine, "As for fuzz", "NAME"},
        {"brief", 0, 0, G_OPTION_ARG_NONE, &flags.brief,
         "End in one screen: a line for each of the first groups", NULL},
        CAMPAIGN_ENTRIES(flags.gen),
        G_OPTION_ENTRY_NULL};
    const CommandUsage usage = {
        "[FILE.td...]",
        "Proves, replays, fuzzes, triages, reduces and reports. Only a new fault exits with 1.",
        "Examples:\n  backstop ci --time 600 --backend build/bin/llc\n"
        "  backstop ci --backend patched/bin/llc --base main/bin/llc \\\n      --llvm-src "
        "patched-src --base-src main-src\n",
        OPTIONS_TARGET | OPTIONS_BACKEND | OPTIONS_C | OPTIONS_RESULTS | OPTIONS_PARALLEL |
            OPTIONS_BASE,
        entries};
    double seconds = DEFAULT_SECONDS;
    if (!options_parse(&options, &usage, argv, error) ||
        (flags.time &&
         !options_parse_seconds("--time", flags.time, MAX_CAMPAIGN_SECONDS, &seconds, error)))
        return EXIT_USAGE;
    if (flags.corpus_folder && !g_file_test(flags.corpus_folder, G_FILE_TEST_IS_DIR))
        return fail(error, "--corpus: %s is not a folder", flags.corpus_folder);
    return run(&options, &flags, seconds, error);
}
