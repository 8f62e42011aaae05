// Which part of the stack the machine code may touch, and what becomes of the part that it frees.
#include "verify/trace/epoch.h"

static Term lies_above(const Trace *trace, const Access *access, Term floor) {
    Term room = t_sub(t_like(floor, trace->layout->stack_top), floor);
    return range_inside(access->address, access->length, floor, room);
}

// Whether `load` is half of an update in place, where trace_release_stack has left only noise.
static bool updates_noise(Trace *trace, const Access *load, Term floor) {
    const GArray *all = trace->stack_accesses;
    const Access *store = load + 1;
    bool is_noise = store < &g_array_index(all, Access, all->len) && store->writes &&
                    store->address == load->address && t_is(floor, trace->released);
    for (guint i = 0; i < trace->source->setting.function->locals->len; i++)
        is_noise &= t_is_false(current_epoch(trace)->published[i]);
    return is_noise;
}

// A late store harms nobody, but a signal handler may overwrite it at once.
static Term allow_late_store(Trace *trace, const Access *store, Term inside) {
    Term was_inside = lies_above(trace, store, trace->path->slots[TRACE_LOWEST_FLOOR]);
    Term is_late = t_and(store->when, t_and(was_inside, t_not(inside)));
    if (!t_is_false(is_late)) {
        Term noise =
            t_load(t_memory_var(trace->terms, "signal frame"), store->address, store->alignment);
        bus_poke_if(trace, is_late, store->address, noise);
        trace->is_interrupted = true;
    }
    return t_or(inside, was_inside);
}

void trace_release_stack(Trace *trace, Term before, Term after) {
    Term *stack = &trace->path->slots[TRACE_STACK];
    if (!t_is_const(after)) {
        Term noise = t_memory_var(trace->terms, "freed stack");
        *stack = t_ite(t_ult(before, after),
                       t_copy(*stack, before, t_sub(after, before), noise, before), *stack);
        return;
    }
    uint32_t stack_pointer = t_value(after);
    Term floor = t_const(trace->terms, POINTER_WIDTH, FRAME_FLOOR);
    const char *name = arena_printf(trace->arena, "stack below %x", stack_pointer);
    trace->released = MAX(trace->released, stack_pointer);
    if (stack_pointer > FRAME_FLOOR)
        *stack = t_copy(*stack, floor, t_like(floor, stack_pointer - FRAME_FLOOR),
                        t_memory_var(trace->terms, name), floor);
}

static Term spoils_lent_stack(Trace *trace, const Access *store) {
    Term spoils =
        range_overlaps_fixed(store->address, store->length, trace->lent_start, trace->lent_bytes);
    const GPtrArray *accesses = current_epoch(trace)->accesses;
    for (guint i = 0; i < accesses->len && !t_is_false(spoils); i++) {
        const Access *own = accesses->pdata[i];
        if (own->writes && (!own->object || own->object->is_incoming))
            spoils =
                t_and(spoils, t_not(t_and(own->when, range_inside(store->address, store->length,
                                                                  own->address, own->length))));
    }
    return spoils;
}

void trace_check_stack(Trace *trace, Term floor) {
    Term *lowest = &trace->path->slots[TRACE_LOWEST_FLOOR];
    *lowest = t_ite(t_ult(floor, *lowest), floor, *lowest);
    trace->is_interrupted |= t_is_const(floor) && t_value(floor) < trace->released;
    FOR_EACH (Access, access, trace->stack_accesses) {
        Term inside = lies_above(trace, access, floor);
        if (access->writes && *lowest != floor && t_is(access->length, access->alignment) &&
            access->alignment <= sizeof(uint64_t) && !t_is_true(inside))
            inside = allow_late_store(trace, access, inside);
        else if (!access->writes && *lowest != floor && updates_noise(trace, access, floor))
            inside = lies_above(trace, access, *lowest);
        for (size_t i = 0; access->writes && i < G_N_ELEMENTS(trace->layout->spare); i++) {
            struct Spare spare = trace->layout->spare[i];
            inside =
                t_and(inside, t_not(range_overlaps_fixed(access->address, access->length,
                                                         spare.start, spare.end - spare.start)));
        }
        // What such a load finds is noise, where an emulator finds what was left there.
        trace->is_interrupted |= !access->writes && t_is_true(access->when) && t_is_false(inside);
        if (access->writes && trace->lent_bytes)
            inside = t_and(inside, t_not(spoils_lent_stack(trace, access)));
        trace_violation(trace, (Violation){.when = t_and(access->when, t_not(inside)),
                                           .clause = CLAUSE_ACCESS,
                                           .what = "an access to the stack outside the frame",
                                           .address = access->address});
    }
    g_array_set_size(trace->stack_accesses, 0);
}
