// What validate and replay do before and after their work, if they are given --base.
#pragma once

#include "cli/options.h"
#include "triage/gate.h"

// All zero if there is no base.
typedef struct GateRun {
    Backend *base;
    Gate *gate;
    double start;
} GateRun;

bool gate_run_open(GateRun *run, const Options *options, Backend *backend, GError **error);
// Prints the answer, and returns the exit status.
int gate_run_finish(GateRun *run, const Options *options);
void gate_run_clear(GateRun *run);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(GateRun, gate_run_clear)
