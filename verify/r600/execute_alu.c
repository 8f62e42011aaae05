// Runs an ALU clause.
#include "verify/machine/steps.h"
#include "verify/r600/execute.h"

// None of this outlives the clause. What is NULL has not been set.
typedef struct Clause {
    WorkItem *item;
    const Control *control;
    Term always, zero, stays;
    Term previous[SLOTS], is_fresh[SLOTS]; // PV and PS
    Term index, predicate;
    GQueue results; // of LDS operations
} Clause;

static Term index_register(Clause *c) {
    if (!c->index)
        c->index =
            item_leftover(c->item, "AR before any MOVA_INT in its clause", c->always, c->zero);
    return c->index;
}

static Term predicate_register(Clause *c) {
    if (!c->predicate)
        c->predicate = item_leftover(c->item, "a predicate that is not set", c->always, c->always);
    return c->predicate;
}

static Term is_enabled(Clause *c, const Alu *alu) {
    if (alu->predicate == PREDICATE_OFF)
        return c->always;
    return alu->predicate == PREDICATE_ONE ? predicate_register(c) : t_not(predicate_register(c));
}

static Term is_declared(const Clause *c, Term number) {
    return t_ult(number, t_like(number, c->item->code->resources.registers));
}

static Term read_relative(Clause *c, const AluSource *source) {
    Term number = t_offset(index_register(c), source->select);
    Term value = item_leftover(c->item, "a register that is not declared",
                               t_not(is_declared(c, number)), c->zero);
    for (unsigned i = c->item->code->resources.registers; i-- > 0;)
        value = t_ite(t_eq(number, t_like(number, i)), *item_register(c->item, i, source->channel),
                      value);
    return value;
}

static Term read_previous(Clause *c, unsigned slot, Term when) {
    Term is_fresh = c->is_fresh[slot] ? c->is_fresh[slot] : t_not(c->always);
    return item_leftover(c->item, "a PV or PS that the last group did not set",
                         t_and(when, t_not(is_fresh)),
                         c->previous[slot] ? t_given(c->previous[slot], when) : c->zero);
}

static Term read_source(Clause *c, const Group *group, const AluSource *source, Term when) {
    static const uint32_t INLINE[] = {0, FLOAT_ONE, 1, UINT32_MAX, 0x3f000000};
    WorkItem *item = c->item;
    unsigned select = source->select;
    if (select < REGISTERS)
        return source->is_relative ? read_relative(c, source)
                                   : *item_register(item, select, source->channel);
    if (source_is_cached(select)) {
        const CacheLock *lock = &c->control->caches[(select - SOURCE_CACHE) / CACHE_ENTRIES];
        unsigned offset =
            VECTOR_BYTES * (lock->first + select % CACHE_ENTRIES) + DWORD * source->channel;
        return item->bus->load_constant(item->bus, lock->bank,
                                        t_const(item->terms, DWORD_BITS, offset), DWORD);
    }
    if (select == SOURCE_QUEUE)
        return g_queue_pop_head(&c->results);
    if (source_is_hardware_id(select))
        return hardware_id_value(item->terms, select == SOURCE_ENGINE ? ID_ENGINE : ID_WAVEFRONT);
    if (select >= SOURCE_PV)
        return read_previous(c, select == SOURCE_PS ? SLOT_TRANS : source->channel, when);
    if (select != SOURCE_LITERAL)
        return t_const(item->terms, DWORD_BITS, INLINE[select - SOURCE_ZERO]);
    Term literal = t_const(item->terms, DWORD_BITS, group->literals[source->channel]);
    return item->displacement && group->is_relocated[source->channel]
               ? t_add(literal, item->displacement)
               : literal;
}

static Term target_number(Clause *c, const Alu *alu) {
    return alu->is_relative ? t_offset(index_register(c), alu->target)
                            : t_const(c->item->terms, DWORD_BITS, alu->target);
}

