// The selection DAG. A function is a list of blocks, and a block a list of values in the order in
// which they run. Values are in SSA form, and may be used in any block that theirs dominates.
#pragma once

#include "backend/native/compilation.h"
#include "backend/native/dag/mode.h"
#include "backend/rules/tree.h"

typedef enum OpTrait {
    IS_LEAF = 1,        // belongs to no block
    IS_COMMUTATIVE = 2, // in its first two operands
    IS_ORDERED = 4,     // stays where it is, and is never shared
    HAS_EFFECT = 8 | IS_ORDERED,
    AT_ANY_WIDTH = 16, // legalize_types knows it
} OpTrait;

// The name here, the SDNode's in a rule, and the traits. A shift's amount is an i32.
// clang-format off
#define DAG_OPERATIONS(X)                                                                          \
    X(CONSTANT,    "ISD::Constant",          IS_LEAF | AT_ANY_WIDTH)                               \
    X(SYMBOL,      "ISD::GlobalAddress",     IS_LEAF) /* plus `number` */                          \
    X(FRAME,       "ISD::FrameIndex",        IS_LEAF) /* the address of slot `number` */           \
    X(ADD,         "ISD::ADD",               AT_ANY_WIDTH | IS_COMMUTATIVE)                        \
    X(SUB,         "ISD::SUB",               AT_ANY_WIDTH)                                         \
    X(MUL,         "ISD::MUL",               AT_ANY_WIDTH | IS_COMMUTATIVE)                        \
    X(AND,         "ISD::AND",               AT_ANY_WIDTH | IS_COMMUTATIVE)                        \
    X(OR,          "ISD::OR",                AT_ANY_WIDTH | IS_COMMUTATIVE)                        \
    X(XOR,         "ISD::XOR",               AT_ANY_WIDTH | IS_COMMUTATIVE)                        \
    X(SHL,         "ISD::SHL",               AT_ANY_WIDTH)                                         \
    X(SRL,         "ISD::SRL",               AT_ANY_WIDTH)                                         \
    X(SRA,         "ISD::SRA",               AT_ANY_WIDTH)                                         \
    X(SETCC,       "ISD::SETCC",             AT_ANY_WIDTH) /* `number` is the Relation */          \
    X(SELECT,      "ISD::SELECT",            AT_ANY_WIDTH)                                         \
    X(ZERO_EXTEND, "ISD::ZERO_EXTEND",       AT_ANY_WIDTH)                                         \
    X(SIGN_EXTEND, "ISD::SIGN_EXTEND",       AT_ANY_WIDTH)                                         \
    X(ANY_EXTEND,  "ISD::ANY_EXTEND",        AT_ANY_WIDTH)                                         \
    X(TRUNCATE,    "ISD::TRUNCATE",          AT_ANY_WIDTH)                                         \
    X(BITCAST,     "ISD::BITCAST",           AT_ANY_WIDTH)                                         \
    X(SIGN_INREG,  "ISD::SIGN_EXTEND_INREG", 0) /* from `number` bits */                           \
    X(BUILD_PAIR,  "ISD::BUILD_PAIR",        0)                                                    \
    X(SPLAT,       "ISD::SPLAT_VECTOR",      0)                                                    \
    X(VSELECT,     "ISD::VSELECT",           0)                                                    \
    X(ZERO_INVEC,  "ISD::ZERO_EXTEND_VECTOR_INREG", 0) /* of the low lanes */                      \
    X(SIGN_INVEC,  "ISD::SIGN_EXTEND_VECTOR_INREG", 0)                                             \
    X(ALIGN,       "VALIGN",                 0) /* high, low, the first byte */                    \
    X(EXTRACT_WORD,"VEXTRACTW",              0) /* that holds a byte */                            \
    X(INSERT_WORD, "VINSERTW0",              0) /* as the first */                                 \
    X(MULHU,       "ISD::MULHU",             IS_COMMUTATIVE)                                       \
    X(MULHS,       "ISD::MULHS",             IS_COMMUTATIVE)                                       \
    X(UDIV,        "ISD::UDIV",              0)                                                    \
    X(SDIV,        "ISD::SDIV",              0)                                                    \
    X(UREM,        "ISD::UREM",              0)                                                    \
    X(SREM,        "ISD::SREM",              0)                                                    \
    X(UMIN,        "ISD::UMIN",              IS_COMMUTATIVE)                                       \
    X(UMAX,        "ISD::UMAX",              IS_COMMUTATIVE)                                       \
    X(SMIN,        "ISD::SMIN",              IS_COMMUTATIVE)                                       \
    X(SMAX,        "ISD::SMAX",              IS_COMMUTATIVE)                                       \
    X(ABS,         "ISD::ABS",               0)                                                    \
    X(UADDSAT,     "ISD::UADDSAT",           IS_COMMUTATIVE)                                       \
    X(SADDSAT,     "ISD::SADDSAT",           IS_COMMUTATIVE)                                       \
    X(USUBSAT,     "ISD::USUBSAT",           0)                                                    \
    X(SSUBSAT,     "ISD::SSUBSAT",           0)                                                    \
    X(USHLSAT,     "ISD::USHLSAT",           0)                                                    \
    X(SSHLSAT,     "ISD::SSHLSAT",           0)                                                    \
    X(ROTL,        "ISD::ROTL",              0)                                                    \
    X(FSHL,        "ISD::FSHL",              0)                                                    \
    X(FSHR,        "ISD::FSHR",              0)                                                    \
    X(CTLZ,        "ISD::CTLZ",              0)                                                    \
    X(CTTZ,        "ISD::CTTZ",              0)                                                    \
    X(CTPOP,       "ISD::CTPOP",             0)                                                    \
    X(BSWAP,       "ISD::BSWAP",             0)                                                    \
    X(BITREVERSE,  "ISD::BITREVERSE",        0)                                                    \
    X(FADD,        "ISD::FADD",              0)                                                    \
    X(FSUB,        "ISD::FSUB",              0)                                                    \
    X(FMUL,        "ISD::FMUL",              0)                                                    \
    X(FDIV,        "ISD::FDIV",              0)                                                    \
    X(FREM,        "ISD::FREM",              0)                                                    \
    X(FMA,         "ISD::FMA",               0)                                                    \
    X(FSQRT,       "ISD::FSQRT",             0)                                                    \
    X(FNEG,        "ISD::FNEG",              0)                                                    \
    X(FABS,        "ISD::FABS",              0)                                                    \
    X(FCOPYSIGN,   "ISD::FCOPYSIGN",         0)                                                    \
    X(FMINNUM,     "ISD::FMINNUM",           0)                                                    \
    X(FMAXNUM,     "ISD::FMAXNUM",           0)                                                    \
    X(FMINIMUM,    "ISD::FMINIMUM",          0)                                                    \
    X(FMAXIMUM,    "ISD::FMAXIMUM",          0)                                                    \
    X(FMINIMUMNUM, "ISD::FMINIMUMNUM",       0)                                                    \
    X(FMAXIMUMNUM, "ISD::FMAXIMUMNUM",       0)                                                    \
    X(FFLOOR,      "ISD::FFLOOR",            0)                                                    \
    X(FCEIL,       "ISD::FCEIL",             0)                                                    \
    X(FTRUNC,      "ISD::FTRUNC",            0)                                                    \
    X(FROUND,      "ISD::FROUND",            0)                                                    \
    X(FROUNDEVEN,  "ISD::FROUNDEVEN",        0)                                                    \
    X(FRINT,       "ISD::FRINT",             0)                                                    \
    X(FNEARBYINT,  "ISD::FNEARBYINT",        0)                                                    \
    X(FSIN,        "ISD::FSIN",              0)                                                    \
    X(FCOS,        "ISD::FCOS",              0)                                                    \
    X(FTAN,        "ISD::FTAN",              0)                                                    \
    X(FPOW,        "ISD::FPOW",              0)                                                    \
    X(FEXP,        "ISD::FEXP",              0)                                                    \
    X(FEXP2,       "ISD::FEXP2",             0)                                                    \
    X(FLOG,        "ISD::FLOG",              0)                                                    \
    X(FLOG2,       "ISD::FLOG2",             0)                                                    \
    X(FLOG10,      "ISD::FLOG10",            0)                                                    \
    X(FP_EXTEND,   "ISD::FP_EXTEND",         0)                                                    \
    X(FP_ROUND,    "ISD::FP_ROUND",          0)                                                    \
    X(UINT_TO_FP,  "ISD::UINT_TO_FP",        0)                                                    \
    X(SINT_TO_FP,  "ISD::SINT_TO_FP",        0)                                                    \
    X(FP_TO_UINT,  "ISD::FP_TO_UINT",        0)                                                    \
    X(FP_TO_SINT,  "ISD::FP_TO_SINT",        0)                                                    \
    X(LOAD,        "ISD::LOAD",              IS_ORDERED) /* address */                             \
    X(STORE,       "ISD::STORE",             HAS_EFFECT) /* value, address and perhaps a step */   \
    X(BR,          "ISD::BR",                HAS_EFFECT)                                           \
    X(BRCOND,      "ISD::BRCOND",            HAS_EFFECT)                                           \
    X(BRIND,       "ISD::BRIND",             HAS_EFFECT)                                           \
    X(CALL,        "CALL",                   HAS_EFFECT)                                           \
    X(TAIL_CALL,   "TC_RETURN",              HAS_EFFECT)                                           \
    /* No rule selects the rest. */                                                                \
    X(PHI,         "phi",                    IS_ORDERED | AT_ANY_WIDTH)                            \
    X(SET_PHI,     "set_phi",                IS_ORDERED | AT_ANY_WIDTH) /* before a branch */      \
    X(LANE,        "lane",                   0) /* of a long vector, at byte `number` */           \
    X(GET,         "get",                    IS_ORDERED) /* register `number` */                   \
    X(SET,         "set",                    HAS_EFFECT)                                           \
    X(MACHINE,     "machine",                0) /* an instruction that the target names */         \
    X(EFFECT,      "effect",                 HAS_EFFECT) /* the same, with an effect */            \
    X(INST,        "inst",                   HAS_EFFECT) /* one whose registers are named too */
