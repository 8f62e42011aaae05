// Runs fetches, exports and writes to global memory.
#include "verify/r600/execute.h"

#include "verify/machine/layout.h"

Term *item_register(const WorkItem *item, unsigned number, unsigned channel) {
    return &item->registers[CHANNELS * number + channel];
}

Term item_leftover(WorkItem *item, const char *reason, Term matters, Term likely) {
    Term serial = t_const(item->terms, DWORD_BITS, item->leftovers++);
    Term any = tolerance_pick(&item->tolerance, reason, matters, likely, &serial, 1);
    return item->tolerance.mode == TOLERANCE_INPUT ? any : likely;
}

// `select` is a channel of `vector` or a constant.
static Term swizzled(const WorkItem *item, const Term *vector, unsigned select) {
    if (select < CHANNELS)
        return vector[select];
    return t_const(item->terms, DWORD_BITS, select == SELECT_ONE ? FLOAT_ONE : 0);
}

static Term register_swizzled(const WorkItem *item, unsigned number, unsigned select) {
    return swizzled(item, select < CHANNELS ? item_register(item, number, 0) : NULL, select);
}

static Term fetch_returned(WorkItem *item, Term index) {
    Term is_there = t_and(item->held[HELD_HAS_COME], t_eq(index, hardware_id_index(item->terms)));
    return item_leftover(item, "a part of the return buffer that no atomic is known to have set",
                         t_not(is_there),
                         t_ite(is_there, item->held[HELD_OLD_VALUE], t_like(index, 0)));
}

static Term global_address(const WorkItem *item, Term address) {
    return item->shift ? t_add(address, item->shift) : address;
}

// A proof need not ask: with another shift, the same access is one that the IR does not make.
static Term is_not_global(const WorkItem *item, Term address) {
    if (item->shift && !t_is_const(item->shift))
        return t_bool(item->terms, false);
    return range_inside_fixed(address, t_like(address, 1), RESERVED_START, RESERVED_BYTES);
}

static Term fetch_element(WorkItem *item, const Fetch *fetch, unsigned element) {
    Bus *bus = item->bus;
    const FetchFormat *format = fetch->format;
    Term index = *item_register(item, fetch->source, fetch->from[0]), value = NULL;
    if (fetch->buffer == BUFFER_RETURNED)
        return fetch_returned(item, index);
    Term start = format->is_constant ? t_mul(index, t_like(index, VECTOR_BYTES)) : index;
    Term address = t_offset(start, fetch->offset + element * format->bytes);
    Term fits = is_aligned(address, format->bytes);
    if (format->is_constant || fetch->buffer == BUFFER_ARGUMENTS) {
        value = bus->load_constant(bus, format->is_constant ? fetch->buffer : 0, address,
                                   format->bytes);
    } else {
        if (fetch->buffer == BUFFER_CODE && item->displacement)
            address = t_sub(address, item->displacement);
        if (fetch->buffer == BUFFER_GLOBAL)
            address = global_address(item, address);
        Term is_code = range_inside_fixed(address, t_like(address, 1), RESERVED_START,
                                          CODE_END - RESERVED_START);
        bus->fault(bus,
                   fetch->buffer == BUFFER_CODE ? t_not(is_code) : is_not_global(item, address),
                   "a fetch from the wrong one of global memory and the code buffer");
        value = bus->load(bus, fits, address, format->bytes);
    }
    value = tolerance_pick(&item->tolerance, "a misaligned fetch", t_not(fits), value, &address, 1);
    return t_extend(value, DWORD_BITS, fetch->is_signed);
}

