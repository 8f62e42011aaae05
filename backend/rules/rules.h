// The selection rules of a TableGen file: its Pat records, and its instructions' own Patterns.
#pragma once

#include "backend/rules/tablegen.h"
#include "backend/rules/tree.h"

typedef struct Rule {
    Record record;
    const char *name;
    const char *location; // of the def or defm that made it
    const char *origin;   // of the def inside a multiclass, or NULL
} Rule;

typedef struct RuleSet {
    Arena *arena;
    Records records;
    const char *target;  // the namespace of its instructions, or ""
    GArray *rules;       // of Rule, in the order of their lines
    GArray *legal_types; // of Type: those that some register class holds
    GPtrArray *modes;    // HwMode records
    GHashTable *digests;
    Sources sources;
    TablegenInput input; // that rules_load was given
} RuleSet;

// Fails on a file that TableGen refuses, or that holds no rule.
RuleSet *rules_load(Arena *arena, const TablegenInput *input, GError **error);
// Of records that have been read already. `sources` turns their places into paths.
RuleSet *rules_from_records(Arena *arena, Records records, const Sources *sources);

// `pattern` is a glob of names, or of files with perhaps :LINE or :FIRST-LAST after it. A rule has
// every line of its def, and of each defm that made it.
bool rule_is_picked_by(const RuleSet *set, const Rule *rule, const char *pattern);

// What a rule says. It matches just what its variants do.
typedef struct RuleReading {
    GArray *variants;    // of Variant
    GArray *conditions;  // of CxxCheck: its subtarget predicates
    const char *problem; // what could not be read; there are no variants then
    const char *never;   // why there is no variant, when there is no problem either
} RuleReading;

// `record` is a Pat or an instruction. With a `mode`, only variants of that mode are read.
RuleReading rule_read(const RuleSet *set, Arena *arena, Record record, Record mode);
// Of CxxCheck: the subtarget predicates of a rule or an instruction.
GArray *rule_conditions(const RuleSet *set, Arena *arena, Record record);

// Whether an instruction has a Pattern that says something.
bool rule_is_in(const RuleSet *set, Record instruction);
// The first record in a rule, its fragments or its predicates that `wanted` accepts, or NULL.
Record rule_find_record(const RuleSet *set, Record rule, bool (*wanted)(Record, const void *),
                        const void *context);

// The two sides much as they were written, without the numbers of anonymous records.
const char *rule_print_source(const RuleSet *set, Arena *arena, Record rule);
const char *rule_print_result(const RuleSet *set, Arena *arena, Record rule);

// Changes if anything that the rule's meaning rests on does, and not if it only moves.
const char *rule_digest(const RuleSet *set, Arena *arena, Record rule);
// Changes only if the rule's own text or the C++ that it uses does.
const char *rule_fingerprint(const RuleSet *set, Arena *arena, Record rule);
