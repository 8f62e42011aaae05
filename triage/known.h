// Whether a bug was known before this run. A signature alone cannot say so: once the bug that had
// it is fixed, a new one may get it. So the earlier case is run again, and must still fail.
// One that was stored under another name than the group's must also show the same cause.
//
// Nothing here has a deadline, since a run that is cut short would call an old bug new.
#pragma once

#include "triage/baseline.h"
#include "triage/corpus/corpus.h"

// Whether the case at `path`, which had the fault `had`, can be run and no longer has it.
bool case_is_fixed(const Setup *setup, const char *path, Identity had);
// If the baseline has `fault` only for inputs that are fixed or gone, one that is fixed; else NULL.
const char *baseline_fixed_input(const Baseline *baseline, const Setup *setup, Identity fault);
// Sets the group's `known`, `corpus_case` and `fixed_case`. `corpus` and `baseline` may be NULL.
// Of `worker` it takes neither the pool nor the deadline.
void group_recognise(BugGroup *group, const TriageWorker *worker, const Corpus *corpus,
                     const Baseline *baseline);
