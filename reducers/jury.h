// Runs trials in worker processes, so that nothing a trial does can harm the caller.
#pragma once

#include "reducers/trial.h"

typedef struct Jury Jury;

// Workers start when they are first needed.
Jury *jury_new(unsigned workers);
void jury_free(Jury *jury);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Jury, jury_free)
unsigned jury_workers(const Jury *jury);

// From `deadline` on (see clock.h), a trial is cut short and comes out `unknown`.
void jury_set_deadline(Jury *jury, double deadline);

// Each trial that is begun must be finished before the worker at `index` gets another.
void jury_begin(Jury *jury, unsigned index, const Trial *trial);
// A new result; `unknown` if the worker died, or if the run has been interrupted.
json_t *jury_finish(Jury *jury, unsigned index);
json_t *jury_run(Jury *jury, const Trial *trial);

// From now on SIGINT and SIGTERM end the trials, and not the process.
void jury_catch_interrupts(void);
// The signal that has come, or 0.
int jury_interrupted(void);