static void run_fetch(WorkItem *item, const Fetch *fetch, Term gradients[GRADIENTS][CHANNELS]) {
    Sampling sampling = fetch->sampling;
    Term always = t_bool(item->terms, true), zero = t_const(item->terms, DWORD_BITS, 0);
    Term results[CHANNELS] = {0};
    for (unsigned i = 0; sampling.op && i < CHANNELS; i++) {
        sampling.coordinates[i] = fetch->from[i] <= SELECT_ONE
                                      ? register_swizzled(item, fetch->source, fetch->from[i])
                                      : item_leftover(item, "a masked coordinate", always, zero);
        if (sampling.op->kind == TEXTURE_SET_GRADIENT)
            gradients[sampling.op->gradient][i] = sampling.coordinates[i];
        for (unsigned k = 0; sampling.op->kind == TEXTURE_SAMPLE_GRADIENTS && k < GRADIENTS; k++)
            sampling.gradients[k][i] =
                gradients[k][i] ? gradients[k][i]
                                : item_leftover(item, "a gradient that is not set", always, zero);
    }
    for (unsigned i = 0; i < CHANNELS; i++) {
        unsigned select = fetch->to[i];
        if (select < CHANNELS && !results[select])
            results[select] = sampling.op ? texture_sample(&sampling, select)
                                          : fetch_element(item, fetch, select);
    }
    for (unsigned i = 0; i < CHANNELS; i++)
        if (fetch->to[i] != SELECT_MASKED)
            *item_register(item, fetch->target, i) = swizzled(item, results, fetch->to[i]);
}

static void run_fetch_clause(WorkItem *item, const Control *clause) {
    Term gradients[GRADIENTS][CHANNELS] = {0};
    FOR_EACH (Fetch, fetch, clause->fetches) {
        item->at = fetch->address;
        run_fetch(item, fetch, gradients);
    }
}

static void store_global(WorkItem *item, Term when, Term address, Term value) {
    item->bus->fault(item->bus, t_and(when, is_not_global(item, address)),
                     "a write to global memory for one to another");
    item->bus->store(item->bus, when, address, value);
}

static void store_output(WorkItem *item, uint32_t address, Term value) {
    item->bus->store(item->bus, t_bool(item->terms, true), t_like(value, address), value);
}

static void run_output(WorkItem *item, const Control *control) {
    for (unsigned i = 0; i < CHANNELS; i++) {
        if (control->kind == CONTROL_STREAM && (control->mask >> i & 1))
            store_output(item, stream_address(control->code - CODE_STREAM, control->base + i),
                         *item_register(item, control->source, i));
        if (control->kind == CONTROL_EXPORT && control->swizzle[i] != SELECT_MASKED)
            store_output(item, export_address(control->type, control->base, i),
                         register_swizzled(item, control->source, control->swizzle[i]));
    }
}

// Clears the bits of `mask` in the `bytes` at `address`, and sets those of `value`. Only what that
// may change is touched, and it is touched whole if all of it is replaced.
static void store_masked(WorkItem *item, Term when, Term address, Term mask, Term value) {
    Bus *bus = item->bus;
    unsigned width = t_width(mask), half = width / 2;
    Term is_whole = t_eq(mask, t_like(mask, -1));
    if (!t_is_false(t_and(when, is_whole)))
        store_global(item, t_and(when, is_whole), address, value);
    when = t_and(when, t_and(t_not(is_whole), t_ne(t_or(mask, value), t_like(mask, 0))));
    if (t_is_false(when))
        return;
    if (width == 8) {
        Term kept = t_and(bus->load(bus, when, address, 1), t_not(mask));
        store_global(item, when, address, t_or(kept, value));
        return;
    }
    for (unsigned low = 0; low < width; low += half)
        store_masked(item, when, t_offset(address, low / 8), t_slice(mask, low, half),
                     t_slice(value, low, half));
}

static void run_masked_store(WorkItem *item, Term address, Term mask, Term value) {
    Bus *bus = item->bus;
    unsigned bytes = 0;
    Term always = t_bool(item->terms, true);
    Term plain = bus->recognise ? bus->recognise(bus, address, mask, value, &bytes) : NULL;
    if (!plain) {
        store_masked(item, always, address, mask, value);
        return;
    }
    Term shift = t_mul(t_and(plain, t_like(plain, DWORD - 1)), t_like(plain, 8));
    store_global(item, always, plain, t_zext(t_lshr(value, shift), 8 * bytes));
}

