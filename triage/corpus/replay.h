// Runs regression cases again, and holds what happens against what they expect, or against what
// the base of the setup does.
#pragma once

#include "triage/baseline.h"
#include "triage/test_case.h"

typedef enum ReplayStatus {
    STATUS_PASSES,
    STATUS_UNPROVED,   // has no fault and no proof, as expected
    STATUS_KNOWN,      // fails as expected
    STATUS_FIXED,      // was expected to fail, and passes
    STATUS_REGRESSION, // fails, and was not expected to fail so
    STATUS_UNDECIDED,  // was expected to have a verdict, and has none
    STATUS_IDENTICAL,  // has the base's code, and was not checked
    STATUS_COUNT,
} ReplayStatus;

const char *status_name(ReplayStatus status);

typedef struct ReplayedCase {
    const char *error; // if it could not be read or updated; it then has no result
    Result *result;
    ReplayStatus status;
    const char *expected, *expected_signature;
    bool updated;
} ReplayedCase;

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ReplayedCase, struct_unref)
extern const StructType REPLAYED_CASE_TYPE;

typedef struct ReplayCounts {
    size_t statuses[STATUS_COUNT];
    size_t total, unreadable;
} ReplayCounts;

typedef struct ReplayJob {
    const Setup *setup;
    const Backend *backend;
    const GPtrArray *paths;
    const Baseline *baseline; // a regression that it has is a known failure
    bool update;              // make each case expect of this release what happens now
    double deadline;          // see clock.h; may be INFINITY. The cases after it are undecided.
    // Gets each case in turn.
    void (*report)(void *context, ReplayedCase *replayed);
    void *context;
} ReplayJob;

ReplayCounts replay_run(const ReplayJob *job);
// After an update, only a case that could not be read counts against the run.
int replay_exit_status(const ReplayCounts *counts, bool update);
