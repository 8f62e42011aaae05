#include "verify/trace/guard.h"

#include "verify/trace/epoch.h"

enum { GUARD_BYTES = POINTER_WIDTH / 8 };

void guard_enter(Trace *trace) {
    if (!trace->source->setting.function->protection || trace->is_blind)
        return;
    trace->path->slots[TRACE_GUARD_ADDRESS] = t_const(trace->terms, POINTER_WIDTH, 0);
    trace->path->slots[TRACE_GUARD_IS_LOST] = t_bool(trace->terms, false);
}

// The guard is known by its value, so in a concrete run it has one that nothing else is likely to.
static Term guard_secret(const Trace *trace) {
    enum { UNLIKELY = 0x6b3d91c7 };
    return trace->source->setting.refuting
               ? t_const(trace->terms, POINTER_WIDTH, UNLIKELY)
               : t_var(trace->terms, "stack guard", POINTER_WIDTH, HINT_NOISE);
}

Term guard_load_secret(Trace *trace, Term address) {
    FOR_EACH (Access, access, trace->source->accesses)
        if (t_is_true(range_overlaps(address, t_like(address, GUARD_BYTES), access->address,
                                     access->length)))
            trace->inexact = "the IR itself uses the stack protector's secret";
    return guard_secret(trace);
}

void guard_expose(Trace *trace, Term when) {
    Term *slots = trace->path->slots, address = slots[TRACE_GUARD_ADDRESS];
    if (!address)
        return;
    Term place = t_var(trace->terms, INPUT_GUARD_OVERWRITTEN, POINTER_WIDTH, HINT_ZERO);
    Term change = t_var(trace->terms, INPUT_GUARD_CHANGE, POINTER_WIDTH, HINT_NOISE);
    when = t_and(when, t_and(t_eq(place, t_like(place, trace->pc)), t_not(t_is_zero(change))));
    slots[TRACE_GUARD_IS_LOST] = t_or(slots[TRACE_GUARD_IS_LOST], when);
    when = t_and(when, t_not(t_is_zero(address)));
    if (!t_is_false(when))
        bus_poke_if(trace, when, address, t_xor(guard_secret(trace), change));
}

void guard_note_store(Trace *trace, Term when, Term address, Term value) {
    Term *guard = &trace->path->slots[TRACE_GUARD_ADDRESS];
    if (!*guard || t_is_false(t_is_zero(*guard)) ||
        !layout_guess_areas(trace->layout, address).stack)
        return;
    for (unsigned offset = 0; offset + GUARD_BYTES <= t_width(value) / 8; offset += GUARD_BYTES) {
        if (t_slice(value, 8 * offset, POINTER_WIDTH) != guard_secret(trace))
            continue;
        Term is_first = t_and(when, t_is_zero(*guard));
        *guard = t_ite(is_first, t_offset(address, offset), *guard);
        guard_expose(trace, is_first);
    }
}

void guard_expose_to_routine(Trace *trace, Term address) {
    const Function *function = trace->source->setting.function;
    if (!function->protection || !layout_guess_areas(trace->layout, address).stack)
        return;
    const GPtrArray *accesses = current_epoch(trace)->accesses;
    Term may_overflow = t_bool(trace->terms, false);
    for (guint i = 0; i < accesses->len; i++) {
        const Access *access = accesses->pdata[i];
        if (access->writes && access->object && access->object->is_local &&
            LLVMIsAMemIntrinsic(access->instruction) &&
            !LLVMIsAConstant(LLVMGetOperand(access->instruction, 2)))
            may_overflow = t_or(may_overflow, access->when);
    }
    guard_expose(trace, may_overflow);
}

void guard_check_layout(Trace *trace, const Event *event, Term when) {
    const Function *function = trace->source->setting.function;
    Term guard = trace->path->slots[TRACE_GUARD_ADDRESS];
    for (guint i = 0; guard && i < function->locals->len; i++) {
        const Object *local = function->locals->pdata[i];
        if (t_is_false(event->shown[i]) || local->protection != PROTECTION_REQUIRED)
            continue;
        Span span = trace->source->spans[i];
        Term is_below = t_and(t_not(t_is_zero(guard)), t_ult(guard, span.start));
        trace_violation(
            trace, (Violation){.when = t_and(t_and(when, event->shown[i]), is_below),
                               .clause = CLAUSE_GUARD,
                               .what = "the stack guard lies below a variable that it must protect",
                               .address = guard});
    }
}

void guard_check_return(Trace *trace) {
    const Term *slots = trace->path->slots;
    if (!slots[TRACE_GUARD_ADDRESS])
        return;
    trace_fault(trace, t_is_zero(slots[TRACE_GUARD_ADDRESS]), CLAUSE_GUARD,
                "a function that must have a stack guard returns without having stored one");
    trace_fault(trace, slots[TRACE_GUARD_IS_LOST], CLAUSE_GUARD,
                "the function returns though its stack guard was overwritten");
}

void guard_check_failure(Trace *trace) {
    Term is_lost = trace->path->slots[TRACE_GUARD_IS_LOST];
    trace_fault(trace, is_lost ? t_not(is_lost) : t_bool(trace->terms, true), CLAUSE_GUARD,
                "a call to __stack_chk_fail though the stack guard is intact");
}
