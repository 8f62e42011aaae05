// Lays out the frame, and adds the code that builds it and takes it down. From the frame pointer
// down: the saved registers, the small slots, the large ones, and the outgoing arguments.
#include "backend/native/hexagon/hexagon.h"

enum { SMALL_SLOT_BYTES = 32, MAX_ALLOCFRAME_BYTES = 2047 * 8, PAIR_BYTES = 8 };

// Gives the frame's size.
static int64_t place_slots(Dag *d, int64_t used) {
    for (int is_large = 0; is_large < 2; is_large++) {
        LIST_EACH (slot, d->slots) {
            if (slot->kind > SLOT_SPILL || (slot->size > SMALL_SLOT_BYTES) != is_large)
                continue;
            slot->offset = -(used + slot->size) & -(int64_t)slot->alignment;
            used = -slot->offset;
        }
    }
    if (used + d->outgoing_bytes > INT32_MAX / 2)
        compilation_decline(d->c, "a frame of more than 1 GiB");
    return (used + d->outgoing_bytes + STACK_ALIGNMENT - 1) & -STACK_ALIGNMENT;
}

static void resolve_slot(const Dag *d, InstOperand *operand, bool has_frame) {
    const FrameSlot *slot = &d->slots.items[operand->number];
    bool is_past_record = slot->kind == SLOT_INCOMING && has_frame;
    operand[0] = in_register(has_frame && slot->kind != SLOT_OUTGOING ? FP : SP, 1);
    operand[1].number =
        (int32_t)(operand[1].number + slot->offset + (is_past_record ? FRAME_RECORD_BYTES : 0));
}

static void move_saved(Dag *d, Block *block, Inst *next, uint64_t saved, bool stores) {
    int offset = 0;
    for (unsigned reg = R16; reg < R28; reg += 2) {
        if (!(saved >> reg & 3))
            continue;
        InstOperand pair = in_register(reg, 2), base = in_register(FP, 1),
                    place = as_number(offset -= PAIR_BYTES);
        Inst *inst =
            stores ? INST(d, "STORED", base, place, pair) : INST(d, "LOADD", pair, base, place);
        inst_insert(block, next, inst)->is_spill = true;
    }
}

static void add_prologue(Dag *d, uint64_t saved, int64_t size) {
    Block *entry = d->blocks.items[0];
    Inst *first = entry->first_inst;
    InstOperand sp = in_register(SP, 1);
    bool is_large = size > MAX_ALLOCFRAME_BYTES;
    inst_insert(entry, first, INST(d, "ALLOCFRAME", as_number(is_large ? 0 : size)))->implicit =
        implicit_new(d, UNIT(SP) | UNIT(FP) | UNIT(LR), UNIT(SP) | UNIT(FP));
    if (is_large)
        inst_insert(entry, first, INST(d, "ADD_I", sp, sp, as_number(-size)));
    move_saved(d, entry, first, saved, true);
}

static void add_epilogue(Dag *d, Block *block, Inst *exit, uint64_t saved) {
    const Implicit *pop = implicit_new(d, UNIT(FP), UNIT(SP) | UNIT(FP) | UNIT(LR));
    InstOperand sp = in_register(SP, 1);
    move_saved(d, block, exit, saved, false);
    if (exit->opcode == opcode_named(d, "RETURN")) {
        exit->opcode = opcode_named(d, "DEALLOC_RETURN");
        exit->implicit = pop;
        return;
    }
    inst_insert(block, exit, INST(d, "DEALLOCFRAME", {0}))->implicit = pop;
    if (exit->opcode == opcode_named(d, "EH_RETURN"))
        inst_insert(block, exit, INST(d, "ADD", sp, sp, in_register(R28, 1)));
}

void hexagon_build_frame(Dag *d, uint64_t written_units) {
    uint64_t saved = written_units & PRESERVED_UNITS;
    unsigned pairs = __builtin_popcountll((saved | saved >> 1) & UINT64_MAX / 3);
    int64_t size = place_slots(d, PAIR_BYTES * pairs);
    bool has_frame = size || d->has_calls || d->needs_frame || d->moves_stack;
    LIST_EACH (block, d->blocks) {
        EACH_INST (inst, *block) {
            EACH_OPERAND (operand, inst)
                if (operand->kind == AS_SLOT)
                    resolve_slot(d, operand, has_frame);
            if (has_frame && inst->opcode->is_return)
                add_epilogue(d, *block, inst, saved);
        }
    }
    if (has_frame)
        add_prologue(d, saved, size);
}
