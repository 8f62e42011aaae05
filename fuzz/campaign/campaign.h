// Runs workers that make programs and check them, and keeps what they find in a folder.
#pragma once

#include "fuzz/gen/generate.h"
#include "triage/campaign_file.h"
#include "triage/gate.h"

enum { DEFAULT_SOLVER_PERCENT = 10, BASE_SOLVER_PERCENT = 15, DEFAULT_FUZZ_TIMEOUT_SECONDS = 3 };

// Ends the name of a bucket whose faults may have nothing in common but their clause.
#define SLOW_TO_REDUCE ", slow to reduce"

// The signature of a fault that the csmith engine has seen, and the validator has not.
#define WRONG_CHECKSUM "wrong checksum"

// Zero is the default for each, but `out` and `backend`.
typedef struct CampaignOptions {
    const char *out, *backend, *engine;
    // The backend before a patch. With one, only regressions are findings, each is new whatever
    // `out` holds, and `gate` gets them and the counts.
    const char *base;
    Gate *gate;
    GenOptions gen;
    char *const *corpus;  // more seeds: files and folders, NULL-terminated
    double seconds;       // else until Ctrl-C
    double extra_seconds; // more of them, which end when the folder has a finding
    bool sorts_overtime;  // while nothing is new, wait for a fault that is being sorted at the end
    uint64_t functions;   // stop after about this many
    uint64_t seed;
    bool has_seed; // else that of the campaign in `out`, or a random one
    unsigned jobs, shard;
    double timeout_seconds;
    int solver_percent; // of a worker's time; negative for none
    bool blind;         // only gen's usual programs: no seeds, no mutants
    bool quiet;         // no status on standard error
    // Called for the first finding of each bucket that `out` did not have, with the validator's
    // result. Its location is the finding's path, and its identity the bucket. Returns whether
    // the caller counts it as new.
    bool (*on_finding)(void *context, Result *result);
    // Called, if set, for each fault that is left unsorted. One that is not certain was only slow.
    void (*on_unsorted)(void *context, const char *path, bool is_certain);
    void *context;
} CampaignOptions;

// Returns what it saved as campaign.json, with "run" added: the summary of this run alone. Ctrl-C
// and SIGTERM end the run early, and set "interrupted".
json_t *campaign_run(const CampaignOptions *options, GError **error);

// Of a run with no new fault. It is undecided if it checked nothing, or `may_hide_faults`.
int campaign_exit_status(const json_t *run, bool may_hide_faults);
// Whether a run's summary has any function that was tested, proved or found at fault.
bool campaign_has_checked(const json_t *run);
