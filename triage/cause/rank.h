// How much a bug is likely to matter.
#pragma once

#include "triage/group.h"

// From 1, for wrong code on ordinary input, to 9, for a crash on exotic types. It goes by the
// group's reduced case.
unsigned group_rank(const BugGroup *group);
// What a rank stands for. The caller frees it.
char *rank_text(unsigned rank);
