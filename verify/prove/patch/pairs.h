// Says which rule after a patch is which rule before it.
#pragma once

#include "backend/rules/rules.h"

// `rule` is NULL if the patch removes one, and `base` if it adds one.
typedef struct RulePair {
    const Rule *rule, *base;
    bool is_equal; // in all that the two refer to
} RulePair;

// Of RulePair: each rule of `patched` in order, and then the removed ones. `base` may be NULL.
GArray *rules_pair(Arena *arena, const RuleSet *patched, const RuleSet *base);