// clang-format on

#define DAG_ENUMERATOR(name, node, traits) OP_##name,
typedef enum DagOp { DAG_OPERATIONS(DAG_ENUMERATOR) } DagOp;
enum { OP_COUNT = OP_INST + 1 };

typedef struct OpInfo {
    const char *node;
    OpTrait traits;
} OpInfo;
extern const OpInfo OP_INFO[OP_COUNT];

// The outcomes for which a comparison is true.
typedef enum Relation {
    EQUAL = 1,
    GREATER = 2,
    LESS = 4,
    UNORDERED = 8, // of floats
    UNSIGNED = 8,  // of integers
    UNEQUAL = GREATER | LESS,
    ORDERED = EQUAL | GREATER | LESS,
} Relation;

// It is aligned to its size. That of a long vector is aligned to its value's `number`.
typedef struct DagAccess {
    Mode mode;
    uint8_t extension, indexing, space;
    bool is_volatile;
} DagAccess;

// The physical registers that a call, a return or inline assembly uses without naming them.
typedef struct Implicit {
    uint64_t reads, writes;
    const char *text; // of inline assembly
} Implicit;

enum { MAX_INPUTS = 3 };

typedef struct Block Block;
typedef struct Opcode Opcode;
typedef struct Inst Inst;

typedef struct DagValue DagValue;
struct DagValue {
    DagOp op;
    Mode mode;
    DagValue *in[MAX_INPUTS]; // the unused ones are NULL
    int64_t number;           // a constant is kept sign-extended, whatever its width
    union {
        const OutputSymbol *symbol;
        Block *target;
        const Opcode *opcode;
        DagValue *phi;
        Inst *inst;
        DagAccess memory;
    };
    const Implicit *implicit;

