// Mends refuted rules, and writes the edits as one patch.
#pragma once

#include "support/arena.h"
#include "verify/prove/prove.h"

// What became of one refuted rule.
typedef struct Repair {
    Result *refutation;
    const char *obstacle; // why it is not fixed, or NULL
    // Of one that is:
    unsigned fix;      // its number, which the rules that one edit mends share
    const char *title; // the kind of edit
    GPtrArray *edits;  // of text: the place, and what is written there before and after
    const char *rule;  // SOURCE => RESULT afterwards, or NULL if it is deleted
    Result *proof;     // of the rule as TableGen reads it from the patched files; NULL likewise
    unsigned cost_before, cost; // in instructions
    bool matches_less;
    GPtrArray *covered_by; // of text: the places of the rules that take the rest; NULL if unknown
} Repair;

typedef struct RepairJob {
    ProveJob prove;              // without a listener or a certifier
    struct Certifier *certifier; // for the rules that the patch changes
    const char *tablegen; // an llvm-tblgen whose -gen-dag-isel must accept the patch; or NULL
    void (*progress)(const char *step);

    // Set by the run, in its arena:
    GArray *repairs;
    VerdictCounts counts; // before the patch
    const char *patch;    // a unified diff
    bool is_generated;    // -gen-dag-isel accepts the patched files; false if it refuses both
} RepairJob;

bool repair_files(RepairJob *job, Arena *arena, GError **error);
