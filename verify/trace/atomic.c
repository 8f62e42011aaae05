// Finds the IR's atomic operations, in order, among the machine code's accesses and barriers.
#include "verify/ir/attributes.h"
#include "verify/trace/ordering.h"

typedef struct Match {
    const Atomic *atomic;
    Term when;
    const Touch *touch;
} Match;

bool atomic_is_watching(Trace *trace) {
    return trace->source->has_atomics;
}

void atomic_enter(Trace *trace) {
    static const unsigned WIDTHS[TRACE_SLOTS] = {[TRACE_ATOMIC_COUNT] = ATOMIC_COUNT_WIDTH,
                                                 [TRACE_FAILURES] = FAILURE_COUNT_WIDTH + 1,
                                                 [TRACE_RESERVED_ADDRESS] = POINTER_WIDTH,
                                                 [TRACE_RESERVED_BYTES] = 8,
                                                 [TRACE_RESERVED_VALUE] = 64,
                                                 [TRACE_RESERVED_FOR_ATOMIC] = 1,
                                                 [TRACE_WILL_FAIL] = 1,
                                                 [TRACE_WILL_RETRY] = 1};
    for (size_t slot = 0; atomic_is_watching(trace) && slot < TRACE_SLOTS; slot++)
        if (WIDTHS[slot])
            trace->path->slots[slot] = t_const(trace->terms, WIDTHS[slot], 0);
}

static Term is_next(Trace *trace, const Atomic *atomic) {
    if (atomic->epoch != trace->path->calls)
        return t_bool(trace->terms, false);
    Term is_due = t_eq(atomic->position, trace->path->slots[TRACE_ATOMIC_COUNT]);
    return t_is_false(is_due) ? is_due : t_and(is_due, trace_given(trace, atomic->when));
}

static void count_if(Trace *trace, Term when) {
    Term *count = &trace->path->slots[TRACE_ATOMIC_COUNT];
    *count = t_ite(when, t_offset(*count, 1), *count);
}

static void let_interfere(Trace *trace, const Atomic *atomic, Term when) {
    Term *world = &trace->path->slots[TRACE_WORLD];
    *world = t_ite(when, other_thread_interfere(atomic, *world), *world);
}

// A first guess, which keeps the count a constant: an address that the IR spells the same way for
// a plain access, and for no atomic one, is not an atomic one.
static bool seems_plain(Trace *trace, Term address) {
    if (trace_is_precise(trace))
        return false;
    FOR_EACH (Atomic, atomic, trace->source->atomics)
        if (atomic->address == address)
            return false;
    FOR_EACH (Access, access, trace->source->accesses)
        if (!access->is_permit &&
            t_is_true(range_overlaps(address, t_like(address, 1), access->address, access->length)))
            return true;
    return false;
}

// Whether a plain access of the IR could be taken for `atomic`.
static Term has_double(const Behaviour *source, const Atomic *atomic) {
    Term found = t_like(atomic->when, 0), length = t_like(atomic->address, atomic->bytes);
    FOR_EACH (Access, plain, source->accesses)
        if (access_is_unordered(plain) && plain->epoch == atomic->epoch &&
            plain->writes == (atomic->kind == ATOMIC_STORE))
            found = t_or(found, t_and(plain->when, range_overlaps(plain->address, plain->length,
                                                                  atomic->address, length)));
    return found;
}

static Term makes_access(Trace *trace, const Touch *touch, const Atomic *atomic) {
    Term no = t_bool(trace->terms, false);
    if (atomic->kind != (touch->stored ? ATOMIC_STORE : ATOMIC_LOAD) ||
        atomic->bytes != touch->bytes || !may_meet(trace, touch->address, atomic->address))
        return no;
    Term same = t_and(t_and(touch->when, t_not(touch->is_atomic)), is_next(trace, atomic));
    if (t_is_false(same) || seems_plain(trace, touch->address))
        return no;
    same = t_and(same, t_eq(touch->address, atomic->address));
    if (!touch->stored || t_is_false(same))
        return same;
    Term is_ambiguous = has_double(trace->source, atomic);
    if (!trace->is_exact && !t_is_true(trace_given(trace, is_ambiguous)))
        return same;
    Lane stored = atomic_read(atomic, atomic->address, atomic->bytes);
    return t_and(same, t_not(t_and(is_ambiguous, lane_differs(stored, touch->stored))));
}

