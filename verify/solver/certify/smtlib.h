// The plain encoding: writes plain terms as SMT-LIB 2, one operation for one, and folds nothing.
#pragma once

#include "verify/term/node.h"

typedef struct Script {
    GString *text; // declarations, definitions and assertions
    const char *logic;
    GHashTable *names; // a term to its name in the text
    GPtrArray *nodes;  // those terms
} Script;

Script *script_empty(const char *logic);
// Asserts that one of the conditions holds. Unless inputs keep their names, conditions that differ
// only in those give one text.
Script *script_new(const Term *conditions, unsigned count, bool keeps_names);
void script_free(Script *script);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Script, script_free)