static void write_result(Clause *c, const Alu *alu, Term when, Term value) {
    WorkItem *item = c->item;
    if (!alu->is_relative) {
        Term *place = item_register(item, alu->target, alu->channel);
        *place = t_ite(when, value, *place);
        return;
    }
    Term number = target_number(c, alu);
    if (item->bus->gap)
        item->bus->gap(item->bus, t_and(when, t_not(is_declared(c, number))),
                       "an indexed write beyond the declared registers");
    for (unsigned i = 0; i < item->code->resources.registers; i++) {
        Term *place = item_register(item, i, alu->channel);
        *place = t_ite(t_and(when, t_eq(number, t_like(number, i))), value, *place);
    }
}

static void run_lds(Clause *c, Operands *x, Term when) {
    Bus *bus = c->item->bus;
    const AluOp *op = x->op;
    Term offset = x->in[0];
    c->item->is_updating = op->meaning && (op->returns || !alu_overwrites(op));
    if (op->returns || !alu_overwrites(op)) {
        Term old = bus->load_local(bus, when, offset, op->bytes);
        x->in[0] = t_extend(old, DWORD_BITS, op->is_signed);
    }
    if (op->meaning) {
        Term stores = when, updated = item_update(c->item, x, t_offset(offset, LDS_BASE), &stores);
        bus->store_local(bus, stores, offset, t_zext(updated, 8 * op->bytes));
    }
    c->item->is_updating = false;
    if (op->returns)
        g_queue_push_tail(&c->results,
                          (void *)t_ite(when, x->in[0],
                                        item_leftover(c->item, "an LDS read that was not made",
                                                      t_not(when), c->zero)));
}

// `value` is computed from the floats that have been met since the last call.
static Term doubt_denormals(WorkItem *item, Term value) {
    if (!item->source_floats)
        return value;
    GPtrArray *met = item->tolerance.floats;
    Term matters = t_bool(item->terms, false);
    for (guint i = 0; i < met->len; i++)
        matters = t_or(matters, is_other_denormal(met->pdata[i], item->source_floats));
    g_ptr_array_set_size(met, 0);
    return item_leftover(item, DENORMAL_DOUBT, matters, value);
}

// The first generation takes an angle in radians.
static void angle_to_turns(Operands *x) {
    enum { TURNS_PER_RADIAN = 0x3e22f983 };
    if (g_str_equal(x->op->name, "SIN") || g_str_equal(x->op->name, "COS"))
        x->in[0] = t_fmul(x->in[0], t_like(x->in[0], TURNS_PER_RADIAN));
}

// Gives what PV or PS takes, or NULL.
static Term compute(Clause *c, const Alu *alu, Operands *x, Term when) {
    WorkItem *item = c->item;
    if (alu->op->kind == ALU_LDS) {
        run_lds(c, x, when);
        return NULL;
    }
    if (alu->op->kind == ALU_BARRIER)
        item->bus->barrier(item->bus);
    if (item->code->chip->isa == ISA_R600)
        angle_to_turns(x);
    Term value = doubt_denormals(item, alu->op->meaning(x)), zero = c->zero;
    if (alu->op->kind == ALU_KILL) {
        item->held[HELD_KILLED] = t_or(item->held[HELD_KILLED], t_and(when, value));
        return t_ite(value, t_like(zero, FLOAT_ONE), zero);
    }
    if (alu->op->kind != ALU_PREDICATE)
        return doubt_denormals(item, alu_scale(&item->tolerance, value, alu->scale, alu->clamps));
    if (alu->updates_mask)
        c->stays = t_ite(when, value, c->stays);
    if (alu->updates_predicate)
        c->predicate = t_is_true(when) ? value : t_ite(when, value, predicate_register(c));
    return t_ite(value, zero, t_like(zero, FLOAT_ONE));
}

// Two instructions of a group may write one register, and no source says which of them prevails.
static Term is_overruled(Clause *c, const Group *group, const Alu *alu, const Term *when) {
    Term clashes = t_not(c->always);
    for (const Alu *earlier = group->items; earlier < alu; earlier++) {
        if (!earlier->writes || earlier->channel != alu->channel)
            continue;
        Term is_same = t_eq(target_number(c, earlier), target_number(c, alu));
        clashes = t_or(clashes, t_and(is_same, t_and(when[earlier->slot], when[alu->slot])));
    }
    Term place = t_like(c->zero, c->item->leftovers++);
    return tolerance_pick(&c->item->tolerance, "which of two writes in a group prevails", clashes,
                          t_not(c->always), &place, 1);
}

