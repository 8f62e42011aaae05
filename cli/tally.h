// Prints results as they arrive, counts them, and decides the exit status.
#pragma once

#include "cli/options.h"
#include "triage/baseline.h"
#include "verify/result/result.h"

typedef struct Tally {
    const Options *options;
    Baseline *baseline; // empty without --baseline
    size_t counts[VERDICT_COUNT];
    size_t total, known;
    bool hide_proved; // in the text output
} Tally;

// Fails if the baseline cannot be read.
bool tally_start(Tally *tally, const Options *options, GError **error);
void tally_clear(Tally *tally);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Tally, tally_clear)

// A result whose "quiet" is true is counted, but left out of the text output.
void tally_add(Tally *tally, json_t *result);
// "3 functions: 2 proved, 1 refuted". Goes to standard error under --json.
void tally_print_summary(const Tally *tally, const char *noun);
// With no result at all, as in a shard that got none, the run is undecided.
int tally_exit_status(const Tally *tally);
