// A query about vectors has a case for each lane. Z3 is asked of each by itself, and as its answers
// are remembered, lanes that are alike cost it one.
#pragma once

#include "verify/term/node.h"

// Whether a plain condition cannot hold.
typedef bool (*Excludes)(void *context, Term condition);

// Whether the plain `condition` has many cases of few shapes, and `excludes` each.
bool cases_exclude(Term condition, Excludes excludes, void *context);