static Term interferes(const Atomic *atomic) {
    return t_or(other_thread(OTHER_WRITES, atomic->position),
                other_thread(OTHER_REWRITES, atomic->position));
}

// Both operations of one step see memory as it is before the step. So the other thread has not
// changed the first one's bytes on the way to the second.
static void keep_step_whole(Trace *trace, const AtomicStep *step, const Match *second) {
    const Atomic *atomic = second->atomic;
    FOR_EACH (Match, first, step->matches) {
        if (first->touch == second->touch)
            continue;
        Term overlap =
            range_overlaps(first->atomic->address, t_like(atomic->address, first->atomic->bytes),
                           atomic->address, t_like(atomic->address, atomic->bytes));
        trace_rule_out(trace, t_and(t_and(first->when, second->when),
                                    t_and(overlap, other_thread(OTHER_WRITES, atomic->position))));
    }
}

static void match_accesses(Trace *trace, AtomicStep *step) {
    // The accesses of a step may be in any order, so each gets a turn after each other one.
    for (guint round = 0; round < MIN(step->touches->len, 2); round++) {
        FOR_EACH (Touch, touch, step->touches) {
            Term any = t_bool(trace->terms, false);
            FOR_EACH (Atomic, atomic, trace->source->atomics) {
                Match match = {atomic, makes_access(trace, touch, atomic), touch};
                if (t_is_false(match.when))
                    continue;
                keep_step_whole(trace, step, &match);
                let_interfere(trace, atomic, match.when);
                g_array_append_val(step->matches, match);
                any = t_or(any, match.when);
            }
            touch->is_atomic = t_or(touch->is_atomic, any);
            count_if(trace, any);
        }
    }
}

static void match_barrier(Trace *trace, AtomicStep *step) {
    Term any = t_bool(trace->terms, false);
    FOR_EACH (Atomic, atomic, trace->source->atomics) {
        Match match = {atomic, atomic->kind == ATOMIC_FENCE ? is_next(trace, atomic) : NULL, NULL};
        if (!match.when || t_is_false(match.when))
            continue;
        let_interfere(trace, atomic, match.when);
        g_array_append_val(step->matches, match);
        any = t_or(any, match.when);
    }
    trace->has_spare_barrier |= !t_is_true(any);
    count_if(trace, any);
}

// How far up in the reserved word the operation's bytes lie, in bits.
static Term field_shift(const Atomic *atomic, unsigned bytes) {
    Term offset = t_and(atomic->address, t_like(atomic->address, bytes - atomic->bytes));
    return t_zext(t_shl(offset, t_like(offset, 3)), 8 * bytes);
}

static Term with_field(const Atomic *atomic, Term word, Term field) {
    Term shift = field_shift(atomic, t_width(word) / 8);
    Term mask = t_shl(t_like(word, bits_mask(8 * atomic->bytes)), shift);
    return t_or(t_and(word, t_not(mask)), t_shl(t_zext(field, t_width(word)), shift));
}

static Term word_address(const Atomic *atomic, unsigned bytes) {
    return atomic->bytes < bytes ? t_and(atomic->address, t_like(atomic->address, -(int64_t)bytes))
                                 : atomic->address;
}

static Term reserves_for(Trace *trace, const Touch *touch, const Atomic *atomic) {
    if (touch->guessed)
        return t_bool(trace->terms, touch->guessed == atomic);
    if (atomic->kind == ATOMIC_FENCE || atomic->bytes > touch->bytes ||
        !may_meet(trace, touch->address, atomic->address))
        return t_bool(trace->terms, false);
    return t_and(is_next(trace, atomic), t_eq(touch->address, word_address(atomic, touch->bytes)));
}

