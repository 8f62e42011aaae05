// Counts the results of a proof by kind and verdict, and ranks what blocks the undecided ones.
#pragma once

#include "verify/result/result.h"

#include <stdio.h>

typedef struct RuleCounts RuleCounts;

RuleCounts *rule_counts_new(void);
void rule_counts_free(RuleCounts *rule_counts);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RuleCounts, rule_counts_free)

void rule_counts_add(RuleCounts *rule_counts, const Result *result);
void rule_counts_print(const RuleCounts *rule_counts, FILE *out);
