// What faults have in common once types and predicates are left out. The caller frees each text.
#pragma once

#include "verify/result/result.h"

// "add" for vaddub, and "fminmax" for sfmin and dfmax.
char *instruction_family(const char *mnemonic);
// A crash's signature, or that of malformed code, without the sizes of long vectors and the CPU.
char *symptom_family(const char *signature);
// Of a refuted rule: how it fails, its outermost operation, and the instructions that it selects.
char *rule_family(const Result *rule);

// Whether so many of the rules from one line of a multiclass are wrong that the line is.
static inline bool multiclass_is_wrong(unsigned refuted, unsigned rules) {
    return refuted > 1 && 2 * refuted >= rules;
}

// `rules` in order, with one result for those that are wrong for one reason: the first, whose
// report lists the others. Those that a baseline has stay apart.
GPtrArray *rules_by_family(const GPtrArray *rules);
