// What the faults found so far came down to. A fault in a program that has all the traits of a
// known cause is counted as a repeat, which spares reducing it.
#pragma once

#include "fuzz/feedback/traits.h"

#include <jansson.h>

typedef struct Cause {
    char *bucket;
    char *clause;   // the way in which its programs fail
    GArray *traits; // of Trait, with no values
    unsigned passes, faults;
} Cause;

// An array of Cause, of bounded length.
GPtrArray *causes_new(void);

// Adds what `original` and `reduced` have in common. NULL if that is nothing, or there is no room.
Cause *causes_learn(GPtrArray *causes, const char *bucket, const char *clause,
                    const GArray *original, const GArray *reduced);
// Counts a program that showed no fault.
void causes_passed(GPtrArray *causes, const GArray *traits);
// Counts a fault, and gives its likely cause. NULL if it deserves a closer look.
const Cause *causes_explain(GPtrArray *causes, const char *clause, const GArray *traits);

json_t *cause_pack(const Cause *cause);
void causes_unpack(GPtrArray *causes, const char *bucket, const json_t *packed);
