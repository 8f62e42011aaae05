// Gives a failing input the signature of its group.
#pragma once

#include "triage/test_case.h"

// What one worker process needs to work on inputs.
typedef struct TriageWorker {
    const Setup *setup;
    const Backend *backend;
    TrialPool *pool;
    double deadline;
} TriageWorker;

// Makes the worker's trial pool, in the worker that first needs it.
const TriageWorker *triage_worker_open(TriageWorker *worker);
// After the deadline trials are cut short, so what came of them must be thrown away.
bool triage_worker_is_late(const TriageWorker *worker);

// How `test_case` fares. A failure that does not show at once gets a few more chances.
Result *classify_examine(const TriageWorker *worker, const TestCase *test_case);

// Reduces `test_case`, which has the fault `result`, to the plainest form of its cause.
Reduced classify_reduce(const TriageWorker *worker, const TestCase *test_case, Result *result);
// A crash's own signature, or for wrong code one that says what is left of it after reduction.
// The caller frees it.
char *classify_signature(const TriageWorker *worker, const TestCase *test_case,
                         const Reduced *reduced);
