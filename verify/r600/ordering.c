// The order in which other work-items see this one's accesses. The sources say only that
// instructions run in order and that the LDS has no cache. So an atomic update of the LDS orders
// whatever stays on its side of it, but for earlier writes to global memory and later reads of it.
// Any other order that the IR asks for is left in doubt.
#include "verify/r600/kernel.h"

static const char UNORDERED[] =
    "no source says that other work-items see these accesses in the order that the IR asks for";
static const char MOVED[] = "an access may have been moved across an atomic operation";

static unsigned space_number(const Access *access) {
    return LLVMGetPointerAddressSpace(LLVMTypeOf(access->pointer));
}

static bool is_seen(const Access *access) {
    return access->pointer && !access->is_permit &&
           (space_number(access) == SPACE_GLOBAL || space_number(access) == SPACE_LOCAL);
}

static LLVMAtomicOrdering ordering_of(const Access *access) {
    LLVMValueRef instruction = access->instruction;
    if (!is_seen(access) || LLVMIsACallInst(instruction))
        return LLVMAtomicOrderingNotAtomic;
    if (!LLVMIsAAtomicCmpXchgInst(instruction))
        return LLVMGetOrdering(instruction);
    LLVMAtomicOrdering success = LLVMGetCmpXchgSuccessOrdering(instruction),
                       failure = LLVMGetCmpXchgFailureOrdering(instruction);
    return success == LLVMAtomicOrderingRelease && failure == LLVMAtomicOrderingAcquire
               ? LLVMAtomicOrderingAcquireRelease
               : MAX(success, failure);
}

static bool has_fence(LLVMValueRef function) {
    for (LLVMValueRef at = NULL; (at = instruction_after(function, at));)
        if (LLVMIsAFenceInst(at) && !LLVMIsAtomicSingleThread(at))
            return true;
    return false;
}

static bool is_lds_update(const Access *access) {
    return is_seen(access) && space_number(access) == SPACE_LOCAL && access_is_update(access);
}

// An update's read and its write are one operation.
static bool is_same_operation(const Access *a, const Access *b) {
    for (const Access *at = MIN(a, b); at < MAX(a, b); at++)
        if (at->instruction != a->instruction || (at->writes && !at[1].writes))
            return false;
    return a->instruction == b->instruction && (a == b || access_is_update(a));
}

// Gives whether `atomic` orders any access in the way that the sources do vouch for. A fence may
// make any atomic access release and acquire.
static bool check_atomic(Trace *trace, const Access *atomic, bool is_fenced) {
    LLVMAtomicOrdering ordering = ordering_of(atomic);
    bool orders = ordering > LLVMAtomicOrderingMonotonic &&
                  !LLVMIsAtomicSingleThread(atomic->instruction),
         is_needed = false;
    FOR_EACH (Access, other, trace->source->accesses) {
        if (!is_seen(other) || is_same_operation(atomic, other))
            continue;
        bool is_before = other < atomic;
        Term both = t_and(atomic->when, other->when);
        unsigned epoch = MAX(atomic->epoch, other->epoch);
        // Two loads of one place keep their order, and no value that one work-item sees shows it.
        if (is_before && LLVMIsALoadInst(atomic->instruction) &&
            LLVMIsALoadInst(other->instruction) && ordering_of(other) > LLVMAtomicOrderingUnordered)
            add_doubt(trace,
                      t_and(both, range_overlaps(atomic->address, atomic->length, other->address,
                                                 other->length)),
                      epoch, UNORDERED);
        if (!is_fenced && (!orders || ordering == (is_before ? LLVMAtomicOrderingAcquire
                                                             : LLVMAtomicOrderingRelease)))
            continue;
        bool is_cached = space_number(other) == SPACE_GLOBAL && other->writes == is_before;
        if (is_lds_update(atomic) && !is_cached)
            is_needed = true;
        else
            add_doubt(trace, both, epoch, UNORDERED);
    }
    return is_needed;
}

static Term meets(const SharedAccess *made, const SharedAccess *meant, Term address, Term length) {
    if (made->epoch != meant->epoch || made->is_local != meant->is_local ||
        made->writes != meant->writes)
        return t_like(made->when, 0);
    return range_overlaps(made->address, t_like(address, made->bytes), address, length);
}

// Where no access of `others` to these bytes has as many updates before it as `own` has.
static Term is_alone(const SharedAccess *own, unsigned offset, unsigned bytes,
                     const GArray *others) {
    Term alone = own->when, address = t_offset(own->address, offset);
    FOR_EACH (SharedAccess, other, others)
        alone = t_and(alone, t_not(t_and(t_and(other->when, t_eq(other->updates, own->updates)),
                                         meets(other, own, address, t_like(address, bytes)))));
    return alone;
}

// Each side makes each access of the other, between the same two updates of the LDS.
static void check_places(Trace *trace, const GArray *made) {
    enum { MAX_BYTES = 256 };
    g_autoptr(GArray) meant = g_array_new(false, false, sizeof(SharedAccess));
    Term updates = t_const(trace->terms, UPDATE_COUNT_BITS, 0);
    FOR_EACH (Access, access, trace->source->accesses) {
        if (!is_seen(access))
            continue;
        if (!t_is_const(access->length) || t_value(access->length) > MAX_BYTES) {
            add_doubt(trace, access->when, access->epoch, MOVED);
            continue;
        }
        SharedAccess own = {access->when,
                            access->address,
                            updates,
                            t_value(access->length),
                            access->epoch,
                            access->writes,
                            space_number(access) == SPACE_LOCAL};
        g_array_append_val(meant, own);
        for (unsigned at = 0; at < own.bytes; at += MIN(access->alignment, DWORD))
            add_doubt(trace, is_alone(&own, at, 1, made), own.epoch, MOVED);
        if (access->writes && is_lds_update(access))
            updates = t_add(updates, t_zext(access->when, UPDATE_COUNT_BITS));
    }
    FOR_EACH (SharedAccess, access, made)
        add_doubt(trace, is_alone(access, 0, access->bytes, meant), access->epoch, MOVED);
}

void check_ordering(Trace *trace, const GArray *made) {
    bool is_fenced = has_fence(trace->source->setting.function->value), is_needed = false;
    FOR_EACH (Access, access, trace->source->accesses)
        if (ordering_of(access) > LLVMAtomicOrderingUnordered)
            is_needed |= check_atomic(trace, access, is_fenced);
    if (is_needed)
        check_places(trace, made);
}
