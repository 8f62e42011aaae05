#include "verify/trace/ordering.h"

static bool seems_on_stack(const Trace *trace, Term address) {
    Areas areas = layout_guess_areas(trace->layout, guess_place(trace, address));
    return areas.stack && !areas.world;
}

bool may_meet(const Trace *trace, Term address, Term other) {
    // A concrete run cannot tell a pointer from outside to an alloca, and has no need to.
    return trace->is_exact || seems_on_stack(trace, address) == seems_on_stack(trace, other);
}

bool may_meet_atomic(const Trace *trace, Term address) {
    FOR_EACH (Atomic, atomic, trace->source->atomics)
        if (atomic->address &&
            seems_on_stack(trace, address) == seems_on_stack(trace, atomic->address))
            return true;
    return false;
}

static Term overlaps(const Trace *trace, const Touch *touch, Term address, Term length) {
    if (seems_on_stack(trace, touch->address) != seems_on_stack(trace, address))
        return t_bool(trace->terms, false);
    return range_overlaps(touch->address, t_like(address, touch->bytes), address, length);
}

// Whether the machine code has passed a release that follows the IR's access number `index`, or has
// yet to make an acquire that comes before it. An early load needs no such rule: the other thread's
// write shows that it is stale.
static Term is_out_of_turn(Trace *trace, const AtomicStep *step, unsigned index, bool writes) {
    Term out = t_bool(trace->terms, false), count = trace->path->slots[TRACE_ATOMIC_COUNT];
    FOR_EACH (Atomic, atomic, trace->source->atomics) {
        if (atomic->epoch != trace->path->calls)
            continue;
        Term crossed = t_like(out, 0);
        if (index < atomic->first_access)
            crossed = t_and(atomic->releases, t_ult(atomic->position, step->count_before));
        else if (writes)
            crossed = t_and(atomic->acquires, t_uge(atomic->position, count));
        out = t_or(out, t_and(crossed, atomic->when));
    }
    return out;
}

// A load before an atomic operation is only stale, as above, but for the bytes beside a narrow one.
static Term touches_atomic(Trace *trace, const Touch *touch) {
    Term found = t_bool(trace->terms, false);
    FOR_EACH (Atomic, atomic, trace->source->atomics) {
        if (!atomic->address || atomic->epoch != trace->path->calls)
            continue;
        Term address = atomic->address, length = t_like(address, atomic->bytes),
             when = atomic->when;
        bool is_narrow = atomic->kind == ATOMIC_UPDATE && atomic->bytes < ATOMIC_WORD_BYTES;
        if (!touch->stored && !is_narrow)
            when = t_and(when, t_ult(atomic->position, trace->path->slots[TRACE_ATOMIC_COUNT]));
        if (is_narrow) {
            address = t_and(address, t_like(address, -ATOMIC_WORD_BYTES));
            length = t_like(address, ATOMIC_WORD_BYTES);
        }
        found = t_or(found, t_and(when, overlaps(trace, touch, address, length)));
    }
    return found;
}

Term ordering_is_broken(Trace *trace, const AtomicStep *step, const Touch *touch) {
    Term matters =
        t_and(t_and(touch->when, t_not(touch->is_atomic)), other_thread_exists(trace->terms));
    Areas areas = layout_guess_areas(trace->layout, guess_place(trace, touch->address));
    if (t_is_false(matters) || (areas.read_only && !areas.world && !areas.stack))
        return t_like(matters, 0);
    Term is_foreign = touches_atomic(trace, touch), is_own = t_like(matters, 0);
    const GArray *accesses = trace->source->accesses;
    for (guint i = 0; i < accesses->len; i++) {
        const Access *access = &g_array_index(accesses, Access, i);
        if (access->epoch != trace->path->calls || !access_is_unordered(access) ||
            (touch->stored && !access->writes))
            continue;
        Term overlap = overlaps(trace, touch, access->address, access->length);
        if (t_is_false(overlap))
            continue;
        const Object *object = access->object;
        bool is_shared = !object || !(object->is_local || object->is_constant);
        Term is_out =
            is_shared ? is_out_of_turn(trace, step, i, touch->stored) : t_like(overlap, 0);
        // An unordered atomic may be moved, merged or dropped, but not made in parts.
        if (is_shared && access_ordering(access) == LLVMAtomicOrderingUnordered)
            is_out =
                t_or(is_out, t_not(range_inside(access->address, access->length, touch->address,
                                                t_like(touch->address, touch->bytes))));
        Term makes = t_and(trace_given(trace, access->when), overlap);
        is_foreign = t_or(is_foreign, t_and(makes, is_out));
        is_own = t_or(is_own, t_and(makes, t_not(is_out)));
        if (t_is_true(is_own))
            break;
    }
    return t_and(matters, t_and(is_foreign, t_not(is_own)));
}

// A later store may be made early, if no other thread could have had the memory in between.
static Term is_overwritten(Trace *trace, const Atomic *atomic, const Piece *piece) {
    const Behaviour *source = trace->source;
    Term found = t_bool(trace->terms, false);
    for (guint i = atomic->end_access; i < source->accesses->len; i++) {
        const Access *later = &g_array_index(source->accesses, Access, i);
        if (!later->writes || later->is_permit || later->epoch != atomic->epoch)
            continue;
        Term overlap = range_overlaps(piece->address, t_like(piece->address, piece->bytes),
                                      later->address, later->length);
        Term is_ordered = acquires_between(source, atomic->first_access, i);
        found = t_or(found, t_and(t_and(later->when, overlap), t_not(is_ordered)));
    }
    return found;
}

void ordering_check_release(Trace *trace, const Atomic *atomic, Term when) {
    const Behaviour *source = trace->source;
    when = t_and(t_and(when, atomic->releases), other_thread_exists(trace->terms));
    for (guint i = 0; i < atomic->first_access && !t_is_false(when); i++) {
        const Access *write = &g_array_index(source->accesses, Access, i);
        if (!write->writes || !access_is_unordered(write))
            continue;
        Term is_owed = t_and(t_and(write->when, atomic_is_shared(atomic, write->object)),
                             t_not(releases_between(source, i, atomic->first_access)));
        if (t_is_false(is_owed))
            continue;
        g_autoptr(GArray) pieces =
            range_pieces(trace, write->address, write->length, write->alignment);
        FOR_EACH (Piece, piece, pieces) {
            Lane expected = atomic_read(atomic, piece->address, piece->bytes);
            Term actual = t_load(trace->path->slots[TRACE_WORLD], piece->address, piece->bytes);
            if (actual == expected.bits)
                continue;
            Term is_seen = t_and(piece->when, t_not(is_overwritten(trace, atomic, piece)));
            trace_compare(trace,
                          (Violation){.when = t_and(t_and(when, is_owed), is_seen),
                                      .clause = CLAUSE_MEMORY,
                                      .what = "memory that another thread reads after a release",
                                      .address = piece->address,
                                      .expected = &expected,
                                      .actual = &actual});
        }
    }
}
