// The language of the table's rows, which docs/hexagon.md describes. Its values are integers that
// never overflow: each expression has a type wide enough for all of its values.
#pragma once

#include "verify/hexagon/hvx/registers.h"
#include "verify/hexagon/isa/shape.h"
#include "verify/hexagon/syntax.h"

// What a row can read or write: a HexRegister, or one of these.
typedef unsigned Place;
enum {
    PLACE_PC = HEX_REGISTER_COUNT,
    PLACE_NEXT_PC,
    PLACE_LPCFG,   // the field of USR that counts down a pipelined loop's prologue
    PLACE_CS,      // the circular buffer start that goes with the M operand
    PLACE_COUNTER, // cycles, packets or time
    PLACE_HVX,     // plus an HvxRegister
    PLACE_OPERAND = PLACE_HVX + HVX_REGISTER_COUNT, // plus the operand's index
};

typedef struct IntType {
    unsigned width;
    bool is_signed;
} IntType;

typedef enum ExprKind {
    // The low bits of these depend only on the low bits of what they work on.
    EXPR_CONSTANT,
    EXPR_ADD,
    EXPR_SUBTRACT,
    EXPR_MULTIPLY,
    EXPR_AND,
    EXPR_OR,
    EXPR_XOR,
    EXPR_NEGATE,
    EXPR_INVERT,
    EXPR_SHIFT_LEFT,
    EXPR_SELECT,
    // These are worked out in full.
    EXPR_READ,
    EXPR_FIELD,
    EXPR_LANES,
    EXPR_LOAD,
    EXPR_SHIFT_RIGHT,
    EXPR_EQUAL,
    EXPR_LESS,
    EXPR_NOT,
    EXPR_CALL,
    // These are for HVX.
    EXPR_LANE_NUMBER,
    EXPR_VECTOR_BYTES,
    EXPR_DIVIDE, // this and the remainder only work out lane numbers
    EXPR_REMAINDER,
    EXPR_LANE,      // (whole, number); value: whether the halves of a pair take turns
    EXPR_EACH_LANE, // a vector, from the value of lane i; `type` and `value` as for EXPR_LANE
    EXPR_NETWORK,
} ExprKind;

typedef struct Builtin Builtin;

typedef struct Expr {
    ExprKind kind;
    IntType type;
    unsigned id;   // within its meaning
    int64_t value; // the constant, the place that is read, or a field's lowest bit
    const Builtin *builtin;
    const struct Network *network;
    SlotKind vector; // which kind of HVX value it is, or SLOT_NONE for an integer
    bool by_lane;    // it depends on the lane's number
    bool is_index;   // it depends on that or on the vectors' length, and on nothing else
    unsigned count;
    const struct Expr **arguments; // lanes go from low to high
} Expr;

typedef enum StatementKind {
    STATEMENT_GUARD, // all that follows happens only if `value` holds
    STATEMENT_ASSIGN,
    STATEMENT_STORE,
    STATEMENT_JUMP,
    STATEMENT_CALL,
    STATEMENT_FAULT, // if `value` holds
    STATEMENT_ASSUME,
} StatementKind;

typedef struct Statement {
    StatementKind kind;
    const Expr *target; // the read or the load that names what is assigned
    const Expr *value;
    const char *text;
    const Expr *where; // the bytes or the lanes of HVX that it is for; or NULL for all
} Statement;

// Whether the rest of the packet reads what an HVX instruction writes. A .tmp is then dropped.
typedef enum Forwarding { FORWARD_NONE, FORWARD_CUR, FORWARD_TMP } Forwarding;

enum { MAX_STATEMENTS = 8 };

typedef struct HexMeaning {
    const char *syntax, *source;
    TextShape shape;
    int operand_of[MAX_SLOTS]; // of each slot; -1 where the syntax fixes it, as in "gp+"
    unsigned operand_count;
    const Slot *operands[MAX_HEX_OPERANDS];
    bool reads[MAX_HEX_OPERANDS], writes[MAX_HEX_OPERANDS];
    bool loads, stores, is_hvx, has_qfloat;
    Forwarding forwarding;
    unsigned expr_count, statement_count;
    Statement statements[MAX_STATEMENTS];
} HexMeaning;

// A row that does not parse is our own bug, and aborts.
const HexMeaning *meaning_parse(Arena *arena, const char *syntax, const char *source);
// The first statement of that kind, or NULL.
const Statement *meaning_find(const HexMeaning *meaning, StatementKind kind);

// Where a running instruction gets its values.
typedef struct Reader Reader;
struct Reader {
    Term (*read)(Reader *reader, Place place);
    // For HVX:
    const Vector *(*read_vector)(Reader *reader, Place place);
    Arena *arena;
};

// What an instruction does where `when` holds, but for what it has already told the bus.
typedef struct Effects {
    Term when;
    unsigned write_count;
    struct Write {
        Place place;
        Term value;
        const Vector *vector; // instead of `value`
    } writes[MAX_STATEMENTS];
    Term saturated; // or NULL
    Term target;    // or NULL
    bool is_call;
} Effects;

Effects meaning_run(const HexMeaning *meaning, Reader *reader, HexBus *bus);
