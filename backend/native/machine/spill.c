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
    unsigned bytes = class->width * UNIT_BYTES;
    LIST_ADD(d->arena, d->slots, (FrameSlot){SLOT_SPILL, bytes, .alignment = bytes});
    home->place = (InstOperand){AS_SLOT, .number = d->slots.count - 1};
}

static Inst *transfer(Dag *d, const Home *home, InstOperand reg, bool stores) {
    if (home->place.kind == IN_REGISTER)
        return stores ? inst_copy(d, home->place, reg) : inst_copy(d, reg, home->place);
    Inst *inst = d->c->target->spill(d, reg, home->place, stores);
    inst->is_spill = true;
    return inst;
}

static Inst *reload(Dag *d, const Home *home, InstOperand reg) {
    if (!is_remade(home))
        return transfer(d, home, reg, false);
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
    if (reads)
        inst_insert(block, inst, reload(d, home, stand_in));
    if (writes && is_remade(home))
        inst_remove(block, inst);
    else if (writes)
        inst_insert(block, inst->next, transfer(d, home, stand_in, true));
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
