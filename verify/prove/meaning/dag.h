// The meaning of a tree of DAG nodes: a rule's source, or the Pattern that defines an instruction.
#pragma once

#include "verify/ir/arith.h"
#include "verify/prove/meaning/rule_run.h"

typedef struct PatternRun {
    RuleRun *rule_run;
    const PatternNode *root;
    const Instruction *defined; // NULL in a rule's source
    Side *side;
    Chooser *chooser;
    GHashTable *names, *nodes; // to values
    // The instruction was given a transform's result, and its Pattern is run on what went into the
    // transform. Another value that the Pattern does accept may give the same result.
    bool undoes_transform;
} PatternRun;

PatternRun pattern_run_of(RuleRun *rule_run, const PatternNode *root, const Instruction *defined);
// NULL for a node without a result, and once the run has stopped.
const NodeValue *pattern_run(PatternRun *pattern, const PatternNode *node);
// In a source the rule applies only if `condition` holds. A definition says nothing otherwise.
void pattern_require(PatternRun *pattern, Term condition, const char *label);
void pattern_undefined_if(PatternRun *pattern, Term condition);
// In a definition: `value`, with what the instruction really gives where it is poison.
NodeValue *pattern_settle(PatternRun *pattern, const NodeValue *value);
// `bits` widened to `width` with bits that the DAG leaves open.
Term pattern_any_extend(PatternRun *pattern, Term bits, unsigned width);

// A node with the values of its operands. Those that are types or conditions are NULL.
typedef struct Use {
    PatternRun *pattern;
    const PatternNode *node;
    const struct NodeMeaning *meaning;
    const NodeValue **in;
    unsigned flags; // of ArithFlag
} Use;

enum { MAX_LANE_OPERANDS = 5 };

// One lane of a use. A scalar operand of a vector node is the same in every lane.
typedef struct LaneUse {
    const Use *use;
    Term in[MAX_LANE_OPERANDS];
    Term poisons[MAX_LANE_OPERANDS];
    unsigned width; // of the result
    Term poison;    // starts as that of any operand
    Term second;    // the other result, if there is one
} LaneUse;

enum { ANY_ARITY = 1000 };

typedef struct NodeMeaning {
    const char *opcode;
    unsigned arity;
    Term (*lane)(LaneUse *lane);
    const char *operation; // the IR's, in verify/ir/arith.h
    bool variant;          // what tells apart the nodes that share a function
    const NodeValue *(*whole)(const Use *use);
} NodeMeaning;

// Each table ends with a row that has no opcode.
extern const NodeMeaning ARITHMETIC_NODES[], STRUCTURAL_NODES[];
const NodeMeaning *meaning_of_node(const ProveTarget *target, const PatternNode *node); // or NULL
const NodeValue *use_apply(const Use *use);

// For rows.
Term lane_arithmetic(LaneUse *lane);
Term lane_shift(LaneUse *lane);
const NodeValue *use_first_operand(const Use *use);
const NodeValue *use_pair(const Use *use);
const NodeValue *use_uniform(const Use *use);
// A jump, or for a variant a call, to the last operand.
const NodeValue *use_transfer(const Use *use);
// Whether a value that is used as a condition is true. Adds poison for one that is no boolean.
Term use_truth(const Use *use, Term value, Term *poison);
// The IR predicate of a condition code on floats or integers, without its "icmp"; or NULL.
const char *condition_predicate(const char *code, bool on_floats);

// access.c
const NodeValue *access_run(const Use *use);
Term side_load(RuleRun *rule_run, Side *side, MemoryAccess memory_access);
// The byte at `address` after the stores of `side` so far.
Lane side_byte(RuleRun *rule_run, const Side *side, Term address);
Term access_covers(const MemoryAccess *memory_access, Term address);

// checks.c
// Runs C++ on the nodes of `frame`. `subject`, if there is one, has the value `given`.
Term code_run(PatternRun *pattern, const CxxCheck *check, const PatternNode *subject,
              const NodeValue *given);
// Puts the checks of a use's node on the frame, and returns its value with the poison they allow.
const NodeValue *checks_apply(const Use *use, const NodeValue *value);
// Whether the predicates of a source's load or store have found that it is not volatile.
Term access_is_simple(PatternRun *pattern, const PatternNode *node);
void conditions_apply(PatternRun *pattern, const GArray *conditions);

// What C++ outside the .td file says of a node when it answers yes.
typedef struct FactMeaning {
    const char *name;
    Term (*implies)(const Use *use, const NodeValue *value); // NULL if it says nothing
    const char *assumption;
} FactMeaning;

typedef struct ComplexMeaning {
    const char *function;
    OperandForm form;   // of what it yields
    unsigned alignment; // of the numbers that it matches
    // Narrows `*bits`, which starts as any value, and returns the bits that it yields; or NULL.
    Term (*narrow)(RuleRun *rule_run, Term *bits);
    bool is_symbol; // it matches the address of a global, and no number
} ComplexMeaning;
