// Register allocation by linear scan. When no register is free, the cheapest occupants move or are
// spilled. Spill code has registers of its own, so the scan repeats until nothing more is spilled.
#include "backend/native/machine/liveness.h"

#include <math.h>

enum { UNASSIGNED = FIRST_VIRTUAL, MASKED_UNITS = 64, LENGTH_BIAS = 50 };

// A copy joins this register's unit `own_part` to that of another.
typedef struct Hint {
    unsigned reg;
    int part, own_part;
} Hint;

typedef struct Candidate {
    const RegisterClass *class;
    const LiveInterval *interval;
    LIST(Hint) hints;
    unsigned place;
    float cost; // of spilling it
} Candidate;

typedef struct Unit {
    uint64_t *busy, *fixed; // a bit for each position; `fixed` is where the code names this unit
    LIST(Candidate *) occupants;
    unsigned free_since;
} Unit;

typedef struct Allocator {
    Dag *d;
    Arena *arena;
    Candidate *candidates;
    Unit *units;
    bool *spilled, has_spilled;
    uint64_t used;
} Allocator;

static bool is_free(const Allocator *a, const Candidate *c, unsigned place) {
    for (unsigned unit = place; unit < place + c->class->width; unit++)
        if (positions_meet(a->units[unit].busy, c->interval))
            return false;
    return true;
}

static unsigned end_of(const Candidate *c) {
    return c->interval->ranges.items[c->interval->ranges.count - 1].end;
}

static void occupy(Allocator *a, Candidate *c, unsigned place, bool is_taking) {
    c->place = is_taking ? place : UNASSIGNED;
    for (Unit *unit = a->units + place; unit < a->units + place + c->class->width; unit++) {
        LIST_EACH (range, c->interval->ranges)
            positions_mark(unit->busy, *range, is_taking);
        if (is_taking)
            LIST_ADD(a->arena, unit->occupants, c);
        unit->free_since = MAX(unit->free_since, end_of(c));
    }
    a->used |= place < MASKED_UNITS ? low_bits(c->class->width) << place : 0;
}

static bool is_in_class(const RegisterClass *class, unsigned place) {
    for (unsigned i = 0; i < class->count; i++)
        if (class->order[i] == place)
            return true;
    return false;
}

// A unit that needs no saving is best, and then one that has long been free: reusing a register
// soon would keep instructions from running side by side.
static uint64_t reluctance(const Allocator *a, unsigned place, unsigned width) {
    uint64_t units = place < MASKED_UNITS ? low_bits(width) << place : 0;
    uint64_t preserved = units & a->d->c->target->preserved_units;
    uint64_t rank = !preserved ? 0 : preserved & ~a->used ? 2 : 1;
    return rank << 32 | MAX(a->units[place].free_since, a->units[place + width - 1].free_since);
}

static bool take_free(Allocator *a, Candidate *c) {
    LIST_EACH (hint, c->hints) {
        unsigned other =
            hint->reg < FIRST_VIRTUAL ? hint->reg : a->candidates[hint->reg - FIRST_VIRTUAL].place;
        unsigned place = other + hint->part - hint->own_part;
        if (other != UNASSIGNED && is_in_class(c->class, place) && is_free(a, c, place)) {
            occupy(a, c, place, true);
            return true;
        }
    }
    unsigned best = UNASSIGNED;
    uint64_t least = UINT64_MAX;
    for (unsigned i = 0; i < c->class->count; i++) {
        unsigned place = c->class->order[i];
        uint64_t score = reluctance(a, place, c->class->width);
        if (score < least && is_free(a, c, place)) {
            best = place;
            least = score;
        }
    }
    if (best != UNASSIGNED)
        occupy(a, c, best, true);
    return best != UNASSIGNED;
}

typedef LIST(Candidate *) Candidates;

