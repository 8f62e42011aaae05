// Asks whether a rule that was wrong before a patch is now wrong in more places.
#pragma once

#include "verify/prove/prover.h"

// Looks for operands on which `rule` fails and `base_rule` does not. If there are some, `*found` is
// a new result like that of prover_decide, which shows them.
Answer rule_find_new_fault(const Prover *prover, Record rule, const Prover *base_prover,
                           Record base_rule, Result **found);
