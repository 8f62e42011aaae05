// Machine instructions. After selection each block holds a list of them, on virtual registers
// until allocate_registers has run.
#pragma once

#include "backend/native/target.h"

enum { FIRST_VIRTUAL = 1024, MAX_OPERANDS = 9, NO_OPERAND = MAX_OPERANDS };

// An instruction's record. Its operands are its outputs, then its inputs.
struct Opcode {
    const char *name;
    Record record;
    unsigned output_count, count;
    const RegisterClass *classes[MAX_OPERANDS]; // NULL for an immediate
    unsigned tied;          // the input $Xin, which shares its register with the output $X
    unsigned tied_output;   // that output
    unsigned frame_operand; // may be a frame slot; an offset follows it
    bool loads, stores, has_effects, is_branch, is_call, is_return;

    // Its AsmString: text, operand, text, and so on until NO_OPERAND.
    struct SyntaxPiece {
        const char *text;
        unsigned operand;
    } *syntax;
    const void *traits; // the target's own
};

extern const Opcode COPY_OPCODE;

typedef enum OperandKind { IN_REGISTER, AS_NUMBER, AS_SYMBOL, AS_SLOT, AS_BLOCK } OperandKind;

struct InstOperand {
    OperandKind kind;
    unsigned reg;
    uint8_t part, width; // in units; `part` is 0 unless it names part of a virtual register
    uint8_t modifiers;   // the target's own
    int64_t number;      // also a symbol's offset, or a slot
    union {
        const OutputSymbol *symbol;
        Block *block;
    };
};

struct Inst {
    const Opcode *opcode;
    Inst *previous, *next;
    const Implicit *implicit; // or NULL
    const char *rule;         // whose result ends with it, or NULL
    bool is_volatile, is_spill;
    bool ends_packet, takes_new_value; // for a target that has packets
    InstOperand operands[];
};

typedef struct Virtual {
    const RegisterClass *class;
    bool is_joint;  // set by copies from several places: a phi's, or a tied operand's
    bool is_reload; // lives for one instruction, so spilling it gains nothing
} Virtual;

// The instruction of that name among the rules' records.
const Opcode *opcode_named(Dag *d, const char *name);
Inst *inst_new(Dag *d, const Opcode *opcode, const InstOperand *operands);
#define INST(d, name, ...)                                                                         \
    inst_new(d, opcode_named(d, name), (InstOperand[MAX_OPERANDS]){__VA_ARGS__})
Inst *inst_copy(Dag *d, InstOperand to, InstOperand from);
// At the block's end if `next` is NULL. Returns `inst`.
Inst *inst_insert(Block *block, Inst *next, Inst *inst);
void inst_remove(Block *block, Inst *inst);
InstOperand virtual_new(Dag *d, Virtual virtual);

// The passes.
void select_instructions(Dag *d);
void coalesce_copies(Dag *d);
void interleave_chains(Dag *d);
// Returns the units, of the first 64, that the function writes.
uint64_t allocate_registers(Dag *d);
// Puts each virtual register that `spilled` marks in memory, or makes it anew at each use.
void spill_registers(Dag *d, const bool *spilled);

static inline InstOperand in_register(unsigned reg, unsigned width) {
    return (InstOperand){IN_REGISTER, reg, .width = width};
}

static inline InstOperand as_number(int64_t number) {
    return (InstOperand){AS_NUMBER, .number = number};
}

static inline bool is_virtual(const InstOperand *operand) {
    return operand->kind == IN_REGISTER && operand->reg >= FIRST_VIRTUAL;
}

static inline Virtual *virtual_of(const Dag *d, const InstOperand *operand) {
    return &d->virtuals.items[operand->reg - FIRST_VIRTUAL];
}

// Whether it gives the same result wherever it is put.
static inline bool inst_is_constant(const Inst *inst) {
    const Opcode *opcode = inst->opcode;
    for (unsigned i = 1; i < opcode->count; i++)
        if (inst->operands[i].kind == IN_REGISTER)
            return false;
    return opcode->output_count == 1 && !opcode->loads && !opcode->has_effects;
}

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names.
#define EACH_INST(inst, block) for (Inst *inst = (block)->first_inst; inst; inst = inst->next)
#define EACH_OPERAND(operand, inst)                                                                \
    for (InstOperand *operand = (inst)->operands;                                                  \
         operand < (inst)->operands + (inst)->opcode->count; operand++)
// NOLINTEND(bugprone-macro-parentheses)

static inline bool is_output(const Inst *inst, const InstOperand *operand) {
    return operand < inst->operands + inst->opcode->output_count;
}

// An instruction that no rule selects, with up to two inputs.
static inline DagValue *named(Dag *d, const char *name, Mode mode, DagValue *a, DagValue *b) {
    const Opcode *opcode = opcode_named(d, name);
    return dag_build(
        d,
        (DagValue){opcode->has_effects ? OP_EFFECT : OP_MACHINE, mode, {a, b}, .opcode = opcode});
}
