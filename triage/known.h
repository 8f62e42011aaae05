// Whether a group's bug was known before this run. A signature alone cannot say so: once the bug
// that had it is fixed, a new one may get it. So the earlier case is run again, and must still
// fail.
#pragma once

#include "triage/baseline.h"
#include "triage/corpus/corpus.h"

// Sets the group's `known`, `corpus_case` and `fixed_case`. `corpus` and `baseline` may be NULL.
// It has no deadline, since an answer that is cut short would call an old bug new.
void group_recognise(BugGroup *group, const Setup *setup, const Backend *backend,
                     const Corpus *corpus, const Baseline *baseline);
