#include "triage/report/report.h"
#include "cli/commands.h"
#include "cli/print_triage.h"
#include "cli/setup.h"
#include "support/error.h"
#include "support/file.h"
#include "support/output.h"
#include "triage/report/markdown.h"

#include <math.h>

typedef struct CommandFlags {
    const Options *options;
    const char *output, *markdown, *drafts, *corpus;
} CommandFlags;

static bool gather(ReportData *data, const CommandFlags *request, GError **error) {
    Setup setup = setup_of(request->options);
    TriageProgress progress = {.out = stderr};
    TriageJob job = {&setup, .deadline = INFINITY, .report = triage_progress_show,
                     .context = &progress};
    return report_data_gather(data, request->options->arguments,
                              request->corpus ? request->corpus : corpus_default_folder(), job,
                              error);
}

static bool write_answer(const ReportData *data, const char *path, GError **error) {
    if (!data->gate)
        return fail(error, "--markdown needs the folder of a run with --base or --base-src");
    g_autofree char *text = markdown_answer(data->gate);
    return file_write_text(path, text, error);
}

// report.html has its drafts in report-drafts.
static char *drafts_beside(const char *page) {
    int length = strlen(page) - (g_str_has_suffix(page, ".html") ? strlen(".html") : 0);
    return file_is_stream(page) ? NULL : g_strdup_printf("%.*s-drafts", length, page);
}

int command_report(char **argv, GError **error) {
    g_auto(Options) options = {.timeout_seconds = TRIAGE_SECONDS};
    CommandFlags request = {.options = &options};
    const GOptionEntry entries[] = {
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &request.output, "The page; - is standard output",
         "FILE.html"},
        {"markdown", 0, 0, G_OPTION_ARG_FILENAME, &request.markdown,
         "Of a run with --base: write its answer here too", "FILE.md"},
        {"drafts", 0, 0, G_OPTION_ARG_FILENAME, &request.drafts,
         "Where each bug's Markdown draft goes (FILE-drafts)", "DIR"},
        {"corpus", 0, 0, G_OPTION_ARG_FILENAME, &request.corpus, "The known bugs (corpus/)", "DIR"},
        G_OPTION_ENTRY_NULL};
    const CommandUsage usage = {
        "DIR... -o FILE.html",
        "Writes one self-contained page on a folder of fuzz, triage or ci, or on those of several\n"
        "shards, and a draft of a report for each bug. It triages their inputs first, if need be.",
        "Example:\n  backstop report backstop-out -o report.html\n",
        OPTIONS_TARGET | OPTIONS_BACKEND | OPTIONS_C | OPTIONS_PARALLEL, entries};
    if (!options_parse(&options, &usage, argv, error))
        return EXIT_USAGE;
    if (!options.arguments[0] || !request.output)
        return fail(error, "report takes a folder, and -o FILE.html");
    if (options.shards > 1)
        return fail(error, "report covers a whole folder, and takes no --shard");
    g_auto(ReportData) data = {0};
    g_autofree char *beside = drafts_beside(request.output);
    request.drafts = request.drafts ? request.drafts : beside;
    if (!output_check_file(request.output, error) || !gather(&data, &request, error) ||
        !report_write(&data, request.output, request.drafts, error) ||
        (request.markdown && !write_answer(&data, request.markdown, error)))
        return EXIT_USAGE;
    size_t bugs = triage_count(data.triage).groups;
    if (!g_str_equal(request.output, "-"))
        fprintf(stderr, "The report is %s\n", request.output);
    if (bugs && request.drafts)
        fprintf(stderr, "A draft for each group (%zu) is in %s\n", bugs, request.drafts);
    return 0;
}
