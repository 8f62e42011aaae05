// Register allocation. Each value has its channel by now, so it takes the lowest register in which
// that channel is free: the fewer a program uses, the more wavefronts run at once. Nothing can be
// spilled.
#include "backend/native/machine/liveness.h"
#include "backend/native/r600/r600.h"

// A write that nothing reads must not meet another in its group, which has up to five.
enum { GROUP_POSITIONS = 10 };

typedef struct Allocator {
    Dag *d;
    R600Function *program;
    LiveInterval *intervals;
    unsigned words;
    uint64_t *busy[UNIT_COUNT]; // a bit for each position, or NULL
} Allocator;

static const LiveInterval *member_interval(const Allocator *a, const Vector *vector,
                                           unsigned channel) {
    return vector->members[channel] ? &a->intervals[vector->members[channel] - FIRST_VIRTUAL]
                                    : NULL;
}

static bool fits(const Allocator *a, const Vector *vector, unsigned number) {
    for (unsigned channel = 0; channel < CHANNELS; channel++) {
        const LiveInterval *interval = member_interval(a, vector, channel);
        const uint64_t *busy = a->busy[CHANNELS * number + channel];
        if (interval &&
            ((number >= a->program->input_registers && number < a->program->array_tops[channel]) ||
             (busy && positions_meet(busy, interval))))
            return false;
    }
    return true;
}

static void occupy(Allocator *a, const Vector *vector) {
    for (unsigned channel = 0; channel < CHANNELS; channel++) {
        const LiveInterval *interval = member_interval(a, vector, channel);
        uint64_t **busy = &a->busy[CHANNELS * vector->number + channel];
        if (!interval)
            continue;
        *busy = *busy ? *busy : ARENA_NEW(a->d->arena, uint64_t, a->words);
        LIST_EACH (range, interval->ranges)
            positions_mark(*busy, *range, true);
    }
    a->program->registers = MAX(a->program->registers, vector->number + 1);
}

static void place(Allocator *a, InstOperand *operand) {
    Home *home = home_of(a->d, operand);
    if (!home->vector) {
        home->vector = ARENA_NEW(a->d->arena, Vector, 1);
        home->vector->members[home->channel] = operand->reg;
    }
    Vector *vector = home->vector;
    if (!vector->is_placed) {
        while (!fits(a, vector, vector->number))
            if (++vector->number == REGISTERS)
                decline_registers(a->d, "live values");
        vector->is_placed = true;
        occupy(a, vector);
    }
    operand->reg = CHANNELS * vector->number + home->channel;
}

void r600_allocate_registers(Dag *d) {
    R600Function *program = program_of(d);
    Liveness liveness = find_liveness(d, d->arena);
    Allocator a = {d, program, liveness.intervals,
                   .words = (liveness.position_count + GROUP_POSITIONS) / 64 + 1};
    program->registers = MAX(program->input_registers, 1);
    for (unsigned channel = 0; channel < CHANNELS; channel++)
        program->registers = MAX(program->registers, program->array_tops[channel]);
    for (unsigned i = 0; i < d->virtuals.count; i++)
        LIST_EACH (range, a.intervals[i].ranges)
            range->end += range->start % 2 && range->end == range->start + 1 ? GROUP_POSITIONS : 0;
    LIST_EACH (home, program->homes)
        if (home->vector && home->vector->is_placed)
            occupy(&a, home->vector);
    LIST_EACH (block, d->blocks)
        EACH_INST (inst, *block)
            EACH_OPERAND (operand, inst)
                if (is_virtual(operand))
                    place(&a, operand);
}
