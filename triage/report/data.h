// All that a report tells of, and the folder in which it is kept.
#pragma once

#include "verify/result/result.h"

// Each may be NULL.
typedef struct ReportData {
    json_t *triage;   // triage.json
    json_t *campaign; // campaign.json
    json_t *rules;    // rules.jsonl: an array of the prover's results
    json_t *cases;    // replay.jsonl: an array of replay's results
} ReportData;

void report_data_clear(ReportData *data);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ReportData, report_data_clear)

// Reads those of the files that are there.
bool report_data_read(ReportData *data, const char *folder, GError **error);
// Writes the triage, the rules and the cases. A campaign keeps its own file.
bool report_data_write(const ReportData *data, const char *folder, GError **error);

// Adds another shard's rules, cases and counts. Its inputs are for the caller to triage.
void report_data_merge(ReportData *all, const ReportData *part);

// Gives each group the "rules" that are refuted and select all of its opcodes.
void report_data_blame_rules(ReportData *data);

// How many of `results` have `value` under `key`.
size_t results_count(const json_t *results, const char *key, const char *value);