// If just one update fits, a first attempt at a proof takes the access to be that one's, at the
// address as the IR spells it. Both sides then build the same terms.
static void guess_update(Trace *trace, Touch *touch) {
    const Atomic *only = NULL;
    if (trace_is_precise(trace))
        return;
    FOR_EACH (Atomic, atomic, trace->source->atomics) {
        if (atomic->kind != ATOMIC_UPDATE || t_is_false(reserves_for(trace, touch, atomic)))
            continue;
        if (only)
            return;
        only = atomic;
    }
    if (!only)
        return;
    trace_fault(trace, t_not(reserves_for(trace, touch, only)), CLAUSE_GUESS,
                "an atomic update was misjudged");
    touch->guessed = only;
    touch->address = word_address(only, touch->bytes);
}

// A proof makes an attempt fail when it asks what a failure leaves behind. A concrete run takes
// the number of failures from its inputs.
static Term must_fail(Trace *trace, const AtomicStep *step) {
    const Term *slots = trace->path->slots;
    if (!trace->source->setting.refuting)
        return t_bool(trace->terms, step->is_retried);
    Term more = t_var(trace->terms, INPUT_MORE_FAILURES, FAILURE_COUNT_WIDTH, HINT_ZERO);
    return t_and(other_thread(OTHER_FAILS, slots[TRACE_ATOMIC_COUNT]),
                 t_ule(slots[TRACE_FAILURES], t_zext(more, t_width(slots[TRACE_FAILURES]))));
}

static void reserve(Trace *trace, AtomicStep *step) {
    Touch *touch = &g_array_index(step->touches, Touch, 0);
    Term *slots = trace->path->slots, no = t_bool(trace->terms, false);
    Term retries = must_fail(trace, step), spurious = no, ends = no;
    guess_update(trace, touch);
    // A load or a store is seldom made this way, so at first only updates are tried, if any fits.
    bool expects_update = false;
    FOR_EACH (Atomic, atomic, trace->source->atomics)
        expects_update |= !trace->is_exact && atomic->kind == ATOMIC_UPDATE &&
                          !t_is_false(reserves_for(trace, touch, atomic));
    FOR_EACH (Atomic, atomic, trace->source->atomics) {
        Match match = {atomic, reserves_for(trace, touch, atomic), touch};
        if (t_is_false(match.when) || (expects_update && atomic->kind != ATOMIC_UPDATE))
            continue;
        g_array_append_val(step->matches, match);
        touch->is_atomic = t_or(touch->is_atomic, match.when);
        if (atomic->is_spurious)
            spurious = t_or(spurious, t_and(match.when, atomic->is_spurious));
        if (atomic->is_spurious || atomic->kind == ATOMIC_LOAD)
            retries = t_and(retries, t_not(match.when));
    }
    // Nothing says which operation on a private alloca this is, and a weak one is not retried.
    if (trace->source->has_private_weak)
        retries = t_and(retries, touch->is_atomic);
    // An attempt that is made to fail is followed only where it does.
    Term is_vain = step->is_retried ? t_not(no) : retries;
    FOR_EACH (Match, match, step->matches) {
        Term is_last = t_and(match->when, t_not(is_vain));
        let_interfere(trace, match->atomic, is_last);
        // One that stores nothing is over with its load.
        match->when = t_and(is_last, t_not(match->atomic->stores));
        ends = t_or(ends, match->when);
    }
    slots[TRACE_RESERVED_ADDRESS] = touch->address;
    slots[TRACE_RESERVED_BYTES] = t_like(slots[TRACE_RESERVED_BYTES], touch->bytes);
    slots[TRACE_RESERVED_FOR_ATOMIC] = t_and(touch->is_atomic, t_not(ends));
    slots[TRACE_WILL_RETRY] = retries;
    slots[TRACE_WILL_FAIL] = t_or(is_vain, spurious);
    slots[TRACE_FAILURES] =
        t_ite(retries, t_offset(slots[TRACE_FAILURES], 1), t_like(slots[TRACE_FAILURES], 0));
    count_if(trace, ends);
}

