// Groups failing inputs by their cause. docs/triage.md describes the document that comes of it.
#pragma once

#include "triage/corpus/corpus.h"

enum { TRIAGE_FORMAT = 1 };
// The reason of an input that is left unsorted at the deadline.
#define NO_TIME "there was no time left for it"

typedef struct TriageJob {
    const Setup *setup;
    const Backend *backend;
    const GPtrArray *paths;
    const Corpus *corpus; // or NULL
    GHashTable *baseline; // more known signatures, or NULL
    double deadline;      // see clock.h; may be INFINITY
    // Gets each input's result in turn, if set. One that could not be read has an "error".
    void (*report)(void *context, json_t *input);
    void *context;
    // Maps the paths of faults that have just been seen to what their results get if the validator
    // now finds nothing: another oracle's fault, or "unsorted". May be NULL.
    const json_t *witnessed;
} TriageJob;

// An object with "format", "backend", "inputs" and "groups": the new ones first, then by size.
json_t *triage_run(const TriageJob *job);
size_t triage_count_new(const json_t *triage);
size_t triage_count_unsorted(const json_t *triage);

// Writes triage.json, and each group's case as groups/NAME.ll, and gives each group its "path".
bool triage_write(json_t *triage, const char *folder, GError **error);
// Leaves `*read` alone if the folder has no triage.json.
bool triage_read(json_t **read, const char *folder, GError **error);
// Whether `triage` (may be NULL), as read from `folder`, was made after each of `paths`.
bool triage_is_current(const json_t *triage, const char *folder, const GPtrArray *paths);
