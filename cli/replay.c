#include "cli/commands.h"
#include "cli/print_replay.h"
#include "cli/setup.h"
#include "cli/tally.h"
#include "support/error.h"
#include "triage/corpus/corpus.h"
#include "triage/inputs.h"

#include <math.h>

enum { REPLAY_SECONDS = 5 };

typedef struct Replayed {
    const Options *options;
    Tally baseline;
    ReplayCounts counts;
} Replayed;

static void report(void *context, json_t *result) {
    Replayed *replayed = context;
    baseline_excuse(replayed->baseline.baseline, result);
    print_replayed(&replayed->counts, result, replayed->options->json);
}

static int replay(const Options *options, const GPtrArray *paths, bool update, GError **error) {
    g_autoptr(Backend) backend = backend_open(options->backend, error);
    Replayed replayed = {.options = options};
    if (backend && tally_start(&replayed.baseline, options, error)) {
        Setup setup = setup_of(options);
        replay_run(&(ReplayJob){&setup, backend, paths, update, INFINITY, report, &replayed});
        print_replay_counts(options->json ? stderr : stdout, &replayed.counts);
    }
    tally_clear(&replayed.baseline);
    const size_t *count = replayed.counts.statuses;
    if (replayed.counts.unreadable)
        return EXIT_USAGE;
    if (!replayed.counts.total)
        return EXIT_UNDECIDED;
    return update                     ? 0
           : count[STATUS_REGRESSION] ? EXIT_FAULT
           : count[STATUS_UNDECIDED]  ? EXIT_UNDECIDED
                                      : 0;
}

int command_replay(char **argv, GError **error) {
    gboolean update = false;
    const GOptionEntry entries[] = {{"update", 0, 0, G_OPTION_ARG_NONE, &update,
                                     "Make each case expect of this release what happens now",
                                     NULL},
                                    G_OPTION_ENTRY_NULL};
    const CommandUsage usage = {
        "[PATH...]",
        "Runs regression cases again; by default corpus/. Only a regression exits with 1.",
        "Examples:\n  backstop replay --backend build/bin/llc\n"
        "  backstop replay corpus/hexagon/new.ll --update\n",
        OPTIONS_TARGET | OPTIONS_BACKEND | OPTIONS_C | OPTIONS_RESULTS | OPTIONS_PARALLEL, entries};
    g_auto(Options) options = {.timeout_seconds = REPLAY_SECONDS};
    if (!options_parse(&options, &usage, argv, error))
        return EXIT_USAGE;
    g_autofree char *own = corpus_folder_for(&options.flags, NULL);
    char *const *given = options.arguments[0] ? options.arguments : (char *[]){own, NULL};
    g_autoptr(GPtrArray) paths = inputs_find(given, error);
    if (paths && !paths->len)
        return fail(error, "%s: holds no case", given[0]);
    return paths ? replay(&options, paths, update, error) : EXIT_USAGE;
}
