// The failing inputs that have one cause. docs/triage.md describes the members.
#pragma once

#include "triage/cause.h"
#include "triage/classify.h"
#include "triage/releases.h"

typedef struct BugGroup {
    const char *signature; // its identity, at the level SAME_CAUSE
    const char *name;      // for files
    Verdict verdict;
    const char *target;
    GPtrArray *inputs; // their paths
    const char *smallest;
    // From group_recognise:
    bool known;
    const char *corpus_case; // still fails so; or, if the group is new, does in other releases
    const char *fixed_case;  // of a new group: it had this signature, and no longer fails
    // From group_reduce:
    const char *text; // the reduced case, as a finding
    unsigned instructions;
    const char *function, *reason, *qemu, *command, *flags, *ir, *assembly, *log;
    Counterexample *counterexample;
    // From group_analyse:
    unsigned runs, failures;
    bool flaky;
    Cause *cause;
    GPtrArray *releases;      // of ReleaseOutcome
    const char *rules;        // the refuted ones that may be to blame
    const char *path, *saved; // of its case, in the output folder and in the corpus
} BugGroup;

G_DEFINE_AUTOPTR_CLEANUP_FUNC(BugGroup, struct_unref)
extern const StructType GROUP_TYPE;

static inline Identity group_identity(const BugGroup *group) {
    return (Identity){group->verdict, .cause = group->signature};
}

// Past the worker's deadline these do less.

// Gives it its reduced case, and how that fails.
void group_reduce(const TriageWorker *worker, BugGroup *group);
// Once it has its case: whether it is flaky, its cause, and which `releases` (from releases_find)
// have it.
void group_analyse(const TriageWorker *worker, BugGroup *group, const TextTable *releases);
