// Looks for the part of the backend that is at fault, by turning parts off.
#pragma once

#include "reducers/trial_pool.h"

// A small failing program.
typedef struct Reproducer {
    TrialPool *pool;
    const Backend *backend;
    Trial trial;
    json_t *result;
} Reproducer;

// The reproducer's trial, made quick: its counterexample as the hint, and a short wait for a hang.
Trial reproducer_trial(const Reproducer *reproducer);
// A program this small has one bug, so any wrong run of it is that bug, however it shows.
bool reproducer_matches(const Reproducer *reproducer, const json_t *result);
bool reproducer_fails(const Reproducer *reproducer, const Trial *trial);

// The first pass that -opt-bisect-limit must let run for the failure to show. NULL if it shows with
// no optional pass at all. The caller frees it.
char *cause_find_pass(const Reproducer *reproducer);
bool cause_is_selection(const char *pass);
// Such a pass only moves instructions, whatever operations they came from.
bool cause_is_scheduling(const char *pass);

// An object with "levels", the optimisation levels that fail; "text", a summary; and where they
// are known "pass", "switch" (one that avoids the failure) and "opcodes" (those selected).
json_t *cause_find(const Reproducer *reproducer);