void atomic_begin(Trace *trace, AtomicStep *step) {
    step->matches = g_array_new(false, false, sizeof(Match));
    step->count_before = trace->path->slots[TRACE_ATOMIC_COUNT];
    step->volatiles_before = trace->path->slots[TRACE_VOLATILE_COUNT];
    FOR_EACH (Touch, touch, step->touches)
        touch->is_atomic = t_bool(trace->terms, false);
    if (step->kind == STEP_PLAIN)
        match_accesses(trace, step);
    else if (step->kind == STEP_BARRIER)
        match_barrier(trace, step);
    else if (step->kind == STEP_RESERVES)
        reserve(trace, step);
    else if (!t_is_false(trace->path->slots[TRACE_RESERVED_FOR_ATOMIC]))
        guess_update(trace, &g_array_index(step->touches, Touch, 0));
}

// What an attempt that will fail reads: any word on which the operation goes on to store.
static Term read_in_vain(Trace *trace, const AtomicStep *step, const Touch *touch, Term held) {
    const Term *slots = trace->path->slots;
    Term fails = t_and(slots[TRACE_WILL_RETRY], touch->is_atomic);
    if (t_is_false(fails))
        return held;
    Term keys[] = {slots[TRACE_ATOMIC_COUNT], slots[TRACE_FAILURES]};
    Term word = t_zext(t_apply(trace->terms, "read in vain", NULL, 64, keys, G_N_ELEMENTS(keys)),
                       t_width(held));
    FOR_EACH (Match, match, step->matches)
        if (match->atomic->expected)
            word = t_ite(is_next(trace, match->atomic),
                         with_field(match->atomic, word, match->atomic->expected), word);
    if (t_is_true(fails))
        g_array_append_val(trace->failed_attempts,
                           ((FailedAttempt){slots[TRACE_ATOMIC_COUNT], word}));
    return t_ite(fails, word, held);
}

// In a concrete run the other thread takes its chance when a load is not the whole of an operation.
static void write_meanwhile(Trace *trace, const Touch *touch) {
    Term *world = &trace->path->slots[TRACE_WORLD];
    FOR_EACH (Atomic, atomic, trace->source->atomics) {
        if (!atomic->address || !t_is_true(t_and(touch->when, is_next(trace, atomic))))
            continue;
        Term overlap = range_overlaps(touch->address, t_like(touch->address, touch->bytes),
                                      atomic->address, t_like(atomic->address, atomic->bytes));
        *world = t_ite(t_and(overlap, t_not(touch->is_atomic)), other_thread_write(atomic, *world),
                       *world);
    }
}

Term atomic_address(const AtomicStep *step, Term address) {
    const Touch *touch = &g_array_index(step->touches, Touch, step->done);
    return touch->guessed ? touch->address : address;
}

Term atomic_load(Trace *trace, AtomicStep *step, Term held) {
    const Touch *touch = &g_array_index(step->touches, Touch, step->done++);
    Term is_stale = ordering_is_broken(trace, step, touch);
    if (!t_is_false(is_stale)) {
        const char *name = trace_noise_name(trace, "read too late", t_width(held));
        held = t_ite(is_stale, t_var(trace->terms, name, t_width(held), HINT_NOISE), held);
        if (t_is_true(is_stale) && !trace->stale_address)
            trace->stale_address = touch->address;
    }
    if (step->kind == STEP_RESERVES) {
        held = read_in_vain(trace, step, touch, held);
        trace->path->slots[TRACE_RESERVED_VALUE] = t_zext(held, 64);
    } else if (trace->source->setting.refuting && step->touches->len == 1) {
        write_meanwhile(trace, touch);
    }
    return held;
}

