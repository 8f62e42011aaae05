// Ties records to the text that they come from, through classes and multiclasses. An edit of the
// text can then be tried on the records at once, where TableGen would take seconds. This may miss a
// record that the edit reaches in some other way, so TableGen must have the last word.
#pragma once

#include "backend/rules/rules.h"
#include "backend/rules/text/syntax.h"

typedef struct Draft Draft;

// A class or multiclass, as one use of it gives it its arguments.
typedef struct Scope {
    const Syntax *definition, *use;
    const struct Scope *outer; // of the use
} Scope;

// A dag or a piece of C++ in a record, with its text.
typedef struct Passage {
    const RuleSet *set;
    Record record;
    const char *field;
    int index; // in a list, or -1
    Syntax *syntax;
    const Scope *scope;
    const Syntax *restated; // what stands for that text, or NULL
    json_t *computed;       // the values that only TableGen can work out, by their text
    json_t *versions;       // its values so far, since the readings of rules point into them
} Passage;

Draft *draft_new(Arena *arena);
// The draft changes the set's records as its text is edited. Sets may share files.
void draft_add(Draft *draft, const RuleSet *set);
// Of SourceFile: each file whose text has changed.
GArray *draft_changed_files(const Draft *draft, Arena *arena);

// Of Passage; NULL for none.
const GPtrArray *draft_passages(const Draft *draft, Record record);
const json_t *passage_value(const Passage *passage);
// If `node` names a parameter, returns it, and moves `node` and `scope` to its argument.
const Syntax *scope_follow(Syntax **node, const Scope **scope);

// The def that made a record, then each defm around it; NULL-terminated.
Syntax *const *draft_statements(const Draft *draft, Record record);
// How the text at `site` can refer to a record, or NULL if it cannot, or not yet.
const char *draft_spelling(const Draft *draft, Record record, const Syntax *site);
// LLVM's own headers serve every target, and are left alone.
bool draft_may_edit(const Draft *draft, const Syntax *site);
bool draft_has_name(const Draft *draft, const char *name);

// Gives every set `record`, whose def is to stand before `site`. NULL takes it away again.
void draft_define(Draft *draft, const char *name, json_t *record, const Syntax *site);
// From the next refresh on, the rule's result is `text`, whatever its classes say. NULL ends that.
void draft_restate(Draft *draft, Record rule, const char *text);
// Brings the records that draw on `site` in line with the text, and adds those that change to
// `changed`, which may be NULL. With `only`, it skips other rules,
// and what is read of the new values lasts only until the next change.
void draft_refresh(Draft *draft, const Syntax *site, Record only, GHashTable *changed);
