// The selector's own form of the rules.
#pragma once

#include "backend/native/machine/machine.h"
#include "backend/native/select/selector.h"
#include "backend/rules/code.h"

enum { MAX_PATTERN_NODES = 32, MAX_LEGAL_MODES = 32, SPACE_LIMIT = 64 };

typedef enum PatternKind {
    PATTERN_ANY,
    PATTERN_NUMBER,    // a literal
    PATTERN_UNIFORM,   // a vector that has `number` in every lane
    PATTERN_COMPLEX,   // `number` has a bit for each DagOp that it takes
    PATTERN_OPERATION, // `number` is the value's, where that is part of the operation
} PatternKind;

typedef struct Pattern {
    PatternKind kind;
    DagOp op;
    Mode mode, memory_mode;
    int64_t number;
    unsigned index;   // among the rule's nodes
    unsigned same_as; // the first that has its name
    bool is_address;  // or is inside one
    uint64_t spaces;  // of an access: a bit for each address space that it takes, or 0 for all
    unsigned child_count;
    const struct Pattern *children[MAX_INPUTS];
    const PatternNode *node;
} Pattern;

typedef enum RecipeKind {
    RECIPE_BOUND, // what the pattern's node `number` matched
    RECIPE_BLOCK, // where that node branches to
    RECIPE_NUMBER,
    RECIPE_TRANSFORM,
    RECIPE_PART, // unit `number` of a register
    RECIPE_INSTRUCTION,
} RecipeKind;

typedef struct Recipe {
    RecipeKind kind;
    int64_t number;
    const Opcode *opcode;
    const CxxCode *transform;
    const struct Recipe *children[MAX_OPERANDS];
} Recipe;

// One variant of a rule.
typedef struct Selection {
    const Rule *rule;
    const Pattern *pattern;
    const Recipe *recipe;
    const GArray *conditions;
    const char *hardware_mode; // that it needs, or NULL
    const PatternNode *nodes[MAX_PATTERN_NODES];
    unsigned node_count, instruction_count;
    uint32_t in_registers; // a bit for each node that the result reads from a register
    int complexity;
    bool is_enabled;
    unsigned *firings;
} Selection;

typedef struct Match {
    const Selection *selection;
    DagValue *bound[];
} Match;

// The selections for one DagOp and one mode of its first operand or else its result, best first.
typedef LIST(Selection *) Selections;

// A class holds `modes[index]` while that HwMode is on.
typedef struct Holding {
    const char *hardware_mode;
    const RegisterClass *class;
    unsigned index;
} Holding;

struct Selector {
    Arena *arena;
    const NativeTarget *target;
    const RuleSet *set;
    GHashTable *opcodes; // by name
    unsigned mode_count;
    Mode modes[MAX_LEGAL_MODES]; // the first is 0
    const RegisterClass *classes[MAX_LEGAL_MODES];
    Selections table[OP_COUNT][MAX_LEGAL_MODES];
    Selections conditional;
    LIST(Holding) holdings;
    unsigned *firings; // of each rule
};

// Reads the register classes and the instructions.
bool selector_read_machine(Selector *s, GError **error);
// `mode_count` if the mode is not legal.
unsigned selector_mode_index(const Selector *s, Mode mode);
Mode mode_of_type(Type type);
// Whether match.c can answer all that `code` asks.
const Step *selector_unreadable_step(const Selector *s, const CxxCode *code);

// The best rule for `v`, or NULL.
const Match *selector_match(const Selector *s, Arena *arena, DagValue *v);
// Runs a predicate or a transform. A node that is not the source's has the value `given`.
uint64_t selection_evaluate(const Selection *selection, DagValue *const *bound, const CxxCode *code,
                            uint64_t given);
