// What a patch did to one function or rule: the verdict after it, held against the one before.
#pragma once

#include "verify/result/result.h"

// The `base_verdict` of a rule that the patch adds.
#define BASE_ABSENT "absent"

// Sets the `change`, `base_verdict` and `base_reason` of `result`. `base` is NULL if the item is
// new, and may be `result` itself if that is identical.
void result_judge_change(Result *result, const Result *base);
// Whether the two sides differ, and neither has a proof or a fault.
bool change_is_undecided(const Result *result);
