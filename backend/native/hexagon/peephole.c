// What can be chosen only once registers are known: moves, and loads that step their pointer.
#include "backend/native/hexagon/hexagon.h"

enum { WINDOW = 16, STEP_BITS = 4 };

static Inst *as_move(Dag *d, InstOperand to, InstOperand from) {
    if (to.reg >= Q0)
        return INST(d, to.reg >= V0 ? "HVX_MOVE" : "HVX_OR_PRED", to, from, from);
    if (to.reg >= P0)
        return INST(d, from.reg >= P0 ? "MOVE_PRED" : "TO_PRED", to, from, from);
    return INST(d, from.reg >= P0 ? "FROM_PRED" : to.width == 1 ? "MOVE" : "MOVE_PAIR", to, from);
}

// The addition that steps the pointer of `load`, if nothing between them touches that pointer.
static Inst *find_step(Inst *load, const Opcode *add) {
    const HexagonTraits *traits = traits_of(load);
    const InstOperand *base = &load->operands[1], *offset = &load->operands[2];
    if (offset->kind != AS_NUMBER || offset->number ||
        units_of(base) & units_of(&load->operands[0]))
        return NULL;
    Inst *inst = load->next;
    for (unsigned i = 0;
         inst && i < WINDOW && inst->opcode != &COPY_OPCODE && !inst->implicit &&
         !((units_touched(inst, false) | units_touched(inst, true)) & units_of(base));
         i++)
        inst = inst->next;
    if (!inst || inst->opcode != add || inst->operands[0].reg != base->reg ||
        inst->operands[1].reg != base->reg || inst->operands[2].kind != AS_NUMBER)
        return NULL;
    int64_t step = inst->operands[2].number;
    return step % traits->bytes == 0 && step == sign_extended(step, STEP_BITS + traits->scale)
               ? inst
               : NULL;
}

static Inst *improved(Dag *d, Block *block, Inst *inst, const Opcode *add) {
    const InstOperand *in = inst->operands;
    if (inst->opcode == &COPY_OPCODE)
        return as_move(d, in[0], in[1]);
    Inst *step = inst->opcode->loads && traits_of(inst)->bytes ? find_step(inst, add) : NULL;
    if (!step)
        return NULL;
    inst_remove(block, step);
    return INST(d, arena_printf(d->arena, "%s_POST", inst->opcode->name), in[0], in[1], in[1],
                step->operands[2]);
}

void hexagon_peephole(Dag *d) {
    const Opcode *add = opcode_named(d, "ADD_I");
    LIST_EACH (block, d->blocks) {
        EACH_INST (inst, *block) {
            Inst *better = improved(d, *block, inst, add);
            if (!better)
                continue;
            inst_insert(*block, inst, better)->is_volatile = inst->is_volatile;
            inst_remove(*block, inst);
        }
    }
}