    Block *block;
    DagValue *next, *same_hash;
    DagValue *next_set; // chains a phi to all that set it
    unsigned uses;
    unsigned epoch; // how many effects come before it

    // What holds of an integer of up to 64 bits in its register, even where the IR has poison.
    uint64_t zeros;
    unsigned signs; // how many top bits are alike

    DagValue **limbs;          // legalize_types: what stands for it, lowest first
    DagValue *last_store;      // combine_accesses: through this address
    const struct Match *match; // select: its rule
    bool is_needed;
    unsigned reg, part, held_in;
};

struct Block {
    unsigned index; // in the function's layout
    unsigned depth; // of loops
    Block *outside; // a dominator that is in fewer loops, or NULL
    LIST(Block *) successors, predecessors;
    const OutputSymbol *label; // if its address is taken
    DagValue *first, *last;
    Inst *first_inst, *last_inst;
};

typedef enum FrameSlotKind { SLOT_LOCAL, SLOT_SPILL, SLOT_INCOMING, SLOT_OUTGOING } FrameSlotKind;

typedef struct FrameSlot {
    FrameSlotKind kind;
    unsigned size, alignment;
    int64_t offset; // in its area, then from the register that frames are reached by
} FrameSlot;

// One function, from translation to emission.
typedef struct Dag {
    Compilation *c;
    Arena *arena;
    LLVMValueRef function;
    LIST(Block *) blocks;
    LIST(const OutputSymbol *) dead_labels; // of blocks that nothing reaches
    LIST(FrameSlot) slots;
    LIST(struct Virtual) virtuals;
    unsigned outgoing_bytes;
    bool has_calls, needs_frame, moves_stack;
    void *convention; // the target's own

    Block *current;
    DagValue **table; // of the values that can be shared
    unsigned table_size, table_count, nesting;
    bool has_legal_types;
} Dag;

