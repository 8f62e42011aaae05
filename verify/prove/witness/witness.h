// A witness is an IR function from which the DAG should get a rule's source.
#pragma once

#include "backend/backend.h"
#include "verify/prove/target.h"
#include "verify/validate/validate.h"

#define WITNESS_FUNCTION "witness"

// A module's text, with the constants that `inputs` give to the run's leaves. NULL if IR cannot
// say what the source holds.
const char *witness_build(const RuleRun *rule_run, const GArray *conditions, const Inputs *inputs);

// The text for a node, or NULL.
const char *witness_template(const ProveTarget *target, const PatternNode *node);

typedef struct WitnessBench {
    Backend *backend;
    Validator *validator;
    ValidateOptions options; // with unresolved flags
} WitnessBench;

// A new object for the first of `candidates` that LLVM accepts as IR, which it holds under "ir"; or
// NULL. With `compiles`, it is the one that the backend does worst on, and has an "outcome".
RuleWitness *witness_pick(const WitnessBench *bench, const GPtrArray *candidates, bool compiles);
