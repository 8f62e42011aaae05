// The rules of a group: slots, and the ports through which its operands are read.
#include "verify/r600/code/decoder.h"

enum { CYCLES = 3, CONSTANT_PORTS = 4, MAX_TRANS_CONSTANTS = 2 };

// By bank swizzle, the cycle in which each source is read.
static const uint8_t VECTOR_CYCLES[][3] = {{0, 1, 2}, {0, 2, 1}, {1, 2, 0},
                                           {1, 0, 2}, {2, 0, 1}, {2, 1, 0}};
static const uint8_t TRANS_CYCLES[][3] = {{2, 1, 0}, {1, 2, 2}, {2, 1, 2}, {2, 2, 1}};

static Units units_of(const Microcode *code, const Alu *alu) {
    if (is_before_evergreen(code))
        return earlier_units(code, alu->op);
    return is_cayman(code) ? alu->op->cayman : alu->op->evergreen;
}

static const char *assign_slots(const Microcode *code, Group *group, const Alu **slots) {
    for (Alu *alu = group->items; alu < group->items + group->count; alu++) {
        Units units = units_of(code, alu);
        if (units == UNITS_NONE)
            return "the chip lacks one of its instructions";
        bool is_trans = !is_cayman(code) &&
                        (units == UNITS_TRANS || (units == UNITS_ANY && slots[alu->channel]));
        alu->slot = is_trans ? SLOT_TRANS : alu->channel;
        if (slots[alu->slot])
            return "two instructions need one slot";
        slots[alu->slot] = alu;
    }
    return NULL;
}

static const char *check_partners(const Microcode *code, const Alu *alu, const Alu **slots) {
    Units units = units_of(code, alu);
    unsigned needed = units == UNITS_ALL_VECTOR                 ? CHANNELS
                      : units == UNITS_TRANS && is_cayman(code) ? CHANNELS - 1
                                                                : 0;
    for (unsigned slot = 0; slot < needed; slot++)
        if (!slots[slot] || slots[slot]->op != alu->op)
            return "an instruction that takes several slots lacks one";
    return NULL;
}

// Each holds one more than what it reads, or 0 if it is free.
typedef struct Ports {
    unsigned registers[CYCLES][CHANNELS], constants[CONSTANT_PORTS];
} Ports;

static bool reserve(unsigned *port, unsigned what) {
    if (!*port)
        *port = what + 1;
    return *port == what + 1;
}

// R600 has a port for each of four constants. Later chips have two, each for neighbouring channels.
static bool reserve_constant(const Microcode *code, Ports *ports, const AluSource *source) {
    unsigned width = code->chip->isa == ISA_R600 ? 1 : 2;
    for (unsigned i = 0; i < CONSTANT_PORTS / width; i++)
        if (reserve(&ports->constants[i], (CHANNELS * source->select + source->channel) / width))
            return true;
    return false;
}

static bool is_constant(const AluSource *source) {
    return source_is_cached(source->select) ||
           (source->select >= SOURCE_ZERO && source->select <= SOURCE_LITERAL);
}

static const char *check_reads(const Microcode *code, const Alu *alu, Ports *ports) {
    bool is_trans = alu->slot == SLOT_TRANS;
    if (alu->bank_swizzle >= (is_trans ? G_N_ELEMENTS(TRANS_CYCLES) : G_N_ELEMENTS(VECTOR_CYCLES)))
        return "a bank swizzle does not exist";
    unsigned constants = 0;
    for (unsigned i = 0; is_trans && i < alu->arity; i++)
        constants += is_constant(&alu->sources[i]);
    if (constants > MAX_TRANS_CONSTANTS)
        return "the trans slot reads three constants";
    for (unsigned i = 0; i < alu->arity; i++) {
        const AluSource *source = &alu->sources[i];
        unsigned cycle = (is_trans ? TRANS_CYCLES : VECTOR_CYCLES)[alu->bank_swizzle][i];
        bool is_register = source->select < REGISTERS;
        bool is_repeat = !is_trans && i == 1 && source->select == source[-1].select &&
                         source->channel == source[-1].channel;
        if (source_is_cached(source->select) && !reserve_constant(code, ports, source))
            return code->chip->isa == ISA_R600 ? "it reads more than four constants"
                                               : "it reads more than two pairs of constants";
        if ((is_register || source->select >= SOURCE_PV) && cycle < constants)
            return "the trans slot reads a constant and a register in one cycle";
        if (is_register && !is_repeat &&
            !reserve(&ports->registers[cycle][source->channel], source->select))
            return "two registers are read through one port";
    }
    return NULL;
}

// The sources show the counts of lanes only as a pair in X and Y, and the ids only in vector slots.
static bool asks_seat_plainly(const Alu **slots) {
    static const unsigned PAIR[SLOTS] = {CODE_COUNT_LOW_LANES, CODE_COUNT_HIGH_LANES};
    unsigned counts = 0, placed = 0;
    for (unsigned slot = 0; slot < SLOTS; slot++) {
        const Alu *alu = slots[slot];
        if (alu && (alu->code == PAIR[0] || alu->code == PAIR[1])) {
            counts++;
            placed += alu->code == PAIR[slot];
        }
        for (unsigned i = 0; alu && slot == SLOT_TRANS && i < alu->arity; i++)
            if (source_is_hardware_id(alu->sources[i].select))
                return false;
    }
    return !counts || (counts == 2 && placed == 2);
}

void check_group(Microcode *code, Group *group) {
    for (unsigned i = 0; i < group->count; i++)
        if (!group->items[i].op)
            return;
    const Alu *slots[SLOTS] = {0};
    const char *problem = assign_slots(code, group, slots);
    Ports ports = {0};
    for (unsigned i = 0; i < group->count && !problem; i++) {
        problem = check_partners(code, &group->items[i], slots);
        problem = problem ? problem : check_reads(code, &group->items[i], &ports);
    }
    if (problem)
        note_defect(code, group->address, ILLEGAL_GROUP, "%s", problem);
    else if (!asks_seat_plainly(slots))
        note_defect(code, group->address, NO_MODEL, "this way to ask where the work-item runs");
}
