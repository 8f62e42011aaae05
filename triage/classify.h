// Examines and reduces a failing input, and gives it the signature by which a campaign knows it.
#pragma once

#include "triage/cause.h"
#include "triage/test_case.h"

// What one worker process needs to work on inputs.
typedef struct TriageWorker {
    const Setup *setup;
    const Backend *backend;
    TrialPool *pool;
    double deadline;
    struct RuleBook *rules; // or NULL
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

// The parts of that, for a miscompile. `module` is the reduced program. The caller frees each text
// that is not const.
Reproducer classify_reproducer(const TriageWorker *worker, const TestCase *test_case,
                               const Reduced *reduced);
const char *classify_clause(const Reduced *reduced, LLVMModuleRef module);
// As cause_find_pass, but a plain program that fails at -O0 has none.
char *classify_find_pass(const Reproducer *reproducer, const Reduced *reduced,
                         LLVMModuleRef module);
char *classify_form(const Reduced *reduced, LLVMModuleRef module, const char *pass);
// " on r600": one operation may be wrong on two targets, for two causes.
char *classify_target_suffix(const char *target);
