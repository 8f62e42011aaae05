// What a proof takes on trust, and whether a patch has edited it.
#pragma once

#include "verify/prove/patch/trees.h"
#include "verify/prove/target.h"

// The edits of the C++ that our tables restate.
typedef struct CxxEdits CxxEdits;

// Fails on a file that is there and cannot be read.
CxxEdits *cxx_edits_find(const Trees *trees, const ProveTarget *target, GError **error);

// Each says how the patch edits something that `rule` leans on, or gives NULL.
const char *edited_cxx(const CxxEdits *edits, const RuleSet *set, Record rule);
const char *edited_instruction(Arena *arena, const RuleSet *set, const RuleSet *base, Record rule);
