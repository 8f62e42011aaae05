// A campaign's folder. Only the campaign's own process writes findings and campaign.json, each all
// at once, so that no way of stopping it loses what it has saved.
#pragma once

#include "fuzz/campaign/campaign.h"

typedef struct Ledger {
    const CampaignOptions *options;
    json_t *record;    // campaign.json
    json_t *before;    // its summary as this run began
    bool has_news;     // on_finding has called a finding new
    unsigned unsorted; // in this run
    int lock;
    double start, first_cpu;
} Ledger;

// Makes or takes up the folder. Fails if another campaign is using it.
bool ledger_open(Ledger *ledger, const CampaignOptions *options, const char *backend,
                 GError **error);
void ledger_clear(Ledger *ledger);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Ledger, ledger_clear)

// Takes in a worker's message. Fails if a finding cannot be saved, or the worker has given up.
bool ledger_receive(Ledger *ledger, json_t *message, GError **error);
// Saves and counts a fault that a worker held and did not put in a bucket.
bool ledger_leave_unsorted(Ledger *ledger, const json_t *held, GError **error);
// Brings the summary's times and totals up to date.
void ledger_update(Ledger *ledger);
bool ledger_save(Ledger *ledger, GError **error);
// The summary, less what earlier runs did.
json_t *ledger_this_run(const Ledger *ledger);
