// What a case's header expects of each release of a backend, one line each:
//
//   ; expect: LLVM 19: crashed: Cannot select: v4i1 = HexagonISD::PFALSE
//   ; expect: LLVM 22: passes
#pragma once

#include "triage/finding.h"
#include "verify/result/identity.h"

typedef enum Expected {
    EXPECT_PASSES,    // proved or bounded
    EXPECT_UNDECIDED, // no fault, and no proof
    EXPECT_REFUTED,
    EXPECT_CRASHED,
} Expected;

typedef struct Expectation {
    Expected outcome;
    const char *signature; // of the failure's group, or NULL; it lives as long as the header
    bool has_compiled;     // a line says that this release, or an earlier one, passes
} Expectation;

static inline bool expects_failure(Expectation expectation) {
    return expectation.outcome >= EXPECT_REFUTED;
}

Expected expected_from(Verdict verdict);
const char *expected_name(Expected outcome);
// Of the fault that is expected. With none, its verdict is unknown.
Identity expectation_identity(Expectation expectation);

// Fails on a line that cannot be read. `path` stands for the case in errors.
bool expectations_check(const Finding *header, const char *path, GError **error);
// For a backend's `version`. A release with no line is like its nearest neighbours, and fails if
// either does. A finding with no lines fails as its header says, and anything else passes.
Expectation expectation_for(const Finding *header, const char *version);
void expectation_set(Finding *header, const char *version, Expectation expectation);
