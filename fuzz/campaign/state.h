// A campaign's folder. Only the campaign's own process writes findings and campaign.json, each all
// at once, so that no way of stopping it loses what it has saved.
#pragma once

#include "fuzz/campaign/campaign.h"

typedef struct CampaignState {
    const CampaignOptions *options;
    json_t *record;    // campaign.json
    json_t *before;    // its summary as this run began
    bool has_news;     // on_finding has called a finding new
    unsigned unsorted; // in this run
    int lock;
    double start, first_cpu;
} CampaignState;

// Makes or takes up the folder. Fails if another campaign is using it.
bool state_open(CampaignState *state, const CampaignOptions *options, const char *backend,
                GError **error);
void state_clear(CampaignState *state);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(CampaignState, state_clear)

// Takes in a worker's message. Fails if a finding cannot be saved, or the worker has given up.
bool state_receive(CampaignState *state, json_t *message, GError **error);
// Saves and counts a fault that a worker held and did not put in a bucket.
bool state_leave_unsorted(CampaignState *state, const json_t *held, GError **error);
// Brings the summary's times and totals up to date.
void state_update(CampaignState *state);
bool state_save(CampaignState *state, GError **error);
// The summary, less what earlier runs did.
json_t *state_this_run(const CampaignState *state);
