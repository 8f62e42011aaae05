// What triage, replay and ci print alike.
#pragma once

#include "cli/tally.h"
#include "fuzz/corpus/replay.h"

#include <stdio.h>

// One line of --json output.
void print_json_line(const json_t *item);

enum { TRIAGE_SECONDS = 5 }; // the default --timeout

// The progress of a triage.
typedef struct Sorting {
    FILE *out; // for the inputs that do not fail
    size_t total, done, unreadable;
    double shown; // when
    bool has_shown;
} Sorting;

Sorting sorting_start(size_t total, FILE *out);
// For TriageJob.report, with a Sorting as its context.
void print_sorted(void *context, json_t *input);

// A paragraph for each of the first `in_full` groups, and a line for each of the others.
void print_groups(FILE *out, json_t *triage, size_t in_full, bool with_ir);
void print_triage_counts(FILE *out, json_t *triage);
// A JSON line for each input, with the essentials of its group.
void print_triage_lines(json_t *triage);

typedef struct ReplayCounts {
    size_t statuses[STATUS_COUNT];
    size_t total, unreadable;
} ReplayCounts;

// Counts a replayed case, and prints it if it is news; all of it under `json`.
void print_replayed(ReplayCounts *counts, const json_t *result, bool json);
void print_replay_counts(FILE *out, const ReplayCounts *counts);

// A regression that the baseline has is a known failure.
void baseline_excuse(const Tally *baseline, json_t *result);

// corpus/ in the current folder, or else the one that came with backstop's source.
const char *default_corpus(void);
// The cases for the target that `flags` name, if they name one, in `corpus` (NULL for the default).
// The caller frees the path.
char *corpus_for(const CodegenFlags *flags, const char *corpus);
