// Gives each instruction that names a spilled register a short-lived one of its own.
#include "backend/native/machine/machine.h"

enum { UNIT_BYTES = 4 };

// Where a spilled register is kept.
typedef struct Home {
    unsigned write_count;
    const Inst *writer;
    InstOperand place; // a slot, or a register of another class
} Home;

static bool is_remade(const Home *home) {
    return home->write_count == 1 && inst_is_constant(home->writer);
}

static void choose_place(Dag *d, Home *home, const RegisterClass *class) {
    if (class->refuge) {
        home->place = virtual_new(d, (Virtual){.class = class->refuge});
        return;
    }
    unsigned bytes = class->is_long ? d->c->vector_bytes : class->width * UNIT_BYTES;
    LIST_ADD(d->arena, d->slots,
             (FrameSlot){SLOT_SPILL, bytes, .alignment = MIN(bytes, d->c->target->slot_alignment)});
    home->place = (InstOperand){AS_SLOT, .number = d->slots.count - 1};
}

// Puts its code before `next`.
static void transfer(Dag *d, Block *block, Inst *next, const Home *home, InstOperand reg,
                     bool stores) {
    if (home->place.kind == IN_REGISTER) {
        inst_insert(block, next,
                    stores ? inst_copy(d, home->place, reg) : inst_copy(d, reg, home->place));
        return;
    }
    Block code = {0};
    d->c->target->spill(d, &code, reg, home->place, stores);
    for (Inst *inst; (inst = code.first_inst);) {
        inst_remove(&code, inst);
        inst_insert(block, next, inst)->is_spill = true;
    }
}

static Inst *remade(Dag *d, const Home *home, InstOperand reg) {
    Inst *again = inst_new(d, home->writer->opcode, home->writer->operands);
    again->operands[0] = reg;
    return again;
}

static void rewrite(Dag *d, Block *block, Inst *inst, unsigned reg, const Home *home) {
    const RegisterClass *class = d->virtuals.items[reg - FIRST_VIRTUAL].class;
    InstOperand stand_in = virtual_new(d, (Virtual){class, .is_reload = true});
    bool reads = false, writes = false;
    EACH_OPERAND (operand, inst) {
        if (is_virtual(operand) && operand->reg == reg) {
            operand->reg = stand_in.reg;
            *(is_output(inst, operand) ? &writes : &reads) = true;
        }
    }
    if (reads && is_remade(home))
        inst_insert(block, inst, remade(d, home, stand_in));
    else if (reads)
        transfer(d, block, inst, home, stand_in, false);
    if (writes && is_remade(home))
        inst_remove(block, inst);
    else if (writes)
        transfer(d, block, inst->next, home, stand_in, true);
}

void spill_registers(Dag *d, const bool *spilled) {
    unsigned count = d->virtuals.count;
    Home *homes = ARENA_NEW(d->arena, Home, count);
    LIST_EACH (block, d->blocks) {
        EACH_INST (inst, *block) {
            EACH_OPERAND (operand, inst) {
                if (is_virtual(operand) && is_output(inst, operand)) {
                    homes[operand->reg - FIRST_VIRTUAL].write_count++;
                    homes[operand->reg - FIRST_VIRTUAL].writer = inst;
                }
            }
        }
    }
    for (unsigned i = 0; i < count; i++)
        if (spilled[i] && !is_remade(&homes[i]))
            choose_place(d, &homes[i], d->virtuals.items[i].class);
    LIST_EACH (block, d->blocks) {
        EACH_INST (inst, *block) {
            EACH_OPERAND (operand, inst) {
                unsigned index = operand->reg - FIRST_VIRTUAL;
                if (is_virtual(operand) && index < count && spilled[index])
                    rewrite(d, *block, inst, operand->reg, &homes[index]);
            }
        }
    }
}
