// The rules that a job is to decide.
#pragma once

#include "verify/prove/prove.h"
#include "verify/prove/prover.h"

typedef struct SelectedRule {
    const Prover *prover;
    const Rule *rule;
} SelectedRule;

// Of SelectedRule, for this shard. Sets the job's count of definitions.
GArray *rules_select(Arena *arena, ProveJob *job, GError **error);
