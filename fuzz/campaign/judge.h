// Compiles programs, validates them, learns from the outcome, and reports it to the campaign.
#pragma once

#include "fuzz/campaign/outbox.h"
#include "fuzz/campaign/worker.h"
#include "fuzz/feedback/causes.h"
#include "fuzz/feedback/coverage.h"
#include "fuzz/feedback/steering.h"
#include "fuzz/specimen.h"
#include "reducers/jury.h"
#include "verify/validate/validate.h"

enum { BY_TESTS = false, BY_SOLVER = true };

typedef struct Judge {
    WorkerSettings settings;
    Outbox outbox;
    Backend *backend;
    Validator *validator;
    Coverage *coverage;
    Steering *steering;
    GPtrArray *causes[2]; // of the faults found BY_TESTS and BY_SOLVER
    Jury *jury;
    GHashTable *signatures; // of the small reduced programs so far, by what they are made of
    Random random;
    json_t *sizes;           // of the smallest finding in each bucket
    json_t *held;            // the faults that are being sorted, the innermost last
    const Specimen *current; // the one that backstop's own code is at work on, or NULL
    uint64_t judged;
    bool has_seen_fault;
    double start, solver_seconds;
} Judge;

typedef struct Candidate {
    Specimen *specimen; // owned
    Profile profile;
    double risk;
    // Once judged:
    json_t *result;
    Verdict tested; // before the solver had its turn
    GArray *features;
    bool is_new; // one of the features is
} Candidate;

// Ends the process if the backend cannot be opened.
Judge *judge_new(const WorkerSettings *settings);
// Whether it has judged as many functions as it was asked to.
bool judge_is_done(const Judge *judge);

// These take `specimen`. The second gives NULL if it is too like a known fault to be worth the
// time.
Candidate *candidate_new(Specimen *specimen);
Candidate *judge_admit(Judge *judge, Specimen *specimen);
// Whether the mutants of a judged candidate could show anything that it does not.
bool candidate_is_fertile(const Candidate *candidate);
void candidate_free(Candidate *candidate);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Candidate, candidate_free)

// Up to BATCH_SIZE candidates with the same context and flags. It reorders them.
void judge_batch(Judge *judge, Candidate **candidates, unsigned count);

// Sets the features of `candidate`, and counts them. `unit` is NULL if it did not compile.
void judge_cover(Judge *judge, Candidate *candidate, Unit *unit, LLVMValueRef function);
// Counts a function's verdict.
void judge_count(Judge *judge, Verdict verdict);
// Counts the time since `start` as the backend's.
void judge_time_backend(Judge *judge, double start);
