#include "verify/hexagon/hvx/traced.h"

#include "verify/hexagon/hvx/qfloat.h"
#include "verify/trace/widening.h"

enum { PAGE_BYTES = 4096 };

// What the IR's accesses at a constant distance from `address` promise of it.
static unsigned promised_alignment(const Trace *trace, Term address, unsigned wanted) {
    unsigned best = 1;
    FOR_EACH (Access, access, trace->source->accesses) {
        Term distance = access->alignment > best ? t_sub(address, access->address) : NULL;
        if (distance && t_is_const(distance)) {
            unsigned may_be_set = t_value(distance) | access->alignment;
            best = MAX(best, may_be_set & -may_be_set);
        }
        if (best >= wanted)
            return wanted;
    }
    return best;
}

// With the guess, both sides name the same bytes by the same terms.
static unsigned guess_alignment(HexBus *bus, Term when, Term address, unsigned wanted) {
    Trace *trace = ((TracedCpu *)bus)->trace;
    if (trace->is_exact || terms_inputs(bus->terms) || is_fixed_address(address))
        return 1;
    // An intrinsic rounds the address itself.
    Term rounded = t_and(address, t_like(address, -(Bits)wanted));
    FOR_EACH (Access, access, trace->source->accesses)
        if (access->address == rounded &&
            (!access->instruction || LLVMIsACallInst(access->instruction)))
            return 1;
    unsigned guess =
        wanted == bus->vector_bytes ? wanted : promised_alignment(trace, address, wanted);
    trace_fault(trace, t_and(when, t_not(is_aligned(address, guess))), CLAUSE_GUESS,
                "the alignment of a vector was misjudged");
    return guess;
}

// Each byte that is stored is checked by itself, so only a store of none is left.
static void check_reach(HexBus *bus, Term when, Term address, const Term *enabled) {
    Trace *trace = ((TracedCpu *)bus)->trace;
    if (!enabled) {
        if (!t_region(address) || t_region(address) != trace->layout->stack)
            trace_permit_block(trace, address, bus->vector_bytes);
        return;
    }
    for (unsigned i = 0; i < bus->vector_bytes; i++)
        when = t_and(when, t_not(enabled[i]));
    Term one = t_like(address, 1), size = t_like(address, PAGE_BYTES);
    Term page = t_and(address, t_like(address, -(Bits)PAGE_BYTES));
    when = t_and(when, t_not(layout_touches_stack(trace->layout, address, one)));
    for (guint i = 0; i < trace->layout->sections->len && !t_is_false(when); i++) {
        const Section *section = trace->layout->sections->pdata[i];
        if (section->writable)
            when = t_and(when, t_not(range_inside_section(address, one, section)));
    }
    FOR_EACH (Access, access, trace->source->accesses) {
        if (t_is_false(when) || !access->writes || access->epoch != trace->path->calls)
            continue;
        Term holds = t_or(t_eq(address, access->address),
                          range_inside(address, one, access->address, access->length));
        if (!t_is_true(holds))
            holds = range_overlaps(access->address, access->length, page, size);
        when = t_and(when, t_not(t_and(access->when, holds)));
    }
    trace_violation(
        trace,
        (Violation){.when = when,
                    .clause = CLAUSE_ACCESS,
                    .what = "a masked store of no bytes to a page that the IR does not write",
                    .address = address});
}

static void prepare_qfloat(TracedCpu *traced) {
    Trace *trace = traced->trace;
    const Setting *setting = &trace->source->setting;
    traced->cpu.bus.qfloat = !setting->refuting      ? QFLOAT_OPAQUE
                             : setting->open_choices ? QFLOAT_NEAR
                                                     : QFLOAT_AS_IEEE;
    trace->tolerance = QFLOAT_DOUBT;
    unsigned version = hvx_version(traced->code->convention->features);
    if (version && version < FIRST_WITH_HIDDEN_BITS)
        return;
    Condition doubt = {t_bool(trace->terms, true), 0,
                       "a qfloat may have bits that only its register holds, which have no model"};
    trace->doubts = trace->doubts ? trace->doubts : arena_array(trace->arena, sizeof(Condition));
    g_array_append_val(trace->doubts, doubt);
}

void hvx_prepare(TracedCpu *traced) {
    const Code *code = traced->code;
    if (!code->has_hvx)
        return;
    traced->cpu.hvx_registers = code->hvx_registers;
    traced->cpu.bus.vector_bytes = code->convention->vector_bytes;
    traced->cpu.bus.alignment = guess_alignment;
    traced->cpu.bus.reach = check_reach;
    if (code->has_qfloat)
        prepare_qfloat(traced);
}
