// Decides one rule.
#pragma once

#include "verify/prove/query.h"

typedef struct Prover {
    RuleContext rule_context;
    double timeout_seconds;
    bool wants_every_witness;    // and not only those of refuted rules
    struct Certifier *certifier; // or NULL
} Prover;

// "generic" or "intrinsic", after the name of the target's extension if the rule uses that.
const char *prover_kind(const Prover *prover, Arena *arena, Record rule);
bool prover_is_in_extension(const Prover *prover, Record rule);
// On a target with no model at all, an instruction's own Pattern says what it does: it is no rule.
bool prover_is_definition(const Prover *prover, Record rule);

// A new result that says nothing of where the rule stands, so that it can be cached. Under
// `candidates` it has the IR of functions that should match the rule, the likeliest first.
Result *prover_decide(const Prover *prover, Record rule);
