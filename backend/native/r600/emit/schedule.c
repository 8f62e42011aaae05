// Forms clauses and groups. Each instruction, in order, goes in the earliest that its dependences
// allow and that has room, and its result takes the channel of the slot that it gets.
#include "backend/native/r600/emit/clauses.h"

// How far back an instruction may move, which also bounds how many values are live.
enum { CLAUSES_BACK = 12, GROUPS_BACK = 16 };
// Enough for an instruction and those that must share its clause.
enum { FOLLOWERS_WORDS = 16 };
// A time is a clause's number times this, plus a group's. Other clauses take the last time.
enum { CLAUSE_TIME = 256 };

// What instructions depend on each other through. The virtual registers follow.
enum { GLOBAL_MEMORY, LOCAL_MEMORY, VOLATILE_ORDER, INDEX_REGISTER, LDS_QUEUE, FIRST_ARRAY };
enum { FIRST_VALUE = FIRST_ARRAY + CHANNELS, MAX_TOUCHES = 3 * (MAX_OPERANDS + 3) };

typedef struct Touches {
    struct Touch {
        unsigned what;
        bool writes;
    } items[MAX_TOUCHES];
    unsigned count;
} Touches;

typedef struct Scheduler {
    Dag *d;
    Clauses *clauses;
    unsigned base;  // the number of the block's first clause
    unsigned floor; // nothing goes in a clause of the block before this one
    // The earliest time at which each can be read, and written.
    unsigned *readable, *writable;
    unsigned turn;    // of the channels
    Inst *waiting[3]; // gradients go in the clause of their sample
    unsigned waiting_count;
} Scheduler;

static void touch(Touches *touches, unsigned what, bool writes) {
    touches->items[touches->count++] = (struct Touch){what, writes};
}

static void find_touches(Scheduler *s, Inst *inst, Touches *touches) {
    EACH_OPERAND (operand, inst) {
        bool writes = is_output(inst, operand);
        if (is_virtual(operand)) {
            touch(touches, FIRST_VALUE + operand->reg - FIRST_VIRTUAL, writes);
            Home *home = home_of(s->d, operand);
            if (home->channel == NO_CHANNEL && (!writes || traits_of(inst)->form > FORM_LDS))
                home->channel = s->turn++ % CHANNELS;
        } else if (is_unit(operand, QUEUE)) {
            touch(touches, LOCAL_MEMORY, false);
            touch(touches, LDS_QUEUE, true);
        } else if (operand->kind == IN_REGISTER && operand->reg < UNIT_COUNT) {
            touch(touches, FIRST_ARRAY + operand->reg % CHANNELS, writes);
        }
        if (operand->modifiers & RELATIVE)
            touch(touches, INDEX_REGISTER, false);
    }
    const Opcode *opcode = inst->opcode;
    R600Encoding form = traits_of(inst)->form;
    bool is_barrier = form == FORM_OP2 && opcode->stores;
    if (form == FORM_LDS || is_barrier)
        touch(touches, LOCAL_MEMORY, true);
    int64_t buffer = form == FORM_FETCH ? sources_of(inst)[2].number : 0;
    if (buffer == BUFFER_GLOBAL || buffer == BUFFER_RETURNED ||
        (opcode->stores && form != FORM_LDS))
        touch(touches, GLOBAL_MEMORY, opcode->stores);
    if (is_barrier || (inst->is_volatile && (opcode->loads || opcode->stores)))
        touch(touches, VOLATILE_ORDER, true);
    if (form == FORM_OP2 && !opcode->output_count && !opcode->has_effects)
        touch(touches, INDEX_REGISTER, true);
}

static ScheduledClause *new_clause(Scheduler *s, ClauseKind kind) {
    LIST_ADD(s->d->arena, s->clauses->list, (ScheduledClause){.kind = kind});
    return &s->clauses->list.items[s->clauses->list.count - 1];
}

static unsigned time_of(const Scheduler *s, const ScheduledClause *clause, unsigned group) {
    return (s->base + (clause - s->clauses->list.items)) * CLAUSE_TIME + group;
}

static unsigned first_clause(const Scheduler *s, unsigned earliest, unsigned back) {
    unsigned count = s->clauses->list.count;
    return MAX(MAX(earliest / CLAUSE_TIME, s->base) - s->base,
               MAX(s->floor, count - MIN(count, back)));
}

