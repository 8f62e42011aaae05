// The IR lets a local or a block lie anywhere. If the two sides differ in a pointer to one whose
// place is not known yet, the machine code has just said where it is.
#include "verify/validate/check.h"

// A pointer to a local, and where the machine code's pointer says that the local starts.
typedef struct AddressMatch {
    const Object *local;
    Term start, when;
} AddressMatch;

static void add_matches(const Behaviour *source, Lane lane, Term actual, Term when,
                        GArray *matches) {
    for (unsigned low = 0; low + POINTER_WIDTH <= t_width(actual); low += POINTER_WIDTH) {
        Term origin = t_given(t_slice(lane.origin, low, POINTER_WIDTH), when);
        const Object *local =
            t_is_const(origin)
                ? program_object_of(source->setting.function->program, t_value(origin))
                : NULL;
        if (!local || span_of(source, local).is_placed)
            continue;
        Term offset = t_sub(t_given(t_slice(lane.bits, low, POINTER_WIDTH), when),
                            span_of(source, local).start);
        AddressMatch match = {local, t_sub(t_slice(actual, low, POINTER_WIDTH), offset), when};
        g_array_append_val(matches, match);
    }
}

static GArray *find_matches(const Trace *trace, unsigned last_epoch) {
    GArray *matches = g_array_new(false, false, sizeof(AddressMatch));
    FOR_EACH (Violation, violation, trace->violations) {
        for (unsigned i = 0; violation->epoch <= last_epoch && i < violation_lanes(violation); i++)
            add_matches(trace->source, violation->expected[i], violation->actual[i],
                        violation->when, matches);
    }
    return matches;
}

static bool is_possible(const Behaviour *source, const AddressMatch *match) {
    const Object *local = match->local;
    const Layout *layout = source->setting.layout;
    Term size = source->spans[local->index].size, linked = t_unmoved(match->start, layout->stack);
    if (!t_is_const(linked) || !t_is_const(size))
        return local->is_dynamic;
    uint32_t start = t_value(linked);
    // What the caller passed may lie among the arguments.
    uint32_t top =
        (local->is_incoming || t_is(size, 0) ? layout->stack_top : layout->stack_pointer) -
        t_value(size);
    return (local->is_dynamic || start >= layout->frame_floor) && start <= top &&
           start % local->alignment == local->skew;
}

bool place_fixed_locals(StackLayout *stack_layout, const Trace *trace, unsigned last_epoch) {
    g_autoptr(GArray) matches = find_matches(trace, last_epoch);
    bool placed = false;
    FOR_EACH (AddressMatch, match, matches) {
        const Object *local = match->local;
        if (local->is_block && !local->is_placed)
            placed |= block_place(trace->source->setting.function->program, local, match->start);
        if (local->is_block || local->is_dynamic ||
            placement_is_known(stack_layout->placement, local) ||
            !is_possible(trace->source, match))
            continue;
        stack_layout->placement->addresses[local->index] =
            t_value(t_unmoved(match->start, stack_layout->layout.stack));
        placed = true;
    }
    return placed;
}

static bool place_dynamic_locals(Term *starts, const Trace *trace) {
    g_autoptr(GArray) matches = find_matches(trace, UINT_MAX);
    bool placed = false;
    FOR_EACH (AddressMatch, match, matches) {
        Term *start = &starts[match->local->index];
        if (match->local->is_dynamic && !*start && is_possible(trace->source, match)) {
            *start = match->start;
            placed = true;
        }
    }
    return placed;
}

static bool add_holdings(GArray *known, const GArray *seen) {
    guint before = known->len;
    for (guint i = 0; seen && i < seen->len && known->len < MAX_HOLDINGS; i++) {
        Holding holding = g_array_index(seen, Holding, i);
        bool is_new = true;
        FOR_EACH (Holding, other, known)
            is_new &= other->reg != holding.reg || other->epoch != holding.epoch ||
                      other->value != holding.value;
        if (is_new)
            g_array_append_val(known, holding);
    }
    return known->len > before;
}

const Trace *run_placed(Setting setting, MachineRun machine, void *context) {
    Term *starts = ARENA_NEW(terms_arena(setting.terms), Term, setting.function->locals->len);
    setting.dynamic_starts = starts;
    GArray *holdings = arena_array(terms_arena(setting.terms), sizeof(Holding));
    setting.holdings = holdings;
    while (true) {
        const Trace *trace = machine(ir_run(&setting), context);
        if (trace->gave_up || trace->source->gave_up)
            return trace;
        bool placed = setting.function->dynamic_count && place_dynamic_locals(starts, trace);
        if (!add_holdings(holdings, trace->holdings) && !placed)
            return trace;
    }
}