// The rest of the word is another thread's, and must go back as the reservation found it.
static void keep_neighbours(Trace *trace, const Match *match, Term value) {
    Term found = t_zext(trace->path->slots[TRACE_RESERVED_VALUE], t_width(value));
    if (match->atomic->bytes == match->touch->bytes)
        return;
    Term field = t_slice(t_lshr(value, field_shift(match->atomic, match->touch->bytes)), 0,
                         8 * match->atomic->bytes);
    Lane expected = lane_of(with_field(match->atomic, found, field));
    trace_compare(trace, (Violation){.when = match->when,
                                     .clause = CLAUSE_MEMORY,
                                     .what = "the bytes beside an atomic update",
                                     .address = match->touch->address,
                                     .expected = &expected,
                                     .actual = &value});
}

static Term store_if_reserved(Trace *trace, AtomicStep *step, Touch *touch, Term value) {
    Term *slots = trace->path->slots, any = t_bool(trace->terms, false);
    Term is_reserved =
        t_and(t_eq(slots[TRACE_RESERVED_ADDRESS], touch->address),
              t_eq(slots[TRACE_RESERVED_BYTES], t_like(slots[TRACE_RESERVED_BYTES], touch->bytes)));
    trace_violation(trace, (Violation){.when = t_not(is_reserved),
                                       .clause = CLAUSE_ATOMIC,
                                       .what = "a store-conditional with no reservation",
                                       .address = touch->address});
    step->has_stored = t_not(slots[TRACE_WILL_FAIL]);
    Term completes = t_and(step->has_stored, slots[TRACE_RESERVED_FOR_ATOMIC]);
    FOR_EACH (Atomic, atomic, trace->source->atomics) {
        Match match = {atomic, t_and(completes, reserves_for(trace, touch, atomic)), touch};
        if (t_is_false(match.when))
            continue;
        keep_neighbours(trace, &match, value);
        g_array_append_val(step->matches, match);
        any = t_or(any, match.when);
    }
    // A cmpxchg that fails may put back what it found, but then it has a retry loop of its own.
    Term puts_back = t_and(t_and(step->has_stored, t_not(any)),
                           t_eq(value, t_zext(slots[TRACE_RESERVED_VALUE], t_width(value))));
    if (may_meet_atomic(trace, touch->address)) {
        trace_gap(trace, puts_back, "a store-conditional that only puts back what was there");
        any = t_or(any, puts_back);
    }
    touch->is_atomic = t_or(any, t_not(step->has_stored));
    count_if(trace, t_and(any, completes));
    slots[TRACE_RESERVED_BYTES] = t_like(slots[TRACE_RESERVED_BYTES], 0);
    slots[TRACE_RESERVED_FOR_ATOMIC] = t_bool(trace->terms, false);
    return step->has_stored;
}

Term atomic_store(Trace *trace, AtomicStep *step, Term value) {
    Touch *touch = &g_array_index(step->touches, Touch, step->done++);
    touch->stored = value;
    Term stores = step->kind == STEP_STORES_IF_RESERVED
                      ? store_if_reserved(trace, step, touch, value)
                      : touch->when;
    trace_violation(trace,
                    (Violation){.when = ordering_is_broken(trace, step, touch),
                                .clause = CLAUSE_ATOMIC,
                                .what = "a store that is not one of the IR's atomic operations, "
                                        "while another thread may use the memory",
                                .address = touch->address});
    return stores;
}

static void check_stored(Trace *trace, const Match *match) {
    const Atomic *atomic = match->atomic;
    const Touch *touch = match->touch;
    if (!touch || !touch->stored)
        return;
    Lane expected = atomic_read(atomic, atomic->address, atomic->bytes);
    Term actual =
        t_slice(t_lshr(touch->stored, field_shift(atomic, touch->bytes)), 0, 8 * atomic->bytes);
    trace_compare(trace, (Violation){.when = match->when,
                                     .clause = CLAUSE_MEMORY,
                                     .what = "the value of an atomic store",
                                     .address = atomic->address,
                                     .expected = &expected,
                                     .actual = &actual});
}

