// Runs trials in worker processes, so that nothing a trial does can harm the caller.
#pragma once

#include "reducers/trial.h"

typedef struct TrialPool TrialPool;

// Workers start when they are first needed.
TrialPool *trial_pool_new(unsigned workers);
void trial_pool_free(TrialPool *pool);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TrialPool, trial_pool_free)
unsigned trial_pool_workers(const TrialPool *pool);

// The reason of a result that the deadline has cut short.
#define NO_TIME "there was no time left for it"

// From `deadline` on (see clock.h), a trial is cut short and comes out `unknown`.
void trial_pool_set_deadline(TrialPool *pool, double deadline);

// Each trial that is begun must be finished before the worker at `index` gets another.
void trial_pool_begin(TrialPool *pool, unsigned index, const Trial *trial);
// A new result; `unknown` if the worker died, or if the run has been interrupted.
Result *trial_pool_finish(TrialPool *pool, unsigned index);
Result *trial_pool_run(TrialPool *pool, const Trial *trial);

// From now on SIGINT and SIGTERM end the trials, and not the process.
void trials_catch_interrupts(void);
// The signal that has come, or 0.
int trials_interrupted(void);
