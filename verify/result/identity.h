// Whether two faults are the same bug. The reducer, the campaign's buckets, triage, the corpus and
// the baseline all ask here, each at the level that suits what it knows.
#pragma once

#include "verify/result/result.h"

// From the coarsest to the finest.
typedef enum IdentityLevel {
    // Wrong code is wrong code, and a crash a crash. For a corpus case, which holds one bug that
    // each release may word in its own way.
    SAME_VERDICT,
    // As SAME_SYMPTOM, but all faults with a counterexample are one. For a reduced program.
    SAME_WRONG_RUN,
    // As SAME_SYMPTOM, but a wrong value is one fault whether it is returned, stored or passed on.
    SAME_WRONG_VALUE,
    // The same clause is broken, or the crash has the same signature. The reducer keeps this.
    SAME_SYMPTOM,
    // The same cause: a triage group's signature, a bucket's name or a rule's fingerprint. Where
    // none is known, the same symptom in the same function. For groups, the corpus and baselines.
    SAME_CAUSE,
} IdentityLevel;

// Borrows its texts, each of which may be NULL.
typedef struct Identity {
    Verdict verdict;
    bool has_counterexample;
    const char *function, *signature, *reason, *cause;
} Identity;

Identity identity_of(const Result *result);
bool identity_equal(Identity a, Identity b, IdentityLevel level);
// What faults of one verdict have in common if they are the same at `level`. Stored files hold
// these texts. The caller frees it.
char *identity_key(Identity identity, IdentityLevel level);
// Whether it is a wrong value in the result, in memory or in an argument.
bool identity_is_wrong_value(Identity identity);

static inline bool same_bug(const Result *a, const Result *b, IdentityLevel level) {
    return identity_equal(identity_of(a), identity_of(b), level);
}

#define WRONG_CODE "wrong code"