// The cost of clearing `place` for `c`. It also drops the occupants that have ended or left.
static float find_rivals(Allocator *a, const Candidate *c, unsigned place, Candidates *rivals) {
    float cost = 0;
    rivals->count = 0;
    for (unsigned index = place; index < place + c->class->width; index++) {
        Unit *unit = &a->units[index];
        if (positions_meet(unit->fixed, c->interval))
            return INFINITY;
        unsigned kept = 0;
        LIST_EACH (other, unit->occupants) {
            if (index - (*other)->place >= (*other)->class->width ||
                end_of(*other) <= c->interval->ranges.items[0].start)
                continue;
            unit->occupants.items[kept++] = *other;
            if (intervals_clash((*other)->interval, c->interval, false)) {
                cost += (*other)->cost;
                LIST_ADD(a->arena, *rivals, *other);
            }
        }
        unit->occupants.count = kept;
    }
    return cost;
}

static void spill(Allocator *a, const Candidate *c) {
    // Only the user's own assembly can ask for too many at once.
    if (isinf(c->cost) && a->d->c->has_inline_assembly)
        compilation_decline(a->d->c, "an instruction that needs more registers than there are");
    if (isinf(c->cost))
        compilation_crash(a->d->c, "the allocator ran out of registers");
    a->spilled[c - a->candidates] = a->has_spilled = true;
}

static void take_by_force(Allocator *a, Candidate *c, Candidates *rivals) {
    unsigned best = UNASSIGNED;
    float least = c->cost;
    for (unsigned i = 0; i < c->class->count; i++) {
        float cost = find_rivals(a, c, c->class->order[i], rivals);
        best = cost < least ? c->class->order[i] : best;
        least = MIN(cost, least);
    }
    if (best == UNASSIGNED) {
        spill(a, c);
        return;
    }
    find_rivals(a, c, best, rivals);
    LIST_EACH (rival, *rivals)
        if ((*rival)->place != UNASSIGNED)
            occupy(a, *rival, (*rival)->place, false);
    occupy(a, c, best, true);
    LIST_EACH (rival, *rivals)
        if ((*rival)->place == UNASSIGNED && !take_free(a, *rival))
            spill(a, *rival);
}

// `live_until` holds where each unit is last read, or 0.
static void note_fixed(Allocator *a, unsigned *live_until, unsigned unit, unsigned position,
                       bool writes) {
    if (!a->units[unit].fixed)
        return;
    live_until[unit] = MAX(live_until[unit], position + 1);
    if (writes) {
        positions_mark(a->units[unit].fixed, (LiveRange){position, live_until[unit], 0}, true);
        live_until[unit] = 0;
    }
}

static void note_inst(Allocator *a, unsigned *live_until, Inst *inst, unsigned position) {
    for (int writes = 1; writes >= 0; writes--) {
        uint64_t units = !inst->implicit ? 0
                         : writes        ? inst->implicit->writes
                                         : inst->implicit->reads;
        for (; units; units &= units - 1)
            note_fixed(a, live_until, __builtin_ctzll(units), position + writes, writes);
        EACH_OPERAND (operand, inst)
            if (operand->kind == IN_REGISTER && !is_virtual(operand) &&
                is_output(inst, operand) == writes)
                for (unsigned i = 0; i < operand->width; i++)
                    note_fixed(a, live_until, operand->reg + i, position + writes, writes);
    }
    for (unsigned i = 0; inst->opcode == &COPY_OPCODE && i < 2; i++) {
        const InstOperand *own = &inst->operands[i], *other = &inst->operands[!i];
        if (is_virtual(own))
            LIST_ADD(a->arena, a->candidates[own->reg - FIRST_VIRTUAL].hints,
                     (Hint){other->reg, other->part, own->part});
    }
}

