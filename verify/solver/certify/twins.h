// Asks our engines which parts of a lemma are equal. Each answer is only a proposal.
#pragma once

#include "verify/solver/certify/lemma.h"
#include "verify/solver/effort.h"

// Maps a part to a constant, to an earlier part, or to the complement of one. The caller frees it.
GHashTable *lemma_twins(Lemma lemma, double deadline);

// Steps by which a 64-bit product comes apart into those that a 32-bit machine makes. Z3 can take
// each, but not all at once. Returns how many there are: none for any other part.
enum { MAX_PRODUCT_STEPS = 4 };
unsigned product_steps(Term part, Term steps[MAX_PRODUCT_STEPS]);
