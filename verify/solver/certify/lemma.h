// States the steps of a journal as plain terms.
#pragma once

#include "verify/term/journal.h"

#define PLAIN(operation, bits, ...)                                                                \
    term_plain((TermNode){.op = operation, .width = bits, OPERANDS(__VA_ARGS__)})

// The operation of `node` on other operands.
Term plain_like(Term node, const Term *args);

// Turns folded terms into plain ones.
typedef struct Spelling {
    Journal *journal; // by their definitions; or if NULL, by their normal forms
    GHashTable *done;
} Spelling;

Term spell(const Spelling *spelling, Term term);

// The reverse, which nothing trusts. `done` is as for term_rewrite.
Term folded(Term plain, GHashTable *done);

// `left` equals `right`; but see lemma_denial for the operations that hold only in part.
typedef struct Lemma {
    Term left, right;
} Lemma;

Lemma lemma_of_step(const Spelling *spelling, const Step *step);
// The conditions exclude each other.
Lemma lemma_of_query(const Spelling *spelling, const Term *conditions, unsigned count);
// The lemma with a new input in the place of each of `cuts`. The old one follows from it.
Lemma lemma_generalised(Lemma lemma, const GPtrArray *cuts);
// The condition under which the lemma is false.
Term lemma_denial(Lemma lemma);
// The lemma of a load, through what folding makes of its like: one that holds whatever is stored,
// and one that speaks of no store. It follows from the two.
void lemma_split(Lemma load, Lemma *general, Lemma *special);
// The denial, where products, quotients and float operations are unknown functions.
Term denial_generalised(Term denial);
