// Whether two failures are the same bug.
#pragma once

#include "verify/result/result.h"

// A fault's signature, and for one with no counterexample what is wrong, without its particulars.
// The caller frees it.
char *failure_identity(const json_t *result);
// With `any_clause`, two wrong runs are alike even if one shows in memory and one in the result.
bool failures_alike(const json_t *a, const json_t *b, bool any_clause);
// Whether the "assembly" of `after` has a kind of instruction that the one of `before` has not.
bool failure_has_new_instructions(const json_t *before, const json_t *after);
