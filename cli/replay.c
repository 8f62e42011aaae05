#include "cli/commands.h"
#include "cli/gate.h"
#include "cli/print_replay.h"
#include "cli/setup.h"

#include "support/error.h"
#include "triage/corpus/corpus.h"
#include "triage/inputs.h"

#include <math.h>

enum { REPLAY_SECONDS = 5 };

typedef struct Listener {
    bool json;
    Gate *gate; // if there is a base
} Listener;

static void report(void *context, ReplayedCase *replayed) {
    const Listener *listener = context;
    if (listener->gate && !replayed->error)
        gate_add(listener->gate, GATE_REPLAY, replayed->result);
    if (listener->json || !listener->gate || replayed->error)
        print_replayed(replayed, listener->json);
}

static int replay(Options *options, const GPtrArray *paths, bool update, GError **error) {
    g_autoptr(Backend) backend = backend_open(options->backend, error);
    g_autoptr(Baseline) baseline = backend ? baseline_read(options->baseline, error) : NULL;
    g_auto(GateRun) run = {0};
    if (!baseline || !gate_run_open(&run, options, backend, error))
        return EXIT_USAGE;
    Listener listener = {options->json, run.gate};
    Setup setup = setup_of(options);
    ReplayCounts counts = replay_run(
        &(ReplayJob){&setup, backend, paths, baseline, update, INFINITY, report, &listener});
    if (run.gate) {
        gate_start(run.gate, GATE_REPLAY)->unreadable = counts.unreadable;
        return gate_run_finish(&run, options);
    }
    print_replay_counts(options->json ? stderr : stdout, &counts);
    return replay_exit_status(&counts, update);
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
        "  backstop replay --backend patched/bin/llc --base main/bin/llc\n"
        "  backstop replay corpus/hexagon/new.ll --update\n",
        OPTIONS_TARGET | OPTIONS_BACKEND | OPTIONS_C | OPTIONS_RESULTS | OPTIONS_PARALLEL |
            OPTIONS_BASE,
        entries};
    g_auto(Options) options = {.timeout_seconds = REPLAY_SECONDS};
    if (!options_parse(&options, &usage, argv, error))
        return EXIT_USAGE;
    if (update && options.base)
        return fail(error, "--update has no use with --base");
    g_autofree char *own = corpus_folder_for(&options.flags, NULL);
    char *const *given = options.arguments[0] ? options.arguments : (char *[]){own, NULL};
    g_autoptr(GPtrArray) paths = inputs_find(given, error);
    if (paths && !paths->len)
        return fail(error, "%s: holds no case", given[0]);
    return paths ? replay(&options, paths, update, error) : EXIT_USAGE;
}
