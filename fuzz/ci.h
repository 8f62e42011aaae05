// The stages of `backstop ci`, which share one time limit. Call them in this order.
#pragma once

#include "fuzz/campaign/campaign.h"
#include "triage/report/data.h"
#include "verify/prove/prove.h"

typedef struct Ci {
    // The caller sets these. Of `prove` it sets what names the rules.
    Setup setup;
    const char *corpus_folder;
    ProveJob prove;
    CampaignOptions campaign;
    void *context; // for the four below
    void (*on_rule)(void *context, const Result *result);
    void (*on_case)(void *context, const ReplayedCase *replayed);
    void (*on_finding)(void *context, const Result *result);
    void (*on_input)(void *context, const TriageInput *input, size_t total);

    // What the stages have found.
    ReportData data; // has a gate, and no triage, if there is a base backend or tree
    VerdictCounts rules;
    ReplayCounts cases;

    double start, deadline;
    GHashTable *old_wrong_rules; // the text of each rule of a native base that is refuted
    Backend *backend;
    Corpus *corpus;
    Baseline *baseline;
    char *witness_folder;
    GHashTable *seen; // see TriageJob
} Ci;

// Refuses all that can be refused, before the work. `baseline` may be NULL.
bool ci_open(Ci *ci, double seconds, const char *baseline, GError **error);
void ci_clear(Ci *ci);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Ci, ci_clear)

bool ci_has_rules(const Ci *ci);
bool ci_prove(Ci *ci, GError **error);
bool ci_replay(Ci *ci, GError **error);
bool ci_fuzz(Ci *ci, GError **error);
bool ci_triage(Ci *ci, GError **error);
bool ci_write_report(const Ci *ci, GError **error);
int ci_exit_status(const Ci *ci);