// A physical register that the code names lives within one block, or from the function's start.
static void prepare_units(Allocator *a, unsigned position) {
    unsigned count = MASKED_UNITS, words = position / 64 + 1;
    const RegisterClass *classes = a->d->c->target->classes;
    for (const RegisterClass *class = classes; class->name; class++)
        for (unsigned i = 0; i < class->count; i++)
            count = MAX(count, class->order[i] + class->width);
    a->units = ARENA_NEW(a->arena, Unit, count);
    for (const RegisterClass *class = classes; class->name; class++) {
        for (unsigned i = 0; i < class->count * class->width; i++) {
            Unit *unit = &a->units[class->order[i / class->width] + i % class->width];
            unit->fixed = unit->fixed ? unit->fixed : ARENA_NEW(a->arena, uint64_t, words);
        }
    }
    unsigned *live_until = ARENA_NEW(a->arena, unsigned, count);
    for (unsigned b = a->d->blocks.count; b-- > 0;)
        for (Inst *inst = a->d->blocks.items[b]->last_inst; inst; inst = inst->previous)
            note_inst(a, live_until, inst, position -= 2);
    for (Unit *unit = a->units; unit < a->units + count; unit++) {
        if (!unit->fixed)
            continue;
        positions_mark(unit->fixed, (LiveRange){.end = live_until[unit - a->units]}, true);
        unit->busy = arena_copy(a->arena, unit->fixed, words * sizeof(uint64_t));
    }
}

static float spill_cost(const Virtual *virtual, const LiveInterval *interval) {
    unsigned length = LENGTH_BIAS;
    LIST_EACH (range, interval->ranges)
        length += range->end - range->start;
    bool is_constant = interval->write_count == 1 && inst_is_constant(interval->writer);
    return virtual->is_reload ? INFINITY : interval->traffic / length / (is_constant ? 4 : 1);
}

static int by_start(const void *a, const void *b) {
    const Candidate *first = *(Candidate *const *)a, *second = *(Candidate *const *)b;
    int order =
        (int)first->interval->ranges.items->start - (int)second->interval->ranges.items->start;
    return order ? order : (int)(first - second);
}

static Allocator scan(Dag *d) {
    Arena *arena = d->arena;
    Liveness liveness = find_liveness(d, arena);
    Allocator a = {d, arena, ARENA_NEW(arena, Candidate, d->virtuals.count),
                   .spilled = ARENA_NEW(arena, bool, d->virtuals.count)};
    Candidates queue = {0}, rivals = {0};
    for (unsigned i = 0; i < d->virtuals.count; i++) {
        const LiveInterval *interval = &liveness.intervals[i];
        a.candidates[i] = (Candidate){d->virtuals.items[i].class, interval, .place = UNASSIGNED,
                                      spill_cost(&d->virtuals.items[i], interval)};
        if (interval->ranges.count)
            LIST_ADD(arena, queue, &a.candidates[i]);
    }
    prepare_units(&a, liveness.position_count);
    if (queue.count)
        qsort(queue.items, queue.count, sizeof(Candidate *), by_start);
    LIST_EACH (c, queue)
        if (!take_free(&a, *c))
            take_by_force(&a, *c, &rivals);
    return a;
}

uint64_t allocate_registers(Dag *d) {
    Allocator a = scan(d);
    for (; a.has_spilled; a = scan(d))
        spill_registers(d, a.spilled);
    uint64_t written = 0;
    LIST_EACH (block, d->blocks) {
        EACH_INST (inst, *block) {
            written |= inst->implicit ? inst->implicit->writes : 0;
            EACH_OPERAND (operand, inst) {
                if (is_virtual(operand))
                    *operand = in_register(a.candidates[operand->reg - FIRST_VIRTUAL].place +
                                               operand->part,
                                           operand->width);
                if (is_output(inst, operand) && operand->reg < MASKED_UNITS)
                    written |= low_bits(operand->width) << operand->reg;
            }
            if (inst->opcode == &COPY_OPCODE && inst->operands[0].reg == inst->operands[1].reg)
                inst_remove(*block, inst);
        }
    }
    return written;
}
