// The Hexagon target's own passes, and what they share.
#pragma once

#include "backend/native/machine/machine.h"
#include "backend/native/translate/translator.h"

// The units are r0 to r31, p0 to p3, q0 to q3, and as many of v0 to v31 as a mask has room for.
enum {
    ARGUMENT_REGISTERS = 6,
    R16 = 16,
    R28 = 28,
    SP = 29,
    FP = 30,
    LR = 31,
    P0 = 32,
    Q0 = 36,
    V0 = 40,
    UNIT_COUNT = 64
};
enum { STACK_ALIGNMENT = 8, FRAME_RECORD_BYTES = 8, PACKET_WORDS = 4 };
enum { MAX_VECTOR_SIZE = 128, ARGUMENT_VECTORS = 16 };

#define UNIT(number) ((uint64_t)1 << (number))
#define PRESERVED_UNITS (UNIT(R28) - UNIT(R16))
#define CLOBBERED_UNITS (~(PRESERVED_UNITS | UNIT(SP) | UNIT(FP)))
#define HVX_UNITS (~(UNIT(Q0) - 1))

// Which of a packet's four slots an instruction can take.
typedef enum Slots {
    ANY_SLOT,
    LOWER_SLOTS,
    UPPER_SLOTS,
    SLOT_0,
    SLOT_2,
    SLOT_3,
    SOLO,
    SLOTS_COUNT
} Slots;

// What an instruction takes of HVX's four units: a shifter, a permuter and two multipliers.
typedef enum VectorUnits {
    NO_UNIT,
    ANY_UNIT,
    SHIFTER,
    PERMUTER,
    MULTIPLIER,
    BOTH_MULTIPLIERS,
    VECTOR_UNITS_COUNT
} VectorUnits;

// In `bits`, the highest comes first. A letter is a bit of an operand, a for the first; a capital
// if it is signed. A pair is given by half its number, and a .new register by how far back it is
// set.
typedef struct HexagonEncoding {
    const char *syntax, *bits;
    unsigned scale; // of the first immediate
} HexagonEncoding;

typedef struct HexagonTraits {
    Slots slots;
    VectorUnits units;
    unsigned extendable; // the operand, or NO_OPERAND
    bool is_signed;
    unsigned bits, scale; // of its field without an extender; no bits if it always needs one
    unsigned bytes;       // of an access to a register plus an offset, else 0
    const HexagonEncoding *encoding, *new_encoding; // or NULL; the latter stores a .new value
} HexagonTraits;

// What a function's calling convention leaves for later.
typedef struct IncomingArguments {
    DagValue *result_address;
    unsigned first_unnamed_register, named_stack_bytes;
    DagValue *saved_registers; // of a variadic function
    DagValue *guard;           // the stack protector's slot, or NULL
    DagValue *return_address;
} IncomingArguments;

const void *hexagon_read_traits(Arena *arena, const Opcode *opcode, const Instruction *instruction,
                                GError **error);
bool hexagon_is_extended(const Inst *inst);
const HexagonEncoding *hexagon_find_encoding(const char *syntax);
// Gives how many words the packet that starts at `first` has, or 0 if it needs the assembler.
unsigned hexagon_encode_packet(const Inst *first, uint32_t *words);

void hexagon_receive_arguments(Translator *t, Datum *arguments);
void hexagon_lower_return(Translator *t, Datum result);
Datum hexagon_lower_call(Translator *t, LLVMValueRef call, bool may_leave);
DagValue *hexagon_call_routine(Dag *d, const char *name, const DagValue *v);
Datum hexagon_lower_assembly(Translator *t, LLVMValueRef call);
bool hexagon_lower_intrinsic(Translator *t, LLVMValueRef call, const char *name, Datum *result);
DagValue *hexagon_address_of(Dag *d, const OutputSymbol *symbol);
// Gives the address of the stack guard, or NULL if the function needs none. The second takes
// either.
DagValue *hexagon_store_guard(Dag *d);
void hexagon_check_guard(Dag *d, DagValue *slot);
// Calls `callee` with the argument registers in `reads`, which have been set.
void hexagon_call(Dag *d, DagValue *callee, uint64_t reads);

// 0 without HVX, or without a length for it.
unsigned hexagon_vector_bytes(const CodegenFlags *flags);
// Of the HVX registers that carry an argument or a result. 0 if it travels as without HVX.
Mode hexagon_passing_mode(const Dag *d, const Member *member);
DagValue *hexagon_gather(Dag *d, Datum lanes, Mode mode);
void hexagon_spill_vector(Dag *d, Block *code, InstOperand reg, InstOperand slot, bool stores);

void hexagon_build_frame(Dag *d, uint64_t written_units);
void hexagon_simplify_branches(Dag *d);
void hexagon_peephole(Dag *d);
void hexagon_form_packets(Dag *d);
void hexagon_print_function(Dag *d);
// As in "r0", "r1:0", "p0" or "v0".
void hexagon_print_register(GString *out, unsigned reg, unsigned width);

static inline const HexagonTraits *traits_of(const Inst *inst) {
    return inst->opcode->traits;
}

static inline bool is_vector_access(const Inst *inst) {
    return traits_of(inst)->units && (inst->opcode->loads || inst->opcode->stores);
}

// 67 for hexagonv67.
static inline unsigned hexagon_version(const CodegenFlags *flags) {
    return strtoul(flags->cpu + strcspn(flags->cpu, G_CSET_DIGITS), NULL, 10);
}

static inline bool is_musl(const Compilation *c) {
    return strstr(c->flags->triple, "musl");
}

static inline const Implicit *implicit_new(Dag *d, uint64_t reads, uint64_t writes) {
    return arena_copy(d->arena, &(Implicit){reads, .writes = writes}, sizeof(Implicit));
}

static inline void named_effect(Dag *d, const char *name, const Implicit *implicit) {
    dag_build(d, (DagValue){OP_EFFECT, .opcode = opcode_named(d, name), implicit});
}

static inline uint64_t units_of(const InstOperand *operand) {
    return operand->kind == IN_REGISTER ? low_bits(operand->width) << operand->reg : 0;
}

// After allocation: the units that an instruction writes, or else reads.
static inline uint64_t units_touched(Inst *inst, bool writes) {
    uint64_t units = !inst->implicit ? 0 : writes ? inst->implicit->writes : inst->implicit->reads;
    EACH_OPERAND (operand, inst)
        units |= is_output(inst, operand) == writes ? units_of(operand) : 0;
    return units;
}
