// One variant of a rule, run on symbolic operands: what its source does, what its instructions do,
// and the ways in which the second can be wrong.
#pragma once

#include "backend/rules/rules.h"
#include "verify/ir/chooser.h"
#include "verify/prove/meaning/value.h"

typedef struct ProveTarget ProveTarget;

// What a comparison leaves above bit 0 of a result that is wider than i1.
typedef enum Booleans {
    BOOLEANS_UNKNOWN,
    BOOLEANS_UNDEFINED,
    BOOLEANS_ZERO_OR_ONE,
    BOOLEANS_ZERO_OR_NEGATIVE_ONE,
} Booleans;

typedef enum ByteOrder { BYTES_LITTLE_ENDIAN, BYTES_BIG_ENDIAN, BYTES_EITHER } ByteOrder;

// What all the rules of a file are judged against.
typedef struct RuleContext {
    const RuleSet *set;
    const ProveTarget *target;
    Booleans booleans;
    ByteOrder byte_order;
} RuleContext;

// A load or store.
typedef struct MemoryAccess {
    Term when, address;
    unsigned bytes;
    const NodeValue *stored; // NULL for a load
    bool is_atomic;
    unsigned alignment;         // that a source's address is known to have, or 0
    AddressSpaces spaces;       // as in AccessPattern
    bool is_ordered;            // as in AccessPattern
    bool is_part;               // of a masked write, which another touch stands for
    Term is_simple;             // a source's access is known not to be volatile; or NULL
    const Instruction *defined; // whose Pattern it comes from, or NULL
} MemoryAccess;

// A call, a branch, or something that is known only by its name and operands.
typedef struct SideEffect {
    const char *name;
    bool is_understood; // no event of another name can stand for it
    Term when;
    const Term *operands;
    unsigned operand_count;
} SideEffect;

#define EVENT_JUMP "jump"
#define EVENT_CALL "call"

typedef struct Side {
    const NodeValue *value; // NULL if there is none
    const NodeValue *image; // the machine's value, as its register holds it
    GArray *memory_accesses, *events;
    Chooser chooser;
    unsigned kept_count; // of the lanes that a predicated instruction may leave as they were
} Side;

typedef struct RuleViolation {
    const char *clause; // one word, the same for every fault of its kind
    Term when;
    const char *text;
    Term culprit; // a number to print after the text, or NULL
} RuleViolation;

// A variable that stands for something that was not read or has no model.
typedef struct Unread {
    Term variable;
    const char *text;
    const char *key;
    Term subject;
    bool is_open; // an instruction's own Pattern leaves it open
} Unread;

// A leaf of the source.
typedef struct Leaf {
    const PatternNode *node;
    const char *name;
    const NodeValue *value;
} Leaf;

typedef struct RuleRun {
    const RuleContext *rule_context;
    const Variant *variant;
    Arena *arena;
    Terms *terms;
    unsigned vector_bytes; // of a vector register whose length varies, or 0

    Term matches;   // the rule applies
    Term misfit;    // an intrinsic's immediate does not fit its instruction's field
    Term undefined; // the source has undefined behaviour
    // A choice on the source's side is the rule's to make. One on the machine's is arbitrary.
    Side source, machine;
    GArray *second_guesses; // of Guess, for the source's choices
    GArray *violations, *unread, *leaves;
    GPtrArray *assumptions;
    const GArray *conditions; // of CxxCheck, on the subtarget
    GPtrArray *floats;        // that the source's arithmetic takes or gives
    unsigned fresh_count;

    // For a proof, what is unread may be anything. For a refutation, it is the rule's to choose.
    bool unread_favours_rule;
    // An instruction's own Pattern may have variants. This numbers a choice of one for each.
    unsigned definition, definition_count;

    // Where some such Pattern leaves something open, and its choices if they are the rule's to
    // make.
    Term left_open;
    Chooser pattern_chooser;

    const char *inexact; // why an instruction's result is known only roughly, or NULL
    const char *opaque;  // a node taken as an unknown function, so that a mismatch shows nothing
    const char *problem; // what has no model; this or the next ends the run
    const char *never;   // the DAG never holds the source
} RuleRun;

RuleRun *rule_run_new(Terms *terms, const RuleContext *rule_context, const Variant *variant);

// Both return NULL, which stands for a value that could not be made.
const NodeValue *rule_run_refuse(RuleRun *rule_run, const char *format, ...) G_GNUC_PRINTF(2, 3);
const NodeValue *rule_run_never(RuleRun *rule_run, const char *why);
static inline bool rule_run_stopped(const RuleRun *rule_run) {
    return rule_run->problem || rule_run->never;
}

void rule_run_assume(RuleRun *rule_run, const char *format, ...) G_GNUC_PRINTF(2, 3);
// Whether the target is big-endian, which may be unread.
Term rule_run_is_big_endian(RuleRun *rule_run);
// Where a register holds which lane is known only of a little-endian target. Refuses any other.
void rule_run_need_lane_order(RuleRun *rule_run);
void rule_run_violation(RuleRun *rule_run, const char *clause, Term when, Term culprit,
                        const char *format, ...) G_GNUC_PRINTF(5, 6);

// The rule is not proved if `when` can hold, and that refutes nothing. `text` is as for an Unread.
void rule_run_doubt(RuleRun *rule_run, Term when, const char *text);

// The input that gives a lane of the leaf of that name.
const char *leaf_input_name(const RuleRun *rule_run, const char *name, unsigned lane);
// Whether a leaf is a number that the compiler knows: not a register, and not an address.
bool leaf_is_number(const RuleRun *rule_run, const Leaf *leaf);

// Any bits at all.
Term rule_run_arbitrary(RuleRun *rule_run, unsigned width);
NodeValue *rule_run_arbitrary_value(RuleRun *rule_run, Type type);
// `value` with arbitrary bits where it is poison.
NodeValue *rule_run_freeze(RuleRun *rule_run, const NodeValue *value);
// One variable for each `key` and `subject`; a NULL key gives a new one. `text` is for the user.
Term rule_run_unread(RuleRun *rule_run, const char *text, const char *key, Term subject,
                     unsigned width);
// `variable` is what the Pattern of `instruction` leaves open where `matters` holds.
void rule_run_note_open(RuleRun *rule_run, const Instruction *instruction, Term matters,
                        Term variable);
// A new variable of that kind.
Term rule_run_open(RuleRun *rule_run, const Instruction *instruction, Term matters, unsigned width);
// What a physical register holds.
Term rule_run_register(RuleRun *rule_run, const char *name, unsigned width);
void rule_run_event(RuleRun *rule_run, Side *side, SideEffect event);
