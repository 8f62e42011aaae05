// What a patch did to one function or rule: the verdict after it, held against the one before.
#pragma once

#include "verify/result/result.h"

// The `base_verdict` of a rule that the patch adds.
#define BASE_ABSENT "absent"

// Sets the `change`, `base_verdict` and `base_reason` of `result`. `base` is NULL if the item is
// new, and may be `result` itself if that is identical.
void result_judge_change(Result *result, const Result *base);
// For an item whose check did not finish, which must not pass for unchanged.
void result_leave_unjudged(Result *result);
// False if the code is identical, or if neither side gives any.
bool change_shows_difference(const Result *result);
// Whether the two sides differ, and neither has a proof or a fault.
bool change_is_undecided(const Result *result);
