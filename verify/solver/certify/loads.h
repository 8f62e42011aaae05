// Takes the claim of a load through its memory, one store, select, copy or move at a time.
#pragma once

#include "verify/solver/certify/lemma.h"

typedef struct LoadClaim {
    Term memory, address, result;
} LoadClaim;

// The claims (of LoadClaim) on the memories that this one's is made of, which its lemma assumes.
GArray *load_premises(const Journal *journal, LoadClaim claim);
// The claim, where nothing is known of those memories but the premises.
Lemma lemma_of_load(const Journal *journal, const Spelling *spelling, LoadClaim claim,
                    const GArray *premises);
