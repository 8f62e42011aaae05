// Runs regression cases again, and holds what happens against what they expect.
#pragma once

#include "triage/test_case.h"

typedef enum ReplayStatus {
    STATUS_PASSES,
    STATUS_UNPROVED,   // has no fault and no proof, as expected
    STATUS_KNOWN,      // fails as expected
    STATUS_FIXED,      // was expected to fail, and passes
    STATUS_REGRESSION, // fails, and was not expected to fail so
    STATUS_UNDECIDED,  // was expected to have a verdict, and has none
    STATUS_COUNT,
} ReplayStatus;

const char *status_name(ReplayStatus status);
ReplayStatus replayed_status(const json_t *result);

typedef struct ReplayJob {
    const Setup *setup;
    const Backend *backend;
    const GPtrArray *paths;
    bool update;     // make each case expect of this release what happens now
    double deadline; // see clock.h; may be INFINITY. The cases after it are undecided.
    // Gets each case's result in turn, with a "status" and what was "expected"; or else an "error".
    void (*report)(void *context, json_t *result);
    void *context;
} ReplayJob;

void replay_run(const ReplayJob *job);