Block *dag_new_block(Dag *d);
// Lays `block` out next, and builds in it from now on.
void dag_enter(Dag *d, Block *block);
void dag_link(Dag *d, Block *to);
DagValue *dag_slot(Dag *d, FrameSlot slot);

// Gives a value that is equal to `wanted`: folded, shared, or expanded if no rule selects it.
DagValue *dag_build(Dag *d, DagValue wanted);
// Adds `value` to the current block as it is.
DagValue *dag_append(Dag *d, DagValue *value);
DagValue *dag_new_phi(Dag *d, Mode mode);
void dag_set_phi(Dag *d, DagValue *phi, DagValue *value);
void dag_forget(Dag *d);

// The simpler value that `v` equals, or NULL. It may put `v` in canonical form.
DagValue *dag_fold(Dag *d, DagValue *v);
void dag_find_known_bits(DagValue *v);
// These give `v` in terms of other operations.
DagValue *dag_expand_integer(Dag *d, const DagValue *v);
DagValue *dag_expand_division(Dag *d, const DagValue *v);
DagValue *dag_expand_float(Dag *d, const DagValue *v);
// A call to the runtime, with the operands and the mode of `v`.
DagValue *dag_call_routine(Dag *d, const char *name, const DagValue *v);

bool dag_is_legal(const Dag *d, Mode mode);
// The narrowest legal integer that holds `bits`, or else the widest.
Mode dag_word_for(const Dag *d, unsigned bits);
// As in "ISD::ADD i32".
const char *dag_describe(Dag *d, const DagValue *v);

// The passes.
void remove_dead_values(Dag *d); // also counts uses and epochs
void legalize_types(Dag *d);
void combine_accesses(Dag *d);

static inline bool op_is(DagOp op, OpTrait trait) {
    return (OP_INFO[op].traits & trait) == trait;
}

static inline Relation relation_swapped(Relation relation) {
    return (relation & ~UNEQUAL) | (relation & LESS ? GREATER : 0) |
           (relation & GREATER ? LESS : 0);
}
