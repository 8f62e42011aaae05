// The faults of an earlier --json output. docs/validate.md says when a fault is the same one.
#pragma once

#include "verify/result/result.h"

typedef struct Baseline Baseline;

// An empty one if `path` is NULL.
Baseline *baseline_read(const char *path, GError **error);
void baseline_free(Baseline *baseline);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Baseline, baseline_free)

bool baseline_has(const Baseline *baseline, const json_t *fault);
// A table whose keys include the "identity" of each rule, finding and group.
GHashTable *baseline_identities(const Baseline *baseline);

// Adds to a fault's JSON line what will help to know its file after a move.
void baseline_stamp(json_t *fault);