void atomic_end(Trace *trace, AtomicStep *step) {
    g_autoptr(GArray) matches = g_steal_pointer(&step->matches);
    FOR_EACH (Match, match, matches) {
        check_stored(trace, match);
        if (match->atomic->volatile_position)
            trace_compare_bits(trace, match->when, CLAUSE_VOLATILE,
                               "the number of volatile accesses before a volatile atomic update",
                               match->atomic->volatile_position, step->volatiles_before);
        Term is_undisturbed = match->when;
        FOR_EACH (Match, later, matches)
            if (later > match && later->touch != match->touch)
                is_undisturbed =
                    t_and(is_undisturbed, t_not(t_and(later->when, interferes(later->atomic))));
        ordering_check_release(trace, match->atomic, is_undisturbed);
    }
}

void atomic_check_made(Trace *trace, Term when) {
    static const char *const MISSING[] = {
        [ATOMIC_FENCE] = "a fence has no barrier",
        [ATOMIC_LOAD] = "an atomic load is not made as one access of its width, in its turn",
        [ATOMIC_STORE] = "an atomic store is not made as one access of its width, in its turn",
        [ATOMIC_UPDATE] = "an atomic update is not made under one reservation, in its turn",
    };
    Term failures = trace->path->slots[TRACE_FAILURES];
    bool has_failed = failures && t_is_false(t_is_zero(failures));
    FOR_EACH (Atomic, atomic, trace->source->atomics)
        trace_violation(
            trace,
            (Violation){.when = t_and(when, is_next(trace, atomic)),
                        .clause = CLAUSE_ATOMIC,
                        .what = has_failed ? "a store-conditional fails, and is not tried again"
                                           : MISSING[atomic->kind],
                        .address = atomic->address});
}

static bool may_be_dropped(const Atomic *atomic) {
    LLVMValueRef instruction = atomic->instruction;
    if (atomic->kind == ATOMIC_FENCE)
        return LLVMIsAFenceInst(LLVMGetPreviousInstruction(instruction));
    return atomic->kind == ATOMIC_LOAD && !LLVMGetFirstUse(instruction) &&
           LLVMGetOrdering(instruction) == LLVMAtomicOrderingMonotonic;
}

// The IR promises that some memory does not change, and the other thread knows nothing of that.
static bool promises_no_writer(const Behaviour *source) {
    LLVMValueRef function = source->setting.function->value;
    bool found = false;
    for (unsigned i = 0; i < LLVMCountParams(function); i++)
        found |= attribute_find(parameter_of(function, i), "noalias") != NULL;
    FOR_EACH (Access, access, source->accesses)
        found |= access->instruction && metadata_find(access->instruction, "invariant.load");
    return found;
}

const char *atomic_doubt(const Trace *trace, const Violation *violation) {
    const Behaviour *source = trace->source;
    bool has_company = t_is_true(other_thread_exists(trace->terms));
    FOR_EACH (Atomic, atomic, source->atomics) {
        if (violation->clause == CLAUSE_ATOMIC && may_be_dropped(atomic))
            return "the atomic operations differ, but a backend may drop one of them";
        if (!has_company)
            continue;
        if (atomic->kind == ATOMIC_FENCE && trace->has_spare_barrier)
            return "the code has more barriers than the IR has fences, and they cannot be paired";
        if ((atomic->kind == ATOMIC_LOAD || atomic->kind == ATOMIC_STORE) &&
            !t_is_false(has_double(source, atomic)))
            return "a plain access cannot be told from an atomic one of the same memory";
        if (atomic->kept && promises_no_writer(source))
            return "noalias or an invariant load may forbid what the other thread does";
    }
    return NULL;
}
