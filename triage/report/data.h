// All that a report tells of, and the folder in which it is kept.
#pragma once

#include "triage/corpus/replay.h"
#include "triage/triage.h"

// Each may be NULL.
typedef struct ReportData {
    Triage *triage;
    json_t *campaign; // see campaign_file.h
    GPtrArray *rules; // of Result
    GPtrArray *cases; // of ReplayedCase
} ReportData;

void report_data_clear(ReportData *data);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ReportData, report_data_clear)

// Adds what one shard's folder holds, but for its triage if another's has been read.
bool report_data_read(ReportData *data, const char *folder, GError **error);
// Reads `folders`, and triages their inputs if need be, which leaves the folders as they are. Of
// `job` it takes the setup and the listener.
bool report_data_gather(ReportData *data, char *const *folders, const char *corpus_folder,
                        TriageJob job, GError **error);
// Writes the triage, the rules and the cases. A campaign keeps its own file.
bool report_data_write(const ReportData *data, const char *folder, GError **error);

// Gives each group the rules that are refuted and select all of its opcodes.
void report_data_blame_rules(ReportData *data);
