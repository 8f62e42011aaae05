// What a patch did to one rule.
#pragma once

#include "verify/prove/selection.h"

// `*result` and `base` are as prover_decide gave them; `base` is NULL for a new rule. Sets the
// change, and may replace the result.
void rule_judge_change(const SelectedRule *item, Result **result, const Result *base);
