// Groups failing inputs by their cause. docs/triage.md describes the document that comes of it.
#pragma once

#include "fuzz/corpus/corpus.h"

enum { TRIAGE_FORMAT = 1 };

typedef struct TriageJob {
    const Setup *setup;
    const Backend *backend;
    const GPtrArray *paths;
    const Corpus *corpus; // or NULL
    double deadline;      // see clock.h; may be INFINITY
    // Gets each input's result in turn, if set. One that could not be read has an "error".
    void (*report)(void *context, json_t *input);
    void *context;
} TriageJob;

// An object with "format", "backend", "inputs" and "groups", the largest group first.
json_t *triage_run(const TriageJob *job);

// Writes triage.json, and each group's case as groups/NAME.ll, and gives each group its "path".
bool triage_write(json_t *triage, const char *folder, GError **error);
// NULL, with no error, if the folder has no triage.json.
json_t *triage_read(const char *folder, GError **error);
