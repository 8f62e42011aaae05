// Seeks the smallest edit with which a refuted rule is proved, and no other rule is worse.
#pragma once

#include "verify/prove/prover.h"
#include "verify/prove/repair/edit.h"

typedef struct Mender Mender;

// One rule's change.
typedef struct Mended {
    const RuleSet *set;
    const Rule *rule;
    RuleReading before;
    const char *text; // SOURCE => RESULT afterwards, or NULL if it is deleted
    unsigned cost_before, cost;
    bool matches_less;
    const char *lost_leaf; // set if it gives up just one value of one constant
    int64_t lost_value;
    GPtrArray
        *cover; // of Rule: what selects that which it no longer matches; NULL if none is found
} Mended;

typedef struct Fix {
    GPtrArray *edits; // of Edit, in order
    GArray *mended;
} Fix;

Mender *mender_new(Arena *arena, Draft *draft);
// Adds the prover's rules to the draft.
void mender_add(Mender *mender, const Prover *prover);
// Saves deciding the rule again.
void mender_note(Mender *mender, const Rule *rule, Verdict verdict);

// Leaves the fix applied to the draft. If there is none, sets `why`.
Fix *mender_fix(Mender *mender, const Prover *prover, const Rule *rule, const char **why);

// Seeks its cover among the rules that are proved by now.
void mender_cover(Mender *mender, Mended *mended);

// Whether a rule that had the first verdict has been harmed.
bool verdict_is_worse(Verdict before, Verdict after);
