// Finds the selection rule that made a program's code wrong.
#pragma once

#include "support/arena.h"
#include "verify/result/result.h"
#include "verify/validate/wrong_step.h"

// What is known of one failing run. Each list is of text, and may be NULL.
typedef struct Evidence {
    const WrongStep *step;
    const GPtrArray *fired;      // the rules' names, from a backend that tells them
    const GPtrArray *opcodes;    // else those that it selected
    const GPtrArray *operations; // the IR's opcodes, predicates and intrinsics, such as "fshl"
    const GPtrArray *constants;  // the IR's, in hexadecimal
    const GPtrArray *values;     // of its arguments and instructions on this run, likewise
} Evidence;

typedef struct Blame {
    const char *location, *name, *rule;
    const char *origin;     // its def in a multiclass, or NULL
    bool is_in_multiclass;  // most rules of that def are wrong too
    const char *family;     // see rule_family
    const char *refutation; // on the run's values
} Blame;

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Blame, struct_unref)
extern const StructType BLAME_TYPE;

// The rule among `rules` (from rules_select) that made the code and is refuted on the run's values,
// or NULL.
Blame *blame_find(const GArray *rules, const Evidence *evidence);
bool blames_are_one_cause(const Blame *a, const Blame *b);
