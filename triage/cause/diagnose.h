// Says what one failing input's cause is. docs/triage.md describes the signatures.
#pragma once

#include "triage/cause/rule_book.h"
#include "triage/classify.h"

typedef struct Diagnosis {
    // Names the cause without a line of any file, so that it can be stored.
    const char *identity;
    const char *form;        // its signature in a campaign, and in what release 0.1.0 stored
    const char *word;        // an operation or a pass that any such form of this cause has; or NULL
    const char *instruction; // the first whose value goes wrong, or NULL
    const char *lowering;    // what is lowered wrongly, unless a pass is at fault
    Blame *blame;            // or NULL
    bool is_own;             // the backend is no older than the built-in LLVM, which is right here
} Diagnosis;

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Diagnosis, struct_unref)
extern const StructType DIAGNOSIS_TYPE;

// Of `test_case`, which has the fault `result`. Wrong code is reduced for this, and a crash is if
// `reduces_crash`; `reduced` then gets the outcome. NULL if time ran out.
Diagnosis *diagnose(const TriageWorker *worker, const TestCase *test_case, Result *result,
                    bool reduces_crash, Reduced *reduced);
bool diagnoses_are_one_cause(const Diagnosis *a, const Diagnosis *b);
// Whether the backend is no older than the built-in LLVM, and that is right where it has `result`.
bool fault_is_own(const TriageWorker *worker, const TestCase *test_case, const Result *result);
