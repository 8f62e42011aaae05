// The words of a rule in its files, and edits of them.
#pragma once

#include "backend/rules/text/draft.h"

enum { MAX_SITES = 8, MAX_REPLACEMENTS = 8 };

// An operator, an operand or a piece of C++, in a rule or in a fragment that it uses.
typedef struct Place {
    const struct Place *parent; // the dag that it is in, or NULL
    Syntax *argument;           // with its $name; the first site if it is in no dag
    // Where it is written: a class's parameter, say, and then the argument of the def. Of two edits
    // that do as well the first is taken, so the last site is proposed first.
    Syntax *sites[MAX_SITES];
    const char *types[MAX_SITES]; // of the parameter that each site names
    unsigned site_count;
    const json_t *value;
    Record record;
    bool is_source, is_operator;
    const char *leaf; // the name of the rule's operand that it is part of, or NULL
} Place;

// Of Place, as the text is now.
GPtrArray *places_of_rule(const Draft *draft, Arena *arena, const RuleSet *set, Record rule);

static inline Syntax *place_syntax(const Place *place) {
    return place->sites[place->site_count - 1];
}

typedef struct Replacement {
    Syntax *site;
    const char *text; // NULL removes a statement
    Syntax *parsed;
} Replacement;

// A fragment that an edit adds, before the statement that it changes.
typedef struct NewFragment {
    const char *name, *text;
    json_t *record;
} NewFragment;

typedef struct Edit {
    const char *title; // "another instruction"
    Replacement replacements[MAX_REPLACEMENTS];
    unsigned count;
    NewFragment *fragment;
    unsigned distance; // from what was written; the nearer of two edits is tried first
    bool changes_source;
    const char *leaf; // the constant of which the rule is to take fewer values, or NULL

    // The draft does not read a rule's predicates, or a def that is written anew. So an edit of
    // those says what it makes of its one rule.
    Record rule;
    json_t *predicates; // or NULL
    const char *result; // or NULL

    const char *old_preface;
    json_t *old_predicates;
} Edit;

// Both change only the text. Edits are undone in the reverse of their order.
void edit_apply(Edit *edit, Draft *draft, Arena *arena);
void edit_undo(Edit *edit, Draft *draft);
// As draft_refresh, for every site.
void edit_refresh(const Edit *edit, Draft *draft, Record only, GHashTable *changed);
