#include "cli/commands.h"
#include "cli/gen_options.h"
#include "cli/print.h"
#include "cli/print_answer.h"
#include "cli/setup.h"
#include "fuzz/campaign/campaign.h"
#include "support/error.h"
#include "triage/known.h"
#include "triage/report/data.h"

#include <stdio.h>

enum { MAX_LISTED = 30 };

typedef struct Flags {
    GenFlags gen;
    const char *out, *engine, *time, *solver_share;
    char **corpus;
    gboolean blind;
} Flags;

typedef struct Printer {
    const Options *options;
    const Baseline *baseline;
    VerdictCounts counts;
    Result *example;    // the miscompile that is shown in full
    bool has_unreduced; // a finding that the baseline cannot tell from a new one
} Printer;

// One that QEMU has confirmed, and then the one that is quickest to read.
static size_t example_cost(const Result *result) {
    const char *report = result ? result->report : NULL;
    if (!report || !result->counterexample)
        return SIZE_MAX;
    return strlen(report) + (g_strcmp0(result->qemu, "confirmed") ? INT_MAX : 0);
}

static bool print_finding(void *context, Result *result) {
    Printer *printer = context;
    baseline_mark(printer->baseline, result);
    Setup setup = setup_of(printer->options);
    if (result->known && g_strcmp0(result->signature, WRONG_CHECKSUM) != 0)
        result->known = !baseline_fixed_input(printer->baseline, &setup, identity_of(result));
    counts_add(&printer->counts, result);
    printer->has_unreduced |= g_str_has_suffix(result->identity, SLOW_TO_REDUCE);
    if (printer->options->json)
        print_result(result, true);
    if (printer->options->json || result->known)
        return !result->known;
    if (printer->options->base) {
        fprintf(stderr, "regressed: %s\n", result->location);
        return true;
    }
    if (example_cost(result) < example_cost(printer->example)) {
        struct_replace(&printer->example, struct_ref(result));
    }
    size_t listed = counts_new_faults(&printer->counts);
    if (listed <= MAX_LISTED)
        printf("%s: %s\n", verdict_name(result->verdict), result->identity);
    else if (listed == MAX_LISTED + 1)
        puts("Further findings are saved and counted, but not listed.");
    fflush(stdout);
    return true;
}

static json_int_t count_of(const json_t *summary, const char *key) {
    return json_integer_value(json_object_get(summary, key));
}

static void print_summary(FILE *out, const Printer *printer, const json_t *record,
                          const char *folder) {
    const json_t *run = json_object_get(record, "run"), *total = json_object_get(record, "summary");
    if (printer->example)
        fprintf(out, "\n%s: refuted: %s\n%s", printer->example->location, printer->example->reason,
                printer->example->report);
    fprintf(out, "\n%lld functions in %.1f s (%.1f s of CPU)", count_of(run, "functions"),
            json_number_value(json_object_get(run, "seconds")),
            json_number_value(json_object_get(run, "cpu_seconds")));
    print_verdict_counts(out, run);
    fprintf(out, "\nThe backend has emitted %lld of %lld modelled opcodes.\n",
            count_of(total, "opcodes_emitted"), count_of(total, "opcodes_modelled"));
    print_sample(out, "", run);
    if (count_of(run, "doubts"))
        fprintf(out, "backstop itself failed on %lld programs: see %s/" DOUBTS_FOLDER "\n",
                count_of(run, "doubts"), folder);
    if (count_of(run, "unsorted"))
        fprintf(out,
                "%lld faults, which may be new, are left in %s/" UNSORTED_FOLDER
                " for `backstop triage`.\n",
                count_of(run, "unsorted"), folder);
    if (printer->has_unreduced && !counts_new_faults(&printer->counts))
        fputs("A finding was slow to reduce, so the baseline cannot tell whether it is new.\n",
              out);
    if (!campaign_has_checked(run) && !printer->counts.total)
        fprintf(out,
                "No function was checked: %s/" CAMPAIGN_FILE
                " has the reasons for any that are unsupported.\n",
                folder);
    fprintf(out, "%zu new findings, %lld in all, are in %s/" FINDINGS_FOLDER "\n",
            counts_new_faults(&printer->counts), count_of(total, "findings"), folder);
    if (count_of(total, "findings"))
        fputs("One bug may have several; `backstop triage` on that folder groups them.\n", out);
}

