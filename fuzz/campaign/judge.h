// Compiles programs, validates them, learns from the outcome, and reports it to the campaign.
#pragma once

#include "fuzz/campaign/outbox.h"
#include "fuzz/campaign/worker.h"
#include "fuzz/feedback/coverage.h"
#include "fuzz/feedback/steering.h"
#include "fuzz/specimen.h"
#include "verify/validate/validate.h"

typedef struct Judge {
    WorkerSettings settings;
    Outbox outbox;
    Backend *backend;
    Validator *validator;
    Coverage *coverage;
    Steering *steering;
    Random random;
    json_t *sizes; // of the smallest finding in each bucket
    uint64_t judged;
    double start, solver_seconds;
} Judge;

typedef struct Trial {
    Specimen *specimen; // owned
    Profile profile;
    double risk;
    // Once judged:
    json_t *result;
    GArray *features;
    bool is_new; // one of the features is
} Trial;

// Ends the process if the backend cannot be opened.
Judge *judge_new(const WorkerSettings *settings);
// Whether it has judged as many functions as it was asked to.
bool judge_is_done(const Judge *judge);

// Takes `specimen`. NULL if it is too like a known fault to be worth the time.
Trial *judge_admit(Judge *judge, Specimen *specimen);
void trial_free(Trial *trial);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Trial, trial_free)

// The trials have the same context and flags. It reorders them.
void judge_trials(Judge *judge, Trial **trials, unsigned count);

// Sets the features of `trial`, and counts them. `unit` is NULL if it did not compile.
void judge_cover(Judge *judge, Trial *trial, Unit *unit, LLVMValueRef function);
// Counts a function's verdict.
void judge_count(Judge *judge, Verdict verdict);
// Counts the time since `start` as the backend's.
void judge_time_backend(Judge *judge, double start);
