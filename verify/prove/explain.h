// Says how a refuted rule goes wrong, as JSON and as text.
#pragma once

#include "verify/prove/query.h"

// Sets "reason", "signature" and "counterexample", and adds rows to `report`.
void explain_refutation(const Decision *decision, const Inputs *found, Result *result,
                        GString *report);
