// What replay and ci print of regression cases.
#pragma once

#include "cli/print.h"

#include "triage/corpus/replay.h"

// Prints a case if it has changed; every case under `json`.
void print_replayed(const ReplayedCase *replayed, bool json);
void print_replay_counts(FILE *out, const ReplayCounts *counts);
