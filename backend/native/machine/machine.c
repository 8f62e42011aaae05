#include "backend/native/machine/machine.h"

const Opcode COPY_OPCODE = {"COPY", .output_count = 1, .count = 2, .tied = NO_OPERAND,
                            .frame_operand = NO_OPERAND};

Inst *inst_new(Dag *d, const Opcode *opcode, const InstOperand *operands) {
    Inst *inst = arena_alloc(d->arena, sizeof *inst + opcode->count * sizeof *operands);
    inst->opcode = opcode;
    memcpy(inst->operands, operands, opcode->count * sizeof *operands);
    return inst;
}

Inst *inst_copy(Dag *d, InstOperand to, InstOperand from) {
    return inst_new(d, &COPY_OPCODE, (InstOperand[]){to, from});
}

Inst *inst_insert(Block *block, Inst *next, Inst *inst) {
    Inst **before = next ? &next->previous : &block->last_inst;
    inst->next = next;
    inst->previous = *before;
    *(inst->previous ? &inst->previous->next : &block->first_inst) = inst;
    return *before = inst;
}

void inst_remove(Block *block, Inst *inst) {
    *(inst->previous ? &inst->previous->next : &block->first_inst) = inst->next;
    *(inst->next ? &inst->next->previous : &block->last_inst) = inst->previous;
}

InstOperand virtual_new(Dag *d, Virtual virtual) {
    LIST_ADD(d->arena, d->virtuals, virtual);
    return in_register(FIRST_VIRTUAL + d->virtuals.count - 1, virtual.class->width);
}
