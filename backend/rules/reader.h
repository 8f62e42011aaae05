// What the steps that read one variant of a rule share.
#pragma once

#include "backend/rules/rules.h"

enum { MAX_DECISIONS = 64 };

// Where a rule leaves something open, a step asks for a decision. The rule is read once for each
// sequence of answers, which this counts through.
typedef struct Decisions {
    unsigned answers[MAX_DECISIONS], options[MAX_DECISIONS];
    unsigned count;
} Decisions;

typedef struct RuleReader {
    const RuleSet *set;
    Records records;
    Arena *arena;
    Decisions *decisions;
    bool decrementing; // indexed accesses count down
    Record mode;
    unsigned depth, node_count;
    GArray *slots, *constraints; // type inference's

    // The first of these to be set ends the reading.
    const char *problem;
    const char *never;       // this variant matches nothing
    bool ill_typed;          // `never` is a clash of types
    bool picked_memory_type; // for an access that names none, from the usual ones
    bool wants_other_memory; // `never` is a predicate that refuses that type
} RuleReader;

static inline bool reader_stopped(const RuleReader *reader) {
    return reader->problem || reader->never;
}
void reader_refuse(RuleReader *reader, const char *format, ...) G_GNUC_PRINTF(2, 3);
void reader_drop(RuleReader *reader, const char *why);
// One of `options` numbers.
unsigned reader_decide(RuleReader *reader, size_t options);

// A value in a dag, with the fragment's arguments that its names may stand for.
typedef struct Argument {
    const json_t *value;
    const char *name;
    const struct Call *call;
} Argument;

typedef struct Call {
    const json_t *formals; // (ops node:$a, ...)
    const json_t *actuals; // the dag that uses the fragment
    const struct Call *caller;
} Call;

static inline Argument argument_of(const json_t *dag, size_t index, const Call *call) {
    return (Argument){dag_value(dag, index), dag_name(dag, index), call};
}
// If `argument` is a fragment's parameter, replaces it with what was passed.
bool argument_resolve(Argument *argument);

// expand.c
PatternNode *expand_source(RuleReader *reader, const json_t *value, const char *name);
PatternNode *expand_result(RuleReader *reader, const json_t *value);
// The result of an instruction's own Pattern: itself, on the source's nodes of its operands' names.
PatternNode *expand_own_result(RuleReader *reader, Record instruction, const PatternNode *source);

// infer.c
void infer_start(RuleReader *reader);
void infer_finish(RuleReader *reader);
unsigned infer_new_slots(RuleReader *reader);
// `bound` is a ValueType, a register class or an Operand. Any other record says nothing.
void infer_restrict(RuleReader *reader, const PatternNode *node, Record bound);
void infer_types(RuleReader *reader, PatternNode *source, PatternNode *result);
Type infer_value_type(RuleReader *reader, Record value_type);
// Adds the types of a register class in the reader's mode.
void infer_class_types(RuleReader *reader, Record register_class, GArray *types);

// refine.c: settles what fragments say beyond shape and types, and compiles their C++.
void refine_source(RuleReader *reader, PatternNode *node);
void refine_result(RuleReader *reader, PatternNode *node, const PatternNode *source);
