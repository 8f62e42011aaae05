// The traits of the reduced faults so far. A fault in a program that has all the traits of a
// known cause is counted as a repeat, which spares reducing it.
#pragma once

#include "fuzz/feedback/traits.h"

#include <jansson.h>

typedef struct FaultPattern {
    char *bucket;
    char *clause;   // the way in which its programs fail
    GArray *traits; // of Trait, with no values
    unsigned passes, faults;
} FaultPattern;

// An array of FaultPattern, of bounded length.
GPtrArray *patterns_new(void);

// Adds what `original` and `reduced` have in common. NULL if that is nothing, or there is no room.
FaultPattern *patterns_learn(GPtrArray *patterns, const char *bucket, const char *clause,
                             const GArray *original, const GArray *reduced);
// Counts a program that showed no fault.
void patterns_passed(GPtrArray *patterns, const GArray *traits);
// Counts a fault, and gives its likely pattern. NULL if it deserves a closer look.
const FaultPattern *patterns_match(GPtrArray *patterns, const char *clause, const GArray *traits);

json_t *pattern_pack(const FaultPattern *pattern);
void patterns_unpack(GPtrArray *patterns, const char *bucket, const json_t *packed);
