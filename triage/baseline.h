// The faults of an earlier --json output. docs/validate.md says when a fault is the same one.
#pragma once

#include "verify/result/identity.h"

typedef struct Baseline Baseline;

// An empty one if `path` is NULL.
Baseline *baseline_read(const char *path, GError **error);
void baseline_free(Baseline *baseline);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Baseline, baseline_free)

// Its Results with the cause of `identity`, or NULL if it has none.
const GPtrArray *baseline_faults(const Baseline *baseline, Identity identity);
// A function and a regression case (`is_case`) must be in the same file too. A rule, a finding or a
// group is the same wherever it is.
bool baseline_has(const Baseline *baseline, const Result *fault, bool is_case);
// Gives a fault what will help to know its file after a move.
void baseline_stamp(Result *fault, bool is_case);
// Both, for a result that is no case and may be no fault: sets its `known`.
void baseline_mark(const Baseline *baseline, Result *result);
