// Atomic operations, as one thread sees them.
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

Value run_fence(Run *run, const Node *node) {
    assume(run, "one thread: the ordering of atomics and fences is not checked");
    return no_value(node);
}

// Reads the old value. A narrow one is updated through the word that holds it.
static Value read_for_update(Run *run, const Node *node, const Shape *shape) {
    enum { WORD_BYTES = POINTER_WIDTH / 8 };
    run_fence(run, node);
    const Space *space = space_of(run, LLVMGetOperand(node->value, 0));
    Term address = pointer_locate(scalar_operand(run, node, 0), space).bits;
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
    const Operation *operation = operation_find(UPDATES[update]);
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
    memory_write(run, node->value, 0, updated, LLVMGetAlignment(node->value));
    return old;
}

Value run_compare_exchange(Run *run, const Node *node) {
    Value expected = operand(run, node, 1), result = value_new(run->terms, node->shape);
    Lane old = read_for_update(run, node, expected.shape).lanes[0];
    Lane matches = lane_of(t_eq(old.bits, expected.lanes[0].bits));
    matches.poison = t_or(old.poison, expected.lanes[0].poison);
    Lane updated = lane_ite(matches.bits, scalar_operand(run, node, 2), old);
    updated.poison = t_or(updated.poison, matches.poison);
    memory_write(run, node->value, 0, (Value){expected.shape, &updated},
                 LLVMGetAlignment(node->value));
    result.lanes[0] = old;
    result.lanes[1] = matches;
    return result;
}
