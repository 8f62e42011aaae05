// What replay and ci print of regression cases.
#pragma once

#include "cli/print.h"
#include "cli/tally.h"
#include "triage/corpus/replay.h"

typedef struct ReplayCounts {
    size_t statuses[STATUS_COUNT];
    size_t total, unreadable;
} ReplayCounts;

// Counts a replayed case, and prints it if it is news; all of it under `json`.
void print_replayed(ReplayCounts *counts, const json_t *result, bool json);
void print_replay_counts(FILE *out, const ReplayCounts *counts);

// A regression that the baseline has is a known failure.
void baseline_excuse(const Baseline *baseline, json_t *result);
