// Decides one rule.
#pragma once

#include "verify/prove/trial.h"

typedef struct Judge {
    Theory theory;
    double timeout_seconds;
    bool wants_every_witness; // and not only those of refuted rules
} Judge;

// "generic" or "intrinsic", after the name of the target's extension if the rule uses that.
const char *judge_kind(const Judge *judge, Arena *arena, Record rule);
bool judge_is_in_extension(const Judge *judge, Record rule);
// On a target with no model at all, an instruction's own Pattern says what it does: it is no rule.
bool judge_is_definition(const Judge *judge, Record rule);

// A new result that says nothing of where the rule stands, so that it can be cached. Under
// `candidates` it has the IR of functions that should match the rule, the likeliest first.
Result *judge_rule(const Judge *judge, Record rule);
