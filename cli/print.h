// What several commands print alike.
#pragma once

#include "cli/options.h"
#include "verify/result/result.h"

#include <stdio.h>

static inline const char *plural(size_t count) {
    return count == 1 ? "" : "s";
}

bool takes_colour(FILE *out);
// One line of --json output, without the report. It takes `line`.
void print_json_line(json_t *line);
void print_result(const Result *result, bool json);
// "Z3 confirmed 2 of the 2 proofs" after `label`, if it was asked; and the same of a campaign.
void print_certified(FILE *out, const char *label, const VerdictCounts *counts);
void print_sample(FILE *out, const char *label, const json_t *summary);
// "3 functions: 2 proved, 1 refuted". Goes to standard error under --json.
void print_verdicts(const Options *options, const VerdictCounts *counts, const char *noun);
// Both of those lines.
void print_counts(const Options *options, const VerdictCounts *counts, const char *noun);
// ": 3 proved, 0 refuted, ...", of a campaign's summary.
void print_verdict_counts(FILE *out, const json_t *summary);