static unsigned place_alu(Scheduler *s, Inst *inst, unsigned earliest) {
    bool ends = traits_of(inst)->ends_clause;
    bool leads = inst->next && is_follower(inst->next) && !is_follower(inst);
    ScheduledClause *open = NULL, *clauses = s->clauses->list.items;
    unsigned choice = s->turn++ % CHANNELS;
    for (unsigned i = first_clause(s, earliest, ends || leads ? 1 : CLAUSES_BACK);
         i < s->clauses->list.count; i++) {
        ScheduledClause *clause = &clauses[i];
        if (clause->kind != CLAUSE_ALU || ((ends || leads) && clause->is_closed) ||
            (leads && clause->words + FOLLOWERS_WORDS > CLAUSE_WORDS))
            continue;
        unsigned count = clause->groups.count, start = time_of(s, clause, 0);
        for (unsigned group =
                 MAX(MAX(earliest, start) - start, count - MIN(count, ends ? 1 : GROUPS_BACK));
             group < count; group++)
            if (r600_try_add(s->d, clause, group, inst, choice))
                return start + group;
        open = clause->is_closed ? NULL : clause;
    }
    if (!open || !r600_try_add(s->d, open, open->groups.count, inst, choice)) {
        open = new_clause(s, CLAUSE_ALU);
        if (!r600_try_add(s->d, open, 0, inst, choice))
            compilation_crash(s->d->c, "no group can hold %s", inst->opcode->name);
    }
    return time_of(s, open, open->groups.count - 1);
}

static unsigned place_waiting(Scheduler *s, ClauseKind kind, unsigned earliest) {
    ScheduledClause *found = NULL, *clauses = s->clauses->list.items;
    for (unsigned i = first_clause(s, earliest, CLAUSES_BACK);
         kind == CLAUSE_FETCH && !found && i < s->clauses->list.count; i++)
        if (clauses[i].kind == kind && clauses[i].insts.count + s->waiting_count <= CLAUSE_FETCHES)
            found = &clauses[i];
    found = found ? found : new_clause(s, kind);
    for (unsigned i = 0; i < s->waiting_count; i++)
        LIST_ADD(s->d->arena, found->insts, s->waiting[i]);
    return time_of(s, found, CLAUSE_TIME - 1);
}

static void place(Scheduler *s, Inst *inst) {
    const R600Traits *traits = traits_of(inst);
    if (traits->form == FORM_PSEUDO) { // a fence
        s->floor = s->clauses->list.count;
        return;
    }
    bool is_gradient = traits->form == FORM_TEXTURE && !inst->opcode->output_count;
    if (is_gradient || traits->form > FORM_LDS)
        s->waiting[s->waiting_count++] = inst;
    if (is_gradient)
        return;
    Touches touches;
    touches.count = 0;
    for (unsigned i = 0; i < (traits->form > FORM_LDS ? s->waiting_count : 1); i++)
        find_touches(s, traits->form > FORM_LDS ? s->waiting[i] : inst, &touches);
    unsigned earliest = 0, time;
    for (const struct Touch *t = touches.items; t < touches.items + touches.count; t++)
        earliest = MAX(earliest, (t->writes ? s->writable : s->readable)[t->what]);
    if (traits->form > FORM_LDS) {
        time =
            place_waiting(s, traits->form <= FORM_TEXTURE ? CLAUSE_FETCH : CLAUSE_OUTPUT, earliest);
        s->waiting_count = 0;
    } else {
        time = place_alu(s, inst, earliest);
        s->clauses->list.items[time / CLAUSE_TIME - s->base].is_closed |= traits->ends_clause;
    }
    // AR is not changed in a group that uses it.
    for (const struct Touch *t = touches.items; t < touches.items + touches.count; t++) {
        s->writable[t->what] =
            MAX(s->writable[t->what], time + (t->writes || t->what == INDEX_REGISTER));
        s->readable[t->what] = t->writes ? time + 1 : s->readable[t->what];
    }
}

static void relink(Block *block, const Clauses *clauses) {
    block->first_inst = block->last_inst = NULL;
    LIST_EACH (clause, clauses->list) {
        LIST_EACH (group, clause->groups)
            for (unsigned i = 0; i < group->count; i++)
                inst_insert(block, NULL, group->insts[i]);
        LIST_EACH (inst, clause->insts)
            inst_insert(block, NULL, *inst);
    }
}

void r600_schedule(Dag *d) {
    R600Function *program = program_of(d);
    program->clauses = ARENA_NEW(d->arena, Clauses, d->blocks.count);
    Scheduler s = {d, .readable = ARENA_NEW(d->arena, unsigned, FIRST_VALUE + d->virtuals.count),
                   .writable = ARENA_NEW(d->arena, unsigned, FIRST_VALUE + d->virtuals.count)};
    LIST_EACH (block, d->blocks) {
        s.clauses = &program->clauses[(*block)->index];
        s.floor = 0;
        EACH_INST (inst, *block)
            place(&s, inst);
        relink(*block, s.clauses);
        s.base += s.clauses->list.count;
    }
}
