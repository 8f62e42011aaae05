// The failing inputs that have one cause. docs/triage.md describes the members.
#pragma once

#include "triage/cause/diagnose.h"
#include "triage/releases.h"

typedef struct BugGroup {
    const char *signature; // names its cause; no other group of its triage has it
    const char *name;      // for files
    Verdict verdict;
    const char *target;
    GPtrArray *inputs; // their paths
    const char *smallest;
    Diagnosis *diagnosis; // of the smallest; NULL in what release 0.1.0 stored
    GPtrArray *names;     // each identity and form that its inputs have
    GPtrArray *blamed;    // the places of its inputs' rules
    // From group_recognise:
    bool known;
    const char *corpus_case; // still fails so; or, if the group is new, does in other releases
    const char *fixed_case;  // of a new group: it had this signature, and no longer fails
    // From group_reduce:
    const char *text; // the reduced case, as a finding
    unsigned instructions;
    const char *function, *reason, *qemu, *command, *flags, *ir, *assembly, *log;
    Counterexample *counterexample;
    unsigned rank; // see cause/rank.h
    const char *lit_test;
    // From group_analyse:
    unsigned runs, failures;
    bool flaky;
    Cause *cause;
    GPtrArray *releases;              // of ReleaseOutcome
    const char *program, *no_program; // for QEMU, or why there is none
    const char *patch;                // that mends its rules
    const char *rules;                // the refuted ones that may be to blame
    const char *path, *saved;         // of its case, in the output folder and in the corpus
} BugGroup;

G_DEFINE_AUTOPTR_CLEANUP_FUNC(BugGroup, struct_unref)
extern const StructType GROUP_TYPE;

// As it is stored.
static inline Identity group_identity(const BugGroup *group) {
    return (Identity){group->verdict,
                      .cause = group->diagnosis ? group->diagnosis->identity : group->signature};
}

// Gives it its signature and name, once all of `groups` have their inputs.
void group_name(BugGroup *group, const GPtrArray *groups);

// Past the worker's deadline these do less.

// Gives it its reduced case, and how that fails.
void group_reduce(const TriageWorker *worker, BugGroup *group);
// Once it has its case: whether it is flaky, its cause, and which `releases` (from releases_find)
// have it.
void group_analyse(const TriageWorker *worker, BugGroup *group, const TextTable *releases);
// Gives a group that has blamed rules its patch.
void group_repair(const TriageWorker *worker, BugGroup *group);
