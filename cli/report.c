#include "triage/report/report.h"
#include "cli/commands.h"
#include "cli/print_triage.h"
#include "cli/setup.h"
#include "support/error.h"
#include "support/file.h"
#include "support/output.h"
#include "triage/inputs.h"
#include "triage/releases.h"
#include "triage/triage.h"

#include <math.h>

typedef struct Request {
    const Options *options;
    const char *output, *drafts, *corpus;
} Request;

// A campaign on another release than the built-in one is triaged with that release's llc.
static const char *choose_backend(const char *given, const json_t *campaign) {
    const char *version = result_text(campaign, "backend");
    g_autoptr(Backend) own = backend_open(given, NULL);
    if (!version || !own || !g_str_equal(given, "llvm") ||
        g_str_equal(version, backend_version(own)))
        return given;
    json_auto_t *releases = releases_find();
    return result_text(releases, version) ? g_intern_string(result_text(releases, version)) : given;
}

// The folder itself is left as it is.
static json_t *triage_now(const Request *request, const json_t *campaign, const GPtrArray *paths,
                          GError **error) {
    Setup setup = setup_of(request->options);
    setup.backend = choose_backend(setup.backend, campaign);
    g_autoptr(Backend) backend = backend_open(setup.backend, error);
    g_autoptr(Corpus) corpus =
        backend ? corpus_open(request->corpus ? request->corpus : corpus_default_folder(), error)
                : NULL;
    if (!corpus)
        return NULL;
    TriageProgress progress = triage_progress_start(paths->len, stderr);
    return triage_run(&(TriageJob){&setup, backend, paths, corpus, NULL, INFINITY,
                                   triage_progress_show, &progress, NULL});
}

static bool read_folders(ReportData *data, char *const *folders, GError **error) {
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, free, NULL);
    for (char *const *folder = folders; *folder; folder++) {
        g_auto(ReportData) part = {0};
        char *place = realpath(*folder, NULL);
        if (place && !g_hash_table_add(seen, place))
            return fail(error, "%s is given twice", *folder);
        if (!report_data_read(folder == folders ? data : &part, *folder, error))
            return false;
        report_data_merge(data, &part);
    }
    return true;
}

static bool gather(ReportData *data, const Request *request, GError **error) {
    char *const *folders = request->options->arguments;
    const char *folder = folders[0];
    g_autoptr(GPtrArray) paths = inputs_find(folders, error);
    if (!paths || !read_folders(data, folders, error))
        return false;
    if (paths->len && (folders[1] || !triage_is_current(data->triage, folder, paths))) {
        json_decref(data->triage);
        if (!(data->triage = triage_now(request, data->campaign, paths, error)))
            return false;
    }
    report_data_blame_rules(data);
    return data->triage || data->campaign || data->rules || data->cases ||
           fail(error, "%s: holds no campaign, triage, rules.jsonl or input to report on", folder);
}

// report.html has its drafts in report-drafts.
static char *drafts_beside(const char *page) {
    int length = strlen(page) - (g_str_has_suffix(page, ".html") ? strlen(".html") : 0);
    return file_is_stream(page) ? NULL : g_strdup_printf("%.*s-drafts", length, page);
}

int command_report(char **argv, GError **error) {
    g_auto(Options) options = {.timeout_seconds = TRIAGE_SECONDS};
    Request request = {.options = &options};
    const GOptionEntry entries[] = {
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &request.output, "The page; - is standard output",
         "FILE.html"},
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
        !report_write(&data, request.output, request.drafts, error))
        return EXIT_USAGE;
    size_t bugs = json_array_size(json_object_get(data.triage, "groups"));
    if (!g_str_equal(request.output, "-"))
        fprintf(stderr, "The report is %s\n", request.output);
    if (bugs && request.drafts)
        fprintf(stderr, "A draft for each group (%zu) is in %s\n", bugs, request.drafts);
    return 0;
}
