// Picks the parts of a lemma that its proof need not look into. A poor pick costs only time.
#pragma once

#include "verify/solver/certify/lemma.h"

// The most general form of `lemma` that our folding rules are found to prove. If they prove none,
// that is the lemma itself, and `is_folded` is false.
// A thorough search tries each part by itself.
Lemma lemma_narrowed(Lemma lemma, bool is_thorough, bool *is_folded);
// More general forms (of Lemma) of an equality that pass some tests, the most general first.
GArray *lemma_guesses(Lemma lemma);
