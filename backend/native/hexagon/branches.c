// Sends branches past blocks that only branch or return, and lets control fall through.
#include "backend/native/hexagon/hexagon.h"

enum { MAX_HOPS = 8, MAX_COPIED_EXIT = 4 };

typedef struct Jumps {
    const Opcode *always, *when, *unless;
} Jumps;

static Block **target_of(Inst *inst) {
    InstOperand *last = inst->opcode->is_branch ? &inst->operands[inst->opcode->count - 1] : NULL;
    return last && last->kind == AS_BLOCK ? &last->block : NULL;
}

static Block *final_target(const Jumps *jumps, Block *block) {
    for (unsigned hop = 0; hop < MAX_HOPS && block->first_inst->opcode == jumps->always; hop++)
        block = block->first_inst->operands[0].block;
    return block;
}

static bool is_short_exit(const Block *block) {
    unsigned count = 0;
    for (Inst *inst = block->first_inst; inst; inst = inst->next)
        if (++count > MAX_COPIED_EXIT || inst->opcode->has_effects || inst->opcode->is_call)
            return false;
    return block->last_inst->opcode->is_return;
}

static void copy_exit(Dag *d, Block *block, Inst *jump) {
    EACH_INST (inst, jump->operands[0].block) {
        size_t size = sizeof *inst + inst->opcode->count * sizeof(InstOperand);
        inst_insert(block, jump, arena_copy(d->arena, inst, size));
    }
    inst_remove(block, jump);
}

// A conditional jump to the next block is turned round.
static void fall_through(const Jumps *jumps, Block *block, const Block *next) {
    Inst *last = block->last_inst, *before = last->previous;
    if (last->opcode != jumps->always)
        return;
    if (before && target_of(before) && *target_of(before) == next) {
        before->opcode = before->opcode == jumps->when ? jumps->unless : jumps->when;
        *target_of(before) = *target_of(last);
    } else if (*target_of(last) != next) {
        return;
    }
    inst_remove(block, last);
}

void hexagon_simplify_branches(Dag *d) {
    Jumps jumps = {opcode_named(d, "JUMP"), opcode_named(d, "JUMP_IF"),
                   opcode_named(d, "JUMP_UNLESS")};
    bool *is_reached = ARENA_NEW(d->arena, bool, d->blocks.count);
    LIST_EACH (block, d->blocks) {
        for (Inst *inst = (*block)->last_inst; inst && target_of(inst); inst = inst->previous) {
            Block *target = *target_of(inst) = final_target(&jumps, *target_of(inst));
            bool is_alone = !inst->next && !(inst->previous && inst->previous->opcode->is_branch);
            if (is_alone && inst->opcode == jumps.always && is_short_exit(target)) {
                copy_exit(d, *block, inst);
                break;
            }
            is_reached[target->index] = true;
        }
    }
    unsigned kept = 0;
    LIST_EACH (block, d->blocks) {
        if (!(*block)->index || is_reached[(*block)->index] || (*block)->label) {
            (*block)->index = kept;
            d->blocks.items[kept++] = *block;
        }
    }
    d->blocks.count = kept;
    for (unsigned i = 0; i + 1 < kept; i++)
        fall_through(&jumps, d->blocks.items[i], d->blocks.items[i + 1]);
}
