// The R600 target's own passes, and what they share.
#pragma once

#include "backend/native/machine/machine.h"
#include "backend/native/translate/translator.h"

// A unit is one channel of one register. The driver keeps the last four of the 128 for itself.
enum { CHANNELS = 4, NO_CHANNEL = CHANNELS, REGISTERS = 124, UNIT_COUNT = CHANNELS * REGISTERS };
// Sources that are written as registers: the results of the LDS, the dword `number` of the
// constant buffers, and the ids of the shader engine and of the wavefront in it.
enum { QUEUE = UNIT_COUNT, CONSTANT_BUFFER, ENGINE_ID, WAVEFRONT_ID };
enum { DWORD = 4, VECTOR_BYTES = CHANNELS * DWORD, BUFFER_BYTES = 1 << 16, FLOAT_ONE = 0x3f800000 };
enum { EXPORT_TYPES = 3, BUFFER_GLOBAL = 1, BUFFER_RETURNED = 160 };

// Of an InstOperand.
enum { NEGATED = 1, ABSOLUTE = 2, RELATIVE = 4, CLAMPED = 8 };

// Of an encoding. Those up to FORM_LDS go in ALU clauses, and the next two in fetch clauses.
typedef enum R600Encoding {
    FORM_OP2,
    FORM_OP3,
    FORM_LDS,
    FORM_FETCH,
    FORM_TEXTURE,
    FORM_STORE,
    FORM_RAT,
    FORM_WAIT,
    FORM_EXPORT,
    FORM_STREAM,
    FORM_PSEUDO,
} R600Encoding;

// Which of a group's slots an instruction takes: one of these, or each of the first few.
typedef enum AluSlots {
    ANY_UNIT,
    VECTOR_UNIT,
    FIRST_UNIT,
    TRANS_UNIT,
    TWO_UNITS, // with its result in the first
    THREE_UNITS,
    ALL_UNITS,
} AluSlots;

// Instructions.td explains these.
typedef struct R600Traits {
    R600Encoding form;
    unsigned code;
    AluSlots units[2]; // on Evergreen, and on Cayman
    const char *vectors, *lanes, *twin;
    bool takes_floats, gives_float, ends_clause, is_register_load, is_register_store;
} R600Traits;

// Virtual registers that must be the channels of one register.
typedef struct Vector {
    unsigned members[CHANNELS]; // or 0
    unsigned number;
    bool is_placed;
} Vector;

typedef struct Home {
    unsigned channel;
    Vector *vector; // or NULL
} Home;

// What is known of the function at hand, beyond its Dag.
typedef struct R600Function {
    bool is_cayman, is_shader, may_kill;
    unsigned input_registers, registers, stack_entries, lds_bytes;
    unsigned array_tops[CHANNELS]; // arrays fill each channel from the inputs up to here
    struct Lowering *lowering;
    LIST(Home) homes;        // of each virtual register
    struct Clauses *clauses; // of each block
    LIST(struct ScheduledControl) controls;
} R600Function;

// The passes.
void r600_place_arrays(Dag *d);
void r600_insert(Dag *d);
void r600_gather_vectors(Dag *d);
void r600_schedule(Dag *d);
void r600_allocate_registers(Dag *d);
void r600_structurise(Dag *d);
void r600_encode(Dag *d);

void r600_compile_tables(Compilation *c);
Compiled r600_write_object(Backend *llvm, const Compilation *c, double timeout_seconds);

const void *r600_read_traits(Arena *arena, const Opcode *opcode, const Instruction *instruction,
                             GError **error);

static inline uint64_t aligned(uint64_t offset, uint64_t alignment) {
    return (offset + alignment - 1) & -alignment;
}

static inline R600Function *program_of(const Dag *d) {
    return d->convention;
}

static inline const R600Traits *traits_of(const Inst *inst) {
    return inst->opcode->traits;
}

static inline Home *home_of(const Dag *d, const InstOperand *operand) {
    return &program_of(d)->homes.items[operand->reg - FIRST_VIRTUAL];
}

static inline InstOperand channel_new(Dag *d, bool is_joint) {
    return virtual_new(d, (Virtual){d->c->target->classes, .is_joint = is_joint});
}

static inline InstOperand *sources_of(Inst *inst) {
    return inst->operands + inst->opcode->output_count;
}

static inline bool is_unit(const InstOperand *operand, unsigned unit) {
    return operand->kind == IN_REGISTER && operand->reg == unit;
}

// Whether it must be in the clause of the instruction before it.
static inline bool is_follower(Inst *inst) {
    EACH_OPERAND (operand, inst)
        if (operand->modifiers & RELATIVE || is_unit(operand, QUEUE))
            return true;
    return false;
}

static inline _Noreturn void decline_registers(const Dag *d, const char *what) {
    compilation_decline(d->c, "%s beyond the %d registers", what, REGISTERS);
}
