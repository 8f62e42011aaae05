// Whether two failures are the same bug.
#pragma once

#include "verify/result/result.h"

// A fault's signature, and for one with no counterexample what is wrong, without its particulars.
// The caller frees it.
char *failure_identity(const json_t *result);
// Whether a refutation is of a wrong value in the result, in memory or in an argument.
bool failure_is_of_value(const json_t *result);
// With `any_clause`, a wrong value in `b` is like any wrong run in `a`: it may be where that began.
bool failures_alike(const json_t *a, const json_t *b, bool any_clause);
// Whether the "assembly" of `after` has a kind of instruction that the one of `before` has not.
bool failure_has_new_instructions(const json_t *before, const json_t *after);
