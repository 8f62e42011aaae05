// What a worker is told. It may be another program, so all of this fits in an environment variable.
#pragma once

#include "fuzz/gen/generate.h"

#define WORKER_VARIABLE "BACKSTOP_WORKER"

typedef struct WorkerSettings {
    const char *backend;
    const char *base; // or NULL
    const char *out;  // NULL outside a campaign
    GenOptions gen;
    double timeout_seconds, solver_share;
    uint64_t stream;    // seeds its choices
    uint64_t functions; // it ends after this many; 0 for never
    unsigned number;    // among the campaign's workers
    unsigned workers;   // how many there are; not passed on
    bool blind;
    GPtrArray *seeds; // the paths in the queue's folder as the run began; not passed on
    int channel;      // to the campaign, or -1
} WorkerSettings;

// The caller frees the text.
char *worker_settings_print(const WorkerSettings *settings);
// Those of WORKER_VARIABLE. Outside a campaign, those that BACKSTOP_BACKEND and BACKSTOP_TARGET
// give; it exits if they are wrong.
WorkerSettings worker_settings_inherit(void);
