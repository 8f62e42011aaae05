// All that a report tells of, and the folder in which it is kept.
#pragma once

#include "triage/corpus/replay.h"
#include "triage/gate.h"
#include "triage/triage.h"

#define ANSWER_FILE "answer.md"

// Each may be NULL.
typedef struct ReportData {
    Triage *triage;
    json_t *campaign; // see campaign_file.h
    GPtrArray *rules; // of Result
    GPtrArray *cases; // of ReplayedCase
    Gate *gate;       // of a run against a base
} ReportData;

void report_data_clear(ReportData *data);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ReportData, report_data_clear)

// Adds what one shard's folder holds, but for its triage if another's has been read.
bool report_data_read(ReportData *data, const char *folder, GError **error);
// Reads `folders`, and triages their inputs if need be, which leaves the folders as they are. Of
// `job` it takes the setup and the listener.
bool report_data_gather(ReportData *data, char *const *folders, const char *corpus_folder,
                        TriageJob job, GError **error);
// Writes the triage, the rules, the cases, and the gate with its answer. A campaign keeps its own
// file.
bool report_data_write(const ReportData *data, const char *folder, GError **error);
// For a run that starts in `folder`: an earlier run's answer must not pass for its own.
void report_drop_answer(const char *folder);

// Gives each group the rules that are refuted and select all of its opcodes.
void report_data_blame_rules(ReportData *data);
