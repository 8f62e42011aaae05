// Puts in the place of a term the value that comparisons fix for it. A counter with one value on a
// path, or two pointers that are the same, make addresses and products fold.
#pragma once

#include "verify/solver/paths/check.h"

// Rewrites `literals` (of Literal) and appends to them, so that together they say what they did.
// `known` (of Term) are those of them that `sat` has satisfied with `inputs`. The old ones that the
// changes rest on are added to `reasons`.
void pin_values(GArray *literals, Sat *sat, const GPtrArray *known, const Inputs *inputs,
                GHashTable *reasons, Effort effort);
