// What triage, replay and ci print alike.
#pragma once

#include "cli/tally.h"
#include "fuzz/corpus/replay.h"

#include <stdio.h>

// One line of --json output.
void print_json_line(const json_t *item);

// A paragraph for each group, with its reduced IR if `with_ir`, and a line that counts them.
void print_triage(FILE *out, json_t *triage, bool with_ir);

typedef struct ReplayCounts {
    size_t statuses[STATUS_COUNT];
    size_t total, unreadable;
} ReplayCounts;

// Counts a replayed case, and prints it if it is news; all of it under `json`.
void print_replayed(ReplayCounts *counts, const json_t *result, bool json);
void print_replay_counts(FILE *out, const ReplayCounts *counts);

// Whether the baseline has a fault with the item's "identity".
bool baseline_has(const Tally *baseline, const json_t *item);
// Marks the groups that the baseline has as known.
void baseline_apply(const Tally *baseline, json_t *triage);

// corpus/ in the current folder, or else the one that came with backstop's source.
const char *default_corpus(void);
// The cases for the target that `flags` name, if they name one, in `corpus` (NULL for the default).
// The caller frees the path.
char *corpus_for(const CodegenFlags *flags, const char *corpus);
