// Atomic operations. threads.c has what another thread does meanwhile.
#include "verify/ir/run.h"

// How each update combines the old value with the operand. An exchange takes the operand.
static const char *const UPDATES[] = {
    [LLVMAtomicRMWBinOpXchg] = "",
    [LLVMAtomicRMWBinOpAdd] = "add",
    [LLVMAtomicRMWBinOpSub] = "sub",
    [LLVMAtomicRMWBinOpAnd] = "and",
    [LLVMAtomicRMWBinOpNand] = "and",
    [LLVMAtomicRMWBinOpOr] = "or",
    [LLVMAtomicRMWBinOpXor] = "xor",
    [LLVMAtomicRMWBinOpMax] = "smax",
    [LLVMAtomicRMWBinOpMin] = "smin",
    [LLVMAtomicRMWBinOpUMax] = "umax",
    [LLVMAtomicRMWBinOpUMin] = "umin",
    [LLVMAtomicRMWBinOpFAdd] = "fadd",
    [LLVMAtomicRMWBinOpFSub] = "fsub",
    [LLVMAtomicRMWBinOpFMax] = "maxnum",
    [LLVMAtomicRMWBinOpFMin] = "minnum",
    [LLVMAtomicRMWBinOpUSubSat] = "usub.sat",
    [LLVMAtomicRMWBinOpFMaximum] = "maximum",
    [LLVMAtomicRMWBinOpFMinimum] = "minimum",
    [LLVMAtomicRMWBinOpUIncWrap] = "",
    [LLVMAtomicRMWBinOpUDecWrap] = "",
    [LLVMAtomicRMWBinOpUSubCond] = "",
};

static Term count_up(Term old, Term limit) {
    return t_ite(t_ult(old, limit), t_add(old, t_like(old, 1)), t_like(old, 0));
}

static Term count_down(Term old, Term limit) {
    Term wraps = t_or(t_eq(old, t_like(old, 0)), t_ult(limit, old));
    return t_ite(wraps, limit, t_sub(old, t_like(old, 1)));
}

static Term subtract_if_enough(Term old, Term amount) {
    return t_ite(t_ult(old, amount), old, t_sub(old, amount));
}

// The updates that no instruction or intrinsic shares.
static Term (*const COUNTERS[G_N_ELEMENTS(UPDATES)])(Term, Term) = {
    [LLVMAtomicRMWBinOpUIncWrap] = count_up,
    [LLVMAtomicRMWBinOpUDecWrap] = count_down,
    [LLVMAtomicRMWBinOpUSubCond] = subtract_if_enough,
};

const char *atomic_update_problem(LLVMValueRef instruction) {
    LLVMAtomicRMWBinOp update = LLVMGetAtomicRMWBinOp(instruction);
    return update < G_N_ELEMENTS(UPDATES) && UPDATES[update] ? NULL : "this kind of atomicrmw";
}

const Operation *atomic_update_operation(LLVMValueRef instruction) {
    return atomic_update_problem(instruction)
               ? NULL
               : operation_find(UPDATES[LLVMGetAtomicRMWBinOp(instruction)]);
}

static bool acquires(LLVMAtomicOrdering ordering) {
    return ordering > LLVMAtomicOrderingMonotonic && ordering != LLVMAtomicOrderingRelease;
}

static bool releases(LLVMAtomicOrdering ordering) {
    return ordering > LLVMAtomicOrderingMonotonic && ordering != LLVMAtomicOrderingAcquire;
}

static Term find_shared(Run *run, LLVMValueRef used, Atomic *atomic) {
    const Space *space = space_of(run, used);
    Lane pointer = pointer_locate(run, value_of(run, used).lanes[0], space);
    Term is_shared = t_bool(run->terms, false);
    g_autoptr(GArray) pointees = pointer_resolve(
        run, pointer, space, is_shared, t_like(pointer.bits, atomic->bytes), 1, (Usage){0});
    FOR_EACH (Pointee, pointee, pointees)
        if (!pointee->object || !pointee->object->is_constant)
            is_shared =
                t_or(is_shared, t_and(pointee->when, atomic_is_shared(atomic, pointee->object)));
    atomic->address = pointer.bits;
    return is_shared;
}

