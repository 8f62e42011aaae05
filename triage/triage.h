// Groups failing inputs by their cause. docs/triage.md describes the document that comes of it.
#pragma once

#include "triage/baseline.h"
#include "triage/corpus/corpus.h"

enum { TRIAGE_FORMAT = 1 };

typedef struct TriageInput {
    const char *location;
    const char *error;                        // if it could not be read; it then has no result
    Result *result;                           // a fault has the signature of its group
    bool unsorted;                            // it may be a fault, and is in no group
    const char *found, *elapsed, *found_with; // from its header
    const char *target;
    unsigned instructions;
    // Its reduced case, until its group has been chosen.
    const char *case_text;
    unsigned case_instructions;
    Diagnosis *diagnosis;
} TriageInput;

typedef struct Triage {
    unsigned format;
    const char *backend;
    GPtrArray *groups; // of BugGroup: the new ones first, then by rank
    GPtrArray *inputs; // of TriageInput
} Triage;

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TriageInput, struct_unref)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Triage, struct_unref)
extern const StructType TRIAGE_TYPE, TRIAGE_INPUT_TYPE;

typedef struct TriageJob {
    const Setup *setup;
    const Backend *backend;
    const GPtrArray *paths;
    const Corpus *corpus;     // or NULL
    const Baseline *baseline; // or NULL
    double deadline;          // see clock.h; may be INFINITY
    // Gets each of the `total` inputs in turn.
    void (*report)(void *context, const TriageInput *input, size_t total);
    void *context;
    // Maps the paths of faults that have just been seen to the Result that stands if the validator
    // now finds nothing. One that is no fault leaves its input unsorted. May be NULL.
    GHashTable *seen;
    RuleBook *rules; // to blame; or NULL
    bool repairs;    // those that are blamed
} TriageJob;

Triage *triage_run(const TriageJob *job);

// That of its group, or NULL if it is in none.
static inline const char *input_signature(const TriageInput *input) {
    return input->result ? input->result->signature : NULL;
}

typedef struct TriageCounts {
    size_t inputs, failing, unsorted, unreadable;
    size_t groups, new_groups;
} TriageCounts;

// `triage` may be NULL.
TriageCounts triage_count(const Triage *triage);

// Writes triage.json, and each group's case as groups/NAME.ll, and gives each group its path.
bool triage_write(Triage *triage, const char *folder, GError **error);
// Leaves `*read` alone if the folder has no triage.json.
bool triage_read(Triage **read, const char *folder, GError **error);
// Whether `triage` (may be NULL), as read from `folder`, was made after each of `paths`.
bool triage_is_current(const Triage *triage, const char *folder, const GPtrArray *paths);
// Adds the groups that the corpus in `folder` lacks. A flaky one would fail a replay now and then,
// and is left out.
bool triage_save_cases(Triage *triage, const TriageJob *job, const char *folder, GError **error);