static Term dword_address(WorkItem *item, Term address) {
    Bus *bus = item->bus;
    unsigned bytes = 0;
    Term all = t_like(address, -1);
    Term plain = bus->recognise ? bus->recognise(bus, address, all, all, &bytes) : NULL;
    return plain ? plain : address;
}

// A stray value harms only a program that reads the buffer. LLVM's never do, and send it anywhere.
static void return_old_value(WorkItem *item, const Control *control, Term index, Term value) {
    if (item->code->reads_returned)
        item->bus->fault(item->bus, t_ne(index, hardware_id_index(item->terms)),
                         "an atomic that returns its old value to another work-item");
    item->held[HELD_OLD_VALUE] = value;
    item->held[HELD_IS_SENT] = t_bool(item->terms, control->is_acknowledged);
    item->held[HELD_HAS_COME] = t_bool(item->terms, false);
}

Term item_update(WorkItem *item, Operands *x, Term address, Term *when) {
    Term held = x->in[0], updated = x->op->meaning(x);
    if (alu_exchanges_if_equal(x->op) && item->bus->contend) {
        x->in[0] = item->bus->contend(item->bus, *when, address, x->in[1], held);
        *when = t_and(*when, t_eq(x->in[0], held));
    }
    return updated;
}

static void run_rat(WorkItem *item, const Control *control) {
    Bus *bus = item->bus;
    const Term *data = item_register(item, control->source, 0);
    Term index = *item_register(item, control->index, 0), always = t_bool(item->terms, true);
    Term address = global_address(item, t_mul(index, t_like(index, DWORD)));
    const RatOp *rat = control->rat;
    if (rat->kind == RAT_MASKED) {
        run_masked_store(item, address, data[CHANNELS - 1], data[0]);
    } else if (rat->kind == RAT_STORE) {
        // Global memory has one dword to an element.
        for (unsigned i = 0; i < (rat->is_typed ? 1 : CHANNELS); i++)
            if (control->mask >> i & 1)
                store_global(item, always, dword_address(item, t_offset(address, DWORD * i)),
                             data[i]);
    } else {
        address = dword_address(item, address);
        item->is_updating = true;
        Term expected = data[is_cayman(item->code) ? 2 : 3];
        Operands x = {.op = alu_op_named(rat->update),
                      &item->tolerance,
                      {bus->load(bus, always, address, DWORD),
                       rat->kind == RAT_COMPARE ? expected : data[0], data[0]}};
        Term when = always, updated = item_update(item, &x, address, &when);
        store_global(item, when, address, updated);
        item->is_updating = false;
        if (rat->returns)
            return_old_value(item, control, data[1], x.in[0]);
    }
}

void work_item_start(WorkItem *item) {
    for (unsigned i = 0; i < HELD_COUNT; i++)
        item->held[i] = t_const(item->terms, i == HELD_OLD_VALUE ? DWORD_BITS : 1, 0);
}

// The driver makes the last four registers temporaries, which do not outlive their clause.
static void forget_temporaries(WorkItem *item) {
    enum { FIRST_TEMPORARY = REGISTERS - 4 };
    unsigned end = CHANNELS * MIN(item->code->resources.registers, REGISTERS);
    for (unsigned i = CHANNELS * FIRST_TEMPORARY; i < end; i++)
        item->registers[i] = item_leftover(item, "a clause temporary of an earlier clause",
                                           t_bool(item->terms, true), item->registers[i]);
}

Term work_item_run(WorkItem *item, unsigned address) {
    const Control *control = control_at(item->code, address);
    item->at = address;
    forget_temporaries(item);
    if (control->kind == CONTROL_ALU)
        return run_alu_clause(item, control);
    if (control->kind == CONTROL_FETCH)
        run_fetch_clause(item, control);
    else if (control->kind == CONTROL_RAT)
        run_rat(item, control);
    else if (control->kind == CONTROL_EXPORT || control->kind == CONTROL_STREAM)
        run_output(item, control);
    else if (control->kind == CONTROL_WAIT)
        item->held[HELD_HAS_COME] = item->held[HELD_IS_SENT];
    return t_bool(item->terms, true);
}