static bool read_flags(const Flags *flags, CampaignOptions *campaign, GError **error) {
    unsigned share = 0;
    if ((flags->time && !options_parse_seconds("--time", flags->time, MAX_CAMPAIGN_SECONDS,
                                               &campaign->seconds, error)) ||
        (flags->solver_share &&
         !options_parse_number("--solver-share", flags->solver_share, 0, 100, &share, error)))
        return false;
    if (flags->solver_share)
        campaign->solver_percent = share ? (int)share : -1;
    campaign->out = flags->out ? flags->out : "backstop-out";
    campaign->engine = flags->engine;
    campaign->corpus = flags->corpus;
    campaign->blind = flags->blind;
    return *campaign->out || fail(error, "--out needs a folder");
}

static int answer(const Options *options, const CampaignOptions *campaign, const json_t *record,
                  GError **error) {
    Gate *gate = campaign->gate;
    gate->seconds = json_number_value(json_object_get(json_object_get(record, "run"), "seconds"));
    print_answer(options->json ? stderr : stdout, gate);
    return report_data_write(&(ReportData){.gate = gate}, campaign->out, error)
               ? gate_exit_status(gate)
               : EXIT_USAGE;
}

static int run(const Options *options, CampaignOptions *campaign, GError **error) {
    g_autoptr(Baseline) baseline = baseline_read(options->baseline, error);
    Printer printer = {options, .baseline = baseline};
    campaign->on_finding = print_finding;
    campaign->context = &printer;
    campaign->sorts_overtime = true;
    g_autoptr(Gate) gate = campaign->gate = options->base ? struct_new(&GATE_TYPE) : NULL;
    json_auto_t *record = baseline ? campaign_run(campaign, error) : NULL;
    if (record && options->json) {
        json_auto_t *last = json_pack("{s:O}", "summary", json_object_get(record, "run"));
        json_dumpf(last, stdout, JSON_REAL_PRECISION(10));
        putchar('\n');
    }
    if (record && !gate)
        print_summary(options->json ? stderr : stdout, &printer, record, campaign->out);
    struct_unref(printer.example);
    if (record && gate)
        return answer(options, campaign, record, error);
    if (counts_new_faults(&printer.counts))
        return EXIT_FAULT;
    const json_t *summary = json_object_get(record, "run");
    return campaign_exit_status(summary, count_of(summary, "unsorted") || printer.has_unreduced);
}

int command_fuzz(char **argv, GError **error) {
    Flags flags = {0};
    const GOptionEntry entries[] = {
        {"time", 0, 0, G_OPTION_ARG_STRING, &flags.time, "How long to run (until Ctrl-C)",
         "SECONDS"},
        {"out", 'o', 0, G_OPTION_ARG_FILENAME, &flags.out,
         "The campaign's folder (backstop-out); a second run resumes", "DIR"},
        {"engine", 0, 0, G_OPTION_ARG_STRING, &flags.engine,
         "generate (default), libfuzzer, afl or csmith", "NAME"},
        {"corpus", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &flags.corpus,
         "Mutate these .ll, .bc and .c files too; may be repeated", "PATH"},
        {"solver-share", 0, 0, G_OPTION_ARG_STRING, &flags.solver_share,
         "Share of the time for the solver (10; 15 with --base); at 100 it gets every function",
         "PERCENT"},
        {"blind", 0, 0, G_OPTION_ARG_NONE, &flags.blind, "Generate without seeds or mutation",
         NULL},
        CAMPAIGN_ENTRIES(flags.gen),
        G_OPTION_ENTRY_NULL};
    const CommandUsage usage = {
        NULL,
        "Makes programs, compiles them, and checks the code. The CPU, level and relocation model\n"
        "vary unless they are given. Exits 1 if it finds a new fault.",
        "Examples:\n  backstop fuzz --time 60 --out out\n"
        "  backstop fuzz --time 60 --backend patched/bin/llc --base main/bin/llc\n"
        "  backstop fuzz --engine afl --backend llc-19 --corpus my-ir/ --out night\n",
        OPTIONS_TARGET | OPTIONS_BACKEND | OPTIONS_RESULTS | OPTIONS_PARALLEL | OPTIONS_C |
            OPTIONS_BASE,
        entries};
    g_auto(Options) options = {.timeout_seconds = DEFAULT_FUZZ_TIMEOUT_SECONDS};
    if (!options_parse(&options, &usage, argv, error))
        return EXIT_USAGE;
    if (options.base && options.baseline)
        return fail(error, "--baseline has no use with --base");
    if (options.arguments[0])
        return fail(error, "fuzz takes flags only, not '%s'; seeds follow --corpus",
                    options.arguments[0]);
    CampaignOptions campaign = {.backend = options.backend,
                                .base = options.base,
                                .jobs = options.jobs,
                                .shard = options.shard,
                                .timeout_seconds = options.timeout_seconds};
    if (!read_flags(&flags, &campaign, error) ||
        !gen_flags_read_campaign(&flags.gen, &options, &campaign, error))
        return EXIT_USAGE;
    return run(&options, &campaign, error);
}
