// A program as the chip runs it: control-flow instructions, some of which start clauses.
#pragma once

#include "backend/native/r600/r600.h"

enum { TRANS_SLOT = CHANNELS, SLOTS, CLAUSE_WORDS = 128, CLAUSE_FETCHES = 16 };
// A clause locks two windows on the constant buffers.
enum { WINDOWS = 2, WINDOW_DWORDS = 32 * CHANNELS };

// What one slot does.
typedef struct AluSlot {
    const Inst *inst;          // or NULL
    const InstOperand *result; // NULL if the write is masked
    const InstOperand *sources[3];
    uint8_t count, channel, bank_swizzle;
} AluSlot;

// Its instructions all read before any writes.
typedef struct ScheduledGroup {
    AluSlot slots[SLOTS];
    Inst *insts[SLOTS]; // in their old order
    const InstOperand *literals[CHANNELS];
    unsigned count, lane_count, literal_count;
} ScheduledGroup;

typedef enum ClauseKind { CLAUSE_ALU, CLAUSE_FETCH, CLAUSE_OUTPUT } ClauseKind;

typedef struct ScheduledClause {
    ClauseKind kind;
    LIST(ScheduledGroup) groups;
    LIST(Inst *) insts; // of the other kinds. An output is one control-flow instruction.
    unsigned words, windows[WINDOWS], window_count;
    bool is_closed; // no group may be added at its end
} ScheduledClause;

typedef struct Clauses {
    LIST(ScheduledClause) list;
} Clauses;

typedef enum ScheduledControlKind {
    CONTROL_NOTHING,
    CONTROL_CLAUSE,
    CONTROL_PUSH,
    CONTROL_JUMP,
    CONTROL_ELSE,
    CONTROL_POP,
    CONTROL_LOOP_START,
    CONTROL_LOOP_END,
    CONTROL_BREAK,
    CONTROL_CALL_FETCH_SHADER,
    CONTROL_END,
} ScheduledControlKind;

typedef struct ScheduledControl {
    ScheduledControlKind kind;
    const ScheduledClause *clause;
    unsigned target, pops;
    bool pushes;    // before its ALU clause
    bool is_nested; // in a branch or a loop
    bool is_done;   // the last export of its type
    bool ends_program;
} ScheduledControl;

// Adds `inst` to group `index` of an ALU clause, which may be one past its last, if the limits of
// both allow. A result that has no channel gets one, from `first_choice` on.
bool r600_try_add(Dag *d, ScheduledClause *clause, unsigned index, Inst *inst,
                  unsigned first_choice);
// The source that stands for a number without a literal, or 0.
unsigned r600_inline_constant(const InstOperand *operand);
// Where in its group's literals an operand is, or their count.
unsigned r600_literal_index(const ScheduledGroup *group, const InstOperand *operand);
// Likewise in its clause's windows.
unsigned r600_window_index(const ScheduledClause *clause, const InstOperand *operand);

// For the encoder: each function's code and resources, and each literal that is a table's address.
void r600_add_function(Dag *d, size_t start);
void r600_add_reference(Compilation *c, size_t offset, const InstOperand *operand);

static inline unsigned channel_of(const Dag *d, const InstOperand *operand) {
    return is_virtual(operand) ? home_of(d, operand)->channel : operand->reg % CHANNELS;
}
