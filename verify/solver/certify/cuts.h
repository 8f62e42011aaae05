// Picks the parts of a lemma that its proof need not look into. A poor pick costs only time.
#pragma once

#include "verify/solver/certify/lemma.h"

// The most general form of `lemma` that our folding rules are found to prove. If they prove none,
// that is the lemma itself, and `is_folded` is false.
Lemma lemma_narrowed(Lemma lemma, bool *is_folded);
