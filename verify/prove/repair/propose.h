// The edits that might mend a rule. Nothing here knows whether one does.
#pragma once

#include "verify/prove/query.h"
#include "verify/prove/repair/edit.h"
#include "verify/prove/repair/vocabulary.h"

typedef struct Proposals {
    Arena *arena;
    const Draft *draft;
    const GArray *words;
    const GPtrArray *places;
    const Decision *refutation;
    Record rule;
    GPtrArray *edits; // of Edit: what has been proposed
} Proposals;

typedef void Proposer(Proposals *proposals);

// Of the result, in propose.c. The first changes, moves or drops one word, or puts in a transform.
Proposer propose_words, propose_instructions, propose_inversions;
// Of the source, in narrow.c; the last is in propose.c.
Proposer propose_predicates, propose_flags, propose_source_constants;
// Of the whole def, in restate.c.
Proposer propose_subtargets, propose_sequences;

// For the proposers. Each gives NULL if the file is not to be edited.
Edit *propose(Proposals *proposals, const char *title, Syntax *site, const char *text,
              unsigned distance);
// Whether each parameter through which the place's site `index` passes takes such a record.
bool place_takes(const Place *place, unsigned index, Record record);
// Each change of one token of the C++ at `place`.
void propose_code(Proposals *proposals, const Place *place);
