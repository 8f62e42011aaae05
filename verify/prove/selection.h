// The rules that a job is to decide.
#pragma once

#include "verify/prove/prove.h"
#include "verify/prove/prover.h"

typedef struct SelectedRule {
    const Prover *prover;
    const Rule *rule;

    // Under a patch:
    const Prover *base_prover;
    const Rule *base_rule; // NULL if the rule is new
    bool is_removed;       // `prover` and `rule` are the base's
    bool is_equal;         // only its C++ has changed
    // How the patch edits what a proof takes on trust, or NULL.
    const char *edited_cxx, *edited_instruction;
} SelectedRule;

// Of SelectedRule, for this shard. Sets the job's counts.
GArray *rules_select(Arena *arena, ProveJob *job, GError **error);
