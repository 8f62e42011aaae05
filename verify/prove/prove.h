// Proves the selection rules of TableGen files, on several cores.
#pragma once

#include "backend/backend.h"
#include "verify/result/result.h"

typedef struct ProveJob {
    char *const *paths;      // of .td files; NULL-terminated, or NULL
    const char *llvm_source; // an LLVM tree: without `paths`, its rules; with them, their includes
    // The tree before a patch, or NULL. With one, only the rules that the patch changes, adds or
    // removes are decided, and each result has its `change`.
    const char *base_source;
    // Lists are NULL-terminated, or NULL.
    char *const *include_folders, *const *defines;
    char *const *globs;     // each picks rules, as rule_is_picked_by says
    const char *booleans;   // as --booleans takes it, or NULL for the target's
    double timeout_seconds; // for one rule
    double deadline;        // on clock_seconds(), or 0. Rules that are left by then are unknown.
    unsigned jobs, shard, shards; // `shard` counts from 0
    bool no_cache;
    struct Certifier *certifier; // or NULL for none

    Backend *backend;           // compiles the witnesses of refuted rules; NULL for none
    CodegenFlags flags;         // unresolved. `target` may be NULL: each file then tells its own.
    const char *witness_folder; // receives a witness for every result; or NULL

    void *context;
    // Each result, in the order of the rules' lines. It is borrowed. docs/prove.md lists its keys.
    void (*report)(void *context, Result *result);

    // Set by the run: the Patterns that define an instruction, and so are no rules to prove.
    size_t definition_count;
    size_t unchanged_count; // the rules that are picked, and that the patch leaves alone
} ProveJob;

// Fails before any result if a file cannot be read, or if there is no rule to check.
bool prove_files(ProveJob *job, GError **error);
// The same for rules that rules_select has given.
bool prove_rules(ProveJob *job, const GArray *items, GError **error);