// Until it is closed, its `when` is whether another thread can reach the memory.
static Atomic open_atomic(Run *run, const Node *node, AtomicKind kind, const Shape *shape) {
    LLVMValueRef instruction = node->value;
    LLVMAtomicOrdering ordering = LLVMIsAAtomicCmpXchgInst(instruction)
                                      ? LLVMGetCmpXchgSuccessOrdering(instruction)
                                      : LLVMGetOrdering(instruction);
    // A signal handler sees this thread's accesses in order without a barrier.
    bool is_alone = LLVMIsAtomicSingleThread(instruction) &&
                    !(run->function->reading & READ_BARRIERS_FOR_SIGNALS);
    Atomic atomic = {.kind = kind,
                     .instruction = instruction,
                     .when = t_bool(run->terms, kind != ATOMIC_FENCE || !is_alone),
                     .position = run->path->slots[SLOT_ATOMIC_COUNT],
                     .epoch = run->path->calls,
                     .bytes = shape ? shape->bytes : 0,
                     .stores = t_bool(run->terms, kind == ATOMIC_STORE || kind == ATOMIC_UPDATE),
                     .acquires = t_bool(run->terms, kind != ATOMIC_STORE && acquires(ordering)),
                     .releases = t_bool(run->terms, kind != ATOMIC_LOAD && releases(ordering)),
                     .first_access = run->behaviour->accesses->len,
                     .state = run->path->slots};
    Term no = t_bool(run->terms, false);
    if (!run->program->dialect->checks_every_access) {
        atomic.when = no;
        return atomic;
    }
    run->behaviour->has_atomics = true;
    if (shape)
        atomic.when = find_shared(run, LLVMGetOperand(instruction, kind == ATOMIC_STORE), &atomic);
    if (shape &&
        (atomic.bytes > sizeof(uint64_t) || LLVMGetAlignment(instruction) < atomic.bytes)) {
        note_condition(run, run->behaviour->gaps, t_not(no),
                       "an atomic access that is misaligned, or of more than 64 bits");
        atomic.when = no;
    }
    if (ordering == LLVMAtomicOrderingUnordered)
        atomic.when = no;
    if (kind == ATOMIC_UPDATE && LLVMGetVolatile(instruction))
        atomic.volatile_position = run->path->slots[SLOT_VOLATILE_COUNT];
    if (!t_is_false(atomic.when))
        threads_before(run, &atomic);
    return atomic;
}

static void close_atomic(Run *run, Atomic *atomic) {
    Term is_shared = atomic->when, *slots = run->path->slots;
    if (t_is_false(is_shared))
        return;
    // A fence takes a number among the accesses, so that they give the order of all operations.
    Access none = {.when = t_like(is_shared, 0),
                   .address = t_const(run->terms, POINTER_WIDTH, 0),
                   .length = t_const(run->terms, POINTER_WIDTH, 1),
                   .epoch = atomic->epoch,
                   .alignment = 1,
                   .is_permit = true};
    if (atomic->first_access == run->behaviour->accesses->len)
        g_array_append_val(run->behaviour->accesses, none);
    atomic->end_access = run->behaviour->accesses->len;
    if (atomic->kind != ATOMIC_UPDATE)
        threads_acquire(run, atomic);
    atomic->state = arena_copy(run->arena, slots, run->function->result_slot * sizeof(Term));
    threads_check_frame(run, atomic);
    atomic->when = t_and(path_condition(run->path), is_shared);
    g_array_append_val(run->behaviour->atomics, *atomic);
    slots[SLOT_ATOMIC_COUNT] = t_ite(is_shared, t_offset(atomic->position, 1), atomic->position);
}

Value run_fence(Run *run, const Node *node) {
    Atomic atomic = open_atomic(run, node, ATOMIC_FENCE, NULL);
    close_atomic(run, &atomic);
    return no_value(node);
}

// A barrier that orders nothing beyond what the access beside it does.
static void expect_barrier(Run *run, const Node *node) {
    if (!(run->function->reading & READ_BARRIERS_AT_ACCESSES) ||
        LLVMGetOrdering(node->value) <= LLVMAtomicOrderingMonotonic)
        return;
    Atomic barrier = open_atomic(run, node, ATOMIC_FENCE, NULL);
    barrier.acquires = barrier.releases = t_bool(run->terms, false);
    close_atomic(run, &barrier);
}

Value run_atomic_load(Run *run, const Node *node) {
    Atomic atomic = open_atomic(run, node, ATOMIC_LOAD, node->shape);
    Value value = run_load(run, node);
    close_atomic(run, &atomic);
    expect_barrier(run, node);
    return value;
}

