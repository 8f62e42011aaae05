// The sources of a campaign's programs.
#pragma once

#include "fuzz/campaign/worker.h"
#include "triage/layout.h"

typedef struct FuzzEngine {
    const char *name;
    bool takes_seeds;
    // In the campaign, before any worker starts. Fails if a program that it needs is missing.
    bool (*prepare)(const WorkerSettings *settings, GError **error);
    // In a worker. It returns only when it has checked the functions that it was asked to.
    void (*work)(const WorkerSettings *settings);
    // What ends a worker cleanly.
    int stop_signal;
    bool runs_forever; // it has to be stopped when it has checked enough
} FuzzEngine;

extern const FuzzEngine GENERATE_ENGINE, LIBFUZZER_ENGINE, AFL_ENGINE, CSMITH_ENGINE;

// Of a file that the build puts beside backstop. Fails with the name of the package to install.
bool engine_has_file(const char *name, const char *package, GError **error);
