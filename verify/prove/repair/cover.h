// Finds other rules that select what a rule matches, so that it can be narrowed or deleted.
#pragma once

#include "backend/rules/rules.h"

typedef struct CoverQuery {
    const RuleSet *set;
    Arena *arena;
    GHashTable *readings; // a rule's record to its RuleReading; filled in as they are needed
    bool (*is_usable)(void *context, const Rule *rule);
    void *context;
    const Rule *except;
    // With a name, only this value of that constant needs a cover.
    const char *leaf;
    int64_t value;
} CoverQuery;

// Of Rule: those that between them match each variant, on each of its subtargets. Or NULL. A
// constant is taken to have a way into a register.
GPtrArray *cover_find(const CoverQuery *query, const RuleReading *reading);
