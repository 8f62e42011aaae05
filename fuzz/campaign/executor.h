// Compiles programs, validates them, learns from the outcome, and reports it to the campaign.
#pragma once

#include "fuzz/campaign/messages.h"
#include "fuzz/campaign/worker.h"
#include "fuzz/feedback/coverage.h"
#include "fuzz/feedback/patterns.h"
#include "fuzz/feedback/steering.h"
#include "fuzz/program.h"
#include "reducers/trial_pool.h"
#include "verify/validate/validate.h"

enum { BY_TESTS = false, BY_SOLVER = true };
// Concrete runs go further into a loop, for much less.
enum { TESTING_UNROLL = 1 };

typedef struct Executor {
    WorkerSettings settings;
    MessageQueue messages;
    Backend *backend;
    Backend *base;           // or NULL; see compare.h
    GPtrArray *regressions;  // their patterns
    double reducing_seconds; // spent on them
    Validator *validator;
    struct Certifier *certifier;
    double sample_seconds; // spent on it
    Coverage *coverage;
    Steering *steering;
    GPtrArray *patterns[2]; // of the faults found BY_TESTS and BY_SOLVER
    TrialPool *pool;
    GHashTable *signatures; // of the small reduced programs so far, by what they are made of
    Random random;
    json_t *sizes;              // of the smallest finding in each bucket
    json_t *held;               // the faults that are being sorted, the innermost last
    const FuzzProgram *current; // the one that backstop's own code is at work on, or NULL
    uint64_t checked;
    bool has_seen_fault;
    bool has_counted_ahead; // the function at hand
    double start, solver_seconds;
} Executor;

typedef struct Candidate {
    FuzzProgram *program; // owned
    Profile profile;
    double risk;
    // Once checked:
    Result *result;
    Verdict tested; // before the solver had its turn
    GArray *features;
    bool is_new;         // one of the features is
    bool needs_reducing; // if it proves to be a regression
} Candidate;

// Ends the process if the backend cannot be opened.
Executor *executor_new(const WorkerSettings *settings);
// Whether it has checked as many functions as it was asked to.
bool executor_is_done(const Executor *executor);

// These take `program`. The second gives NULL if it is too like a known fault to be worth the
// time.
Candidate *candidate_new(FuzzProgram *program);
Candidate *executor_admit(Executor *executor, FuzzProgram *program);
// Whether the mutants of a checked candidate could show anything that it does not.
bool candidate_is_worth_mutating(const Candidate *candidate);
void candidate_free(Candidate *candidate);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Candidate, candidate_free)

// Up to BATCH_SIZE candidates with the same context and flags. It reorders them.
void executor_run(Executor *executor, Candidate **candidates, unsigned count);

// Sets the features of `candidate`, and counts them. `unit` is NULL if it did not compile.
void executor_cover(Executor *executor, Candidate *candidate, Unit *unit, LLVMValueRef function);
// Counts a function's verdict.
void executor_count(Executor *executor, Verdict verdict);
// Does so before its finding is sent, since the campaign may end as soon as it has that. The
// executor_count that follows then adds nothing.
void executor_count_ahead(Executor *executor, Verdict verdict);
// Counts the seconds since `start` under `key`, and returns them.
double executor_count_time(Executor *executor, const char *key, double start);
