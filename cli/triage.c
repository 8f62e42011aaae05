#include "triage/triage.h"
#include "cli/commands.h"
#include "cli/print_triage.h"
#include "cli/setup.h"
#include "cli/tally.h"
#include "support/error.h"
#include "support/output.h"
#include "triage/inputs.h"

#include <math.h>

typedef struct Request {
    const Options *options;
    const char *out, *corpus, *save;
} Request;

// A flaky case would fail a replay now and then, and is left out.
static bool save_groups(json_t *triage, const char *folder, GError **error) {
    g_autoptr(Corpus) corpus = corpus_open(folder, error);
    const char *version = result_text(triage, "backend");
    size_t index = 0;
    json_t *group = NULL;
    json_array_foreach (corpus ? json_object_get(triage, "groups") : NULL, index, group) {
        json_auto_t *there = json_copy(group);
        corpus_annotate(corpus, version, there);
        if (!json_is_true(json_object_get(there, "known")) && result_text(group, "case") &&
            !json_is_true(json_object_get(group, "flaky")) &&
            !corpus_save(corpus, version, group, error))
            return false;
    }
    return corpus;
}

static int triage(const Request *request, const GPtrArray *paths, GError **error) {
    const Options *options = request->options;
    const char *known = request->corpus ? request->corpus
                        : request->save ? request->save
                                        : corpus_default_folder();
    g_autoptr(Backend) backend = backend_open(options->backend, error);
    g_autoptr(Corpus) corpus = backend ? corpus_open(known, error) : NULL;
    g_auto(Tally) baseline = {0};
    if (!corpus || !tally_start(&baseline, options, error) ||
        (request->out && !output_prepare_folder(request->out, error)) ||
        (request->save && !output_prepare_folder(request->save, error)))
        return EXIT_USAGE;
    Setup setup = setup_of(options);
    FILE *text = options->json ? stderr : stdout;
    TriageProgress progress =
        triage_progress_start((paths->len + setup.shards - 1 - setup.shard) / setup.shards, text);
    json_auto_t *triage = triage_run(&(TriageJob){&setup, backend, paths, corpus,
                                                  baseline_identities(baseline.baseline), INFINITY,
                                                  triage_progress_show, &progress, NULL});
    bool written = (!request->save || save_groups(triage, request->save, error)) &&
                   (!request->out || triage_write(triage, request->out, error));
    if (options->json)
        print_triage_lines(triage);
    print_groups(text, triage, SIZE_MAX, !options->json || !written);
    fputs(json_array_size(json_object_get(triage, "groups")) ? "\n" : "", text);
    print_triage_counts(text, triage);
    return progress.unreadable ? EXIT_USAGE : triage_count_unsorted(triage) ? EXIT_UNDECIDED : 0;
}

static gboolean set_save(G_GNUC_UNUSED const char *flag, const char *folder, void *options,
                         G_GNUC_UNUSED GError **error) {
    ((Request *)((Options *)options)->command)->save = g_intern_string(folder ? folder : "");
    return true;
}

int command_triage(char **argv, GError **error) {
    g_auto(Options) options = {.timeout_seconds = TRIAGE_SECONDS};
    Request request = {.options = &options};
    options.command = &request;
    const GOptionEntry entries[] = {
        {"out", 'o', 0, G_OPTION_ARG_FILENAME, &request.out,
         "Write each group's reduced case, and triage.json, here", "DIR"},
        {"corpus", 0, 0, G_OPTION_ARG_FILENAME, &request.corpus, "The known bugs (corpus/)", "DIR"},
        {"save", 0, G_OPTION_FLAG_OPTIONAL_ARG | G_OPTION_FLAG_FILENAME, G_OPTION_ARG_CALLBACK,
         (void *)set_save, "Add the new groups to the corpus, or to this one", "[DIR]"},
        G_OPTION_ENTRY_NULL};
    const CommandUsage usage = {
        "PATH...",
        "Groups failing inputs by their cause: findings, the folders of libFuzzer and AFL++, or\n"
        "any .ll, .bc and .c files.",
        "Examples:\n  backstop triage backstop-out\n"
        "  backstop triage crashes/ --backend llc-19 --save corpus\n",
        OPTIONS_TARGET | OPTIONS_BACKEND | OPTIONS_C | OPTIONS_RESULTS | OPTIONS_PARALLEL, entries};
    if (!options_parse(&options, &usage, argv, error))
        return EXIT_USAGE;
    if (!options.arguments[0])
        return fail(error, "triage needs a file or a folder%s",
                    request.save ? ", before --save" : "");
    if (request.save && !*request.save)
        request.save = request.corpus ? request.corpus : "corpus";
    g_autoptr(GPtrArray) paths = inputs_find(options.arguments, error);
    return paths ? triage(&request, paths, error) : EXIT_USAGE;
}
