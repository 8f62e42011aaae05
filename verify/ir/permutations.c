// Intrinsics that only move the lanes of vectors.
#include "verify/ir/run.h"

static unsigned constant_operand(const Node *node, unsigned index) {
    return constant_bits(LLVMGetOperand(node->value, index));
}

Value run_vector_reverse(Run *run, const Node *node) {
    Value in = operand(run, node, 0), result = value_new(run->terms, node->shape);
    for (unsigned i = 0; i < node->shape->count; i++)
        result.lanes[i] = in.lanes[node->shape->count - 1 - i];
    return result;
}

// The verifier has checked that the part lies within the whole, but only by the index's low dword.
static bool is_far(const Node *node, unsigned index) {
    return constant_bits(LLVMGetOperand(node->value, index)) > INT32_MAX;
}

static Value all_poison(Run *run, const Node *node) {
    Value result = value_new(run->terms, node->shape);
    for (unsigned i = 0; i < node->shape->count; i++)
        result.lanes[i] = poison_lane(run, node->shape->widths[i]);
    return result;
}

Value run_vector_extract(Run *run, const Node *node) {
    if (is_far(node, 1))
        return all_poison(run, node);
    return (Value){node->shape, operand(run, node, 0).lanes + constant_operand(node, 1)};
}

Value run_vector_insert(Run *run, const Node *node) {
    if (is_far(node, 2))
        return all_poison(run, node);
    Value whole = operand(run, node, 0), part = operand(run, node, 1);
    Lane *lanes = arena_copy(run->arena, whole.lanes, node->shape->count * sizeof(Lane));
    memcpy(lanes + constant_operand(node, 2), part.lanes, part.shape->count * sizeof(Lane));
    return (Value){node->shape, lanes};
}

Value run_vector_interleave(Run *run, const Node *node) {
    Value in[] = {operand(run, node, 0), operand(run, node, 1)};
    Value result = value_new(run->terms, node->shape);
    for (unsigned i = 0; i < node->shape->count; i++)
        result.lanes[i] = in[i % 2].lanes[i / 2];
    return result;
}

Value run_vector_deinterleave(Run *run, const Node *node) {
    Value in = operand(run, node, 0), result = value_new(run->terms, node->shape);
    unsigned half = node->shape->count / 2;
    for (unsigned i = 0; i < node->shape->count; i++)
        result.lanes[i % 2 * half + i / 2] = in.lanes[i];
    return result;
}