static void log_value(GArray *values, Term term) {
    StepValue value = step_value(STEP_ANYWHERE, term);
    g_array_append_val(values, value);
}

static void log_group(StepLog *log, const Group *group, const Operands *operands,
                      const Term *results) {
    log->lacks_accesses = true;
    for (const Alu *alu = group->items; alu < group->items + group->count; alu++) {
        const char *name = alu->op->name;
        const Term *in = operands[alu->slot].in;
        // This makes a store's dword address, which may happen to equal a wrong value.
        if (g_str_equal(name, "LSHR_INT") && t_is(in[1], 2))
            continue;
        MachineStep *step = step_log_add(log, group->address + (alu - group->items), name, name);
        if (!step)
            return;
        // A narrow store masks its value, and shifts it into place.
        step->only_moves = g_str_equal(name, "MOV") ||
                           (results[alu->slot] == in[0] &&
                            (g_str_equal(name, "LSHL_INT") || g_str_equal(name, "AND_INT")));
        for (unsigned i = 0; i < alu->arity; i++)
            log_value(step->reads, in[i]);
        if (results[alu->slot])
            log_value(step->writes, results[alu->slot]);
    }
    log->cycles++;
}

static void run_group(Clause *c, const Group *group) {
    WorkItem *item = c->item;
    Operands operands[SLOTS] = {0};
    Term when[SLOTS] = {0}, results[SLOTS] = {0}, across[2 * CHANNELS] = {0};
    const Alu *end = group->items + group->count;
    for (const Alu *alu = group->items; alu < end; alu++) {
        Operands *x = &operands[alu->slot];
        *x = (Operands){alu->op, &item->tolerance, {c->zero}, alu->channel};
        when[alu->slot] = is_enabled(c, alu);
        for (unsigned i = 0; i < alu->arity; i++) {
            const AluSource *source = &alu->sources[i];
            x->in[i] = alu_modify(alu->op, &item->tolerance,
                                  read_source(c, group, source, when[alu->slot]),
                                  source->is_absolute, source->negates);
        }
        if (alu->op->kind == ALU_ACROSS)
            memcpy(across + 2 * alu->slot, x->in, 2 * sizeof(Term));
    }
    for (const Alu *alu = group->items; alu < end; alu++) {
        if (alu->op->kind == ALU_ACROSS)
            memcpy(operands[alu->slot].in, across, sizeof across);
        item->at = group->address + (alu - group->items);
        results[alu->slot] = compute(c, alu, &operands[alu->slot], when[alu->slot]);
    }
    if (item->code->log && *item->code->log)
        log_group(*item->code->log, group, operands, results);
    for (const Alu *alu = group->items; alu < end; alu++)
        if (alu->writes)
            write_result(c, alu, t_and(when[alu->slot], t_not(is_overruled(c, group, alu, when))),
                         results[alu->slot]);
    for (const Alu *alu = group->items; alu < end; alu++)
        if (alu->op->kind == ALU_ADDRESS)
            c->index = t_is_true(when[alu->slot])
                           ? results[alu->slot]
                           : t_ite(when[alu->slot], results[alu->slot], index_register(c));
    for (unsigned slot = 0; slot < SLOTS; slot++) {
        c->is_fresh[slot] = results[slot] ? when[slot] : NULL;
        if (results[slot])
            c->previous[slot] =
                t_ite(when[slot], results[slot], c->previous[slot] ? c->previous[slot] : c->zero);
    }
}

Term run_alu_clause(WorkItem *item, const Control *clause) {
    Term always = t_bool(item->terms, true);
    Clause c = {.item = item,
                .control = clause,
                .always = always,
                .zero = t_const(item->terms, DWORD_BITS, 0),
                .stays = always};
    FOR_EACH (Group, group, clause->groups)
        run_group(&c, group);
    return c.stays;
}
