// Merges the two registers of a copy unless they ever hold different values at once. Copies in the
// deepest loops go first.
#include "backend/native/machine/liveness.h"

typedef struct Copy {
    Block *block;
    Inst *inst;
    unsigned serial;
} Copy;

static int hottest_first(const void *a, const void *b) {
    const Copy *first = a, *second = b;
    int order = (int)second->block->depth - (int)first->block->depth;
    return order ? order : (int)first->serial - (int)second->serial;
}

// `merged` holds 0 for a register that stands for itself.
static unsigned leader(unsigned *merged, unsigned reg) {
    for (unsigned *link; *(link = &merged[reg - FIRST_VIRTUAL]); reg = *link)
        *link = merged[*link - FIRST_VIRTUAL] ? merged[*link - FIRST_VIRTUAL] : *link;
    return reg;
}

static void absorb(Arena *arena, LiveInterval *into, const LiveInterval *from) {
    LIST_EACH (added, from->ranges) {
        LiveRange range = *added;
        unsigned first = interval_seek(into, range.start), end = first, count = into->ranges.count;
        for (; end < count && into->ranges.items[end].start < added->end; end++) {
            range.start = MIN(range.start, into->ranges.items[end].start);
            range.end = MAX(range.end, into->ranges.items[end].end);
        }
        LIST_ADD(arena, into->ranges, range);
        LiveRange *items = into->ranges.items;
        memmove(items + first + 1, items + end, (count - end) * sizeof range);
        items[first] = range;
        into->ranges.count -= end - first;
    }
}

static bool is_candidate(const Dag *d, const Inst *inst) {
    const InstOperand *to = &inst->operands[0], *from = &inst->operands[1];
    return inst->opcode == &COPY_OPCODE && is_virtual(to) && is_virtual(from) &&
           virtual_of(d, to)->class == virtual_of(d, from)->class;
}

void coalesce_copies(Dag *d) {
    LIST(Copy) copies = {0};
    LIST_EACH (block, d->blocks)
        EACH_INST (inst, *block)
            if (is_candidate(d, inst))
                LIST_ADD(d->arena, copies, (Copy){*block, inst, copies.count});
    if (!copies.count)
        return;
    qsort(copies.items, copies.count, sizeof(Copy), hottest_first);
    LiveInterval *intervals = find_liveness(d, d->arena).intervals;
    unsigned *merged = ARENA_NEW(d->arena, unsigned, d->virtuals.count);
    LIST_EACH (copy, copies) {
        unsigned a = leader(merged, copy->inst->operands[0].reg) - FIRST_VIRTUAL;
        unsigned b = leader(merged, copy->inst->operands[1].reg) - FIRST_VIRTUAL;
        if (a != b && intervals_clash(&intervals[a], &intervals[b], true))
            continue;
        inst_remove(copy->block, copy->inst);
        if (a == b)
            continue;
        unsigned large = intervals[a].ranges.count > intervals[b].ranges.count ? a : b;
        absorb(d->arena, &intervals[large], &intervals[a + b - large]);
        merged[a + b - large] = FIRST_VIRTUAL + large;
    }
    LIST_EACH (block, d->blocks)
        EACH_INST (inst, *block)
            EACH_OPERAND (operand, inst)
                if (is_virtual(operand))
                    operand->reg = leader(merged, operand->reg);
}