Value run_atomic_store(Run *run, const Node *node) {
    expect_barrier(run, node);
    Atomic atomic = open_atomic(run, node, ATOMIC_STORE, operand(run, node, 0).shape);
    Value value = run_store(run, node);
    close_atomic(run, &atomic);
    return value;
}

// Reads the old value. A narrow one is updated through the word that holds it.
static Value read_for_update(Run *run, const Node *node, const Shape *shape) {
    enum { WORD_BYTES = POINTER_WIDTH / 8 };
    const Space *space = space_of(run, LLVMGetOperand(node->value, 0));
    Term address = pointer_locate(run, scalar_operand(run, node, 0), space).bits;
    Access word = {.when = path_condition(run->path),
                   .address = t_and(address, t_like(address, -WORD_BYTES)),
                   .length = t_like(address, WORD_BYTES),
                   .epoch = run->path->calls,
                   .alignment = WORD_BYTES,
                   .writes = true,
                   .is_permit = true};
    if (shape->bytes < WORD_BYTES)
        g_array_append_val(run->behaviour->accesses, word);
    return memory_read(run, node->value, 0, shape, LLVMGetAlignment(node->value));
}

Value run_atomic_update(Run *run, const Node *node) {
    LLVMAtomicRMWBinOp update = LLVMGetAtomicRMWBinOp(node->value);
    const Operation *operation = node->operation;
    Atomic atomic = open_atomic(run, node, ATOMIC_UPDATE, node->shape);
    Value old = read_for_update(run, node, node->shape), given = operand(run, node, 1);
    Value updated = value_new(run->terms, node->shape);
    for (unsigned i = 0; i < node->shape->count; i++) {
        Lane *lane = &updated.lanes[i];
        *lane = operation ? apply_operation(run, operation, 0, old.lanes[i], given.lanes[i])
                          : given.lanes[i];
        if (update == LLVMAtomicRMWBinOpNand)
            lane->bits = t_not(lane->bits);
        if (COUNTERS[update]) {
            Term poison = t_or(old.lanes[i].poison, lane->poison);
            *lane = lane_of(COUNTERS[update](old.lanes[i].bits, lane->bits));
            lane->poison = poison;
        }
    }
    threads_acquire(run, &atomic);
    memory_write(run, node->value, 0, updated, LLVMGetAlignment(node->value));
    close_atomic(run, &atomic);
    return old;
}

// Gives where the exchange is made, if the values are equal where `are_equal` holds.
static Term decide_exchange(Run *run, Atomic *atomic, Lane are_equal) {
    LLVMValueRef instruction = atomic->instruction;
    Term succeeds = are_equal.bits;
    if (LLVMGetWeak(instruction) && !(run->function->reading & READ_WEAK_AS_STRONG)) {
        run->behaviour->has_private_weak |= !t_is_true(atomic->when);
        atomic->is_spurious =
            t_and(t_and(atomic->when, succeeds), other_thread(OTHER_FAILS, atomic->position));
        succeeds = t_and(succeeds, t_not(atomic->is_spurious));
    }
    if (!t_is_false(atomic->when) && run->setting->refuting &&
        (!t_is_false(are_equal.poison) || t_has_choice(are_equal.bits)))
        run->behaviour->inexact = "a cmpxchg compares a value that the IR leaves open";
    atomic->stores = succeeds;
    atomic->releases = t_and(atomic->releases, succeeds);
    atomic->acquires =
        t_ite(succeeds, atomic->acquires,
              t_like(succeeds, acquires(LLVMGetCmpXchgFailureOrdering(instruction))));
    return succeeds;
}

Value run_compare_exchange(Run *run, const Node *node) {
    Value expected = operand(run, node, 1), result = value_new(run->terms, node->shape);
    Atomic atomic = open_atomic(run, node, ATOMIC_UPDATE, expected.shape);
    atomic.expected = expected.lanes[0].bits;
    Lane old = read_for_update(run, node, expected.shape).lanes[0];
    Lane matches = lane_of(t_eq(old.bits, expected.lanes[0].bits));
    matches.poison = t_or(old.poison, expected.lanes[0].poison);
    matches.bits = decide_exchange(run, &atomic, matches);
    Lane updated = lane_ite(matches.bits, scalar_operand(run, node, 2), old);
    updated.poison = t_or(updated.poison, matches.poison);
    threads_acquire(run, &atomic);
    memory_write(run, node->value, 0, (Value){expected.shape, &updated},
                 LLVMGetAlignment(node->value));
    close_atomic(run, &atomic);
    result.lanes[0] = old;
    result.lanes[1] = matches;
    return result;
}
