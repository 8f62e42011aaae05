// A selection rule as two typed trees, with every fragment inlined.
#pragma once

#include "backend/rules/records.h"
#include "backend/rules/type.h"

typedef struct CxxCode CxxCode;

typedef enum NodeKind {
    NODE_VALUE,     // in a source, any value; in a result, the source's node of the same name
    NODE_INTEGER,   // a literal
    NODE_OPERATION, // an SDNode, leaves such as `imm` included
    NODE_INTRINSIC,
    NODE_COMPLEX,   // a ComplexPattern; its children, if it has any, name what it yields
    NODE_CONDITION, // a condition code, in `opcode`
    NODE_TYPE,      // a type as an operand, in `operand_type`
    // Only in results:
    NODE_INSTRUCTION, // with one child for each input operand, defaults filled in
    NODE_TRANSFORM,   // an SDNodeXForm of its child
    NODE_GROUP,       // the parts of one operand
    NODE_RECORD,      // a register, a register class or a subregister index
} NodeKind;

typedef enum LoadExtension { EXTEND_NONE, EXTEND_ANY, EXTEND_SIGN, EXTEND_ZERO } LoadExtension;
typedef enum Indexing {
    INDEX_NONE,
    INDEX_PRE_INC,
    INDEX_POST_INC,
    INDEX_PRE_DEC,
    INDEX_POST_DEC,
} Indexing;

// A list of their numbers, as TableGen gives it, or NULL for all.
typedef const json_t *AddressSpaces;

AddressSpaces spaces_only(Arena *arena, unsigned space);
bool spaces_within(AddressSpaces inner, AddressSpaces outer);

// What a load or store does.
typedef struct AccessPattern {
    bool is_store, is_atomic;
    bool is_ordered;                     // its fragments ask for acquire, release or more
    unsigned address_child, value_child; // an indexed store's step is its last child
    Type memory_type;
    LoadExtension extension;
    bool extension_unstated; // an atomic load that extends as the target's lowering says
    Indexing indexing;
    unsigned alignment;   // at least, in bytes; or 0
    AddressSpaces spaces; // the address spaces that it may be in, or NULL for all
} AccessPattern;

// A condition in C++ that a fragment puts on its node.
typedef struct CxxCheck {
    const char *label;
    const CxxCode *code;
} CxxCheck;

typedef struct Operand {
    const char *name;
    Record record; // a register class, or an Operand
    unsigned parts;
} Operand;

typedef struct Instruction {
    Record record;
    const char *name;
    Operand *outputs, *inputs;
    unsigned output_count, input_count;
    bool is_variadic;
} Instruction;

enum { MAX_RESULTS = 2 };

typedef struct PatternNode PatternNode;
struct PatternNode {
    NodeKind kind;
    Record record;
    const char *name;   // without the $, or NULL
    const char *opcode; // "ISD::ADD", "SETULT", or a ComplexPattern's function
    int64_t integer;
    PatternNode **children;
    unsigned child_count;

    unsigned result_count;
    union {
        Type type;
        Type types[MAX_RESULTS];
    };
    Type operand_type;

    CxxCheck *checks;
    unsigned check_count;
    AccessPattern *access;          // of a load or store
    const Instruction *instruction; // also of an intrinsic that is named for one
    const CxxCode *transform;
    bool as_immediate; // a result's `imm:$x`: an operand, not a value to put in a register
    bool swapped;      // the DAG has the first two operands of this commutative node the other way

    // While the tree is being read:
    GPtrArray *fragments; // those whose root this is, innermost first
    unsigned slot;        // of its first type
};

// One way in which a rule can match: one alternative of each PatFrags, and one type for each node.
typedef struct Variant {
    const PatternNode *source, *result;
    Record mode; // the HwMode, if the types depend on one
} Variant;

bool node_is(const PatternNode *node, const char *opcode);
// imm, timm, fpimm or a literal.
bool node_is_constant(const PatternNode *node);
// The first node of that name, or NULL.
const PatternNode *node_find(const PatternNode *root, const char *name);
// Whether an SDNode or ComplexPattern has an SDNodeProperty.
bool node_has_property(const PatternNode *node, const char *property);

const Instruction *instruction_of(Records records, Arena *arena, Record record);
