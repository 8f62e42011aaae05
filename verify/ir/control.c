// Branches, and the values that paths carry between blocks.
#include "verify/ir/run.h"

void slots_write(Path *path, unsigned slot, Value value) {
    for (unsigned i = 0; i < value.shape->count; i++, slot += PLANE_COUNT) {
        path->slots[slot + PLANE_BITS] = value.lanes[i].bits;
        path->slots[slot + PLANE_POISON] = value.lanes[i].poison;
        path->slots[slot + PLANE_ORIGIN] = value.lanes[i].origin;
    }
}

Value slots_read(Run *run, unsigned slot, const Shape *shape) {
    Value value = value_new(run->terms, shape);
    const Term *slots = run->path->slots + slot;
    for (unsigned i = 0; i < shape->count; i++, slots += PLANE_COUNT)
        value.lanes[i] = (Lane){slots[PLANE_BITS], slots[PLANE_POISON], slots[PLANE_ORIGIN]};
    return value;
}

static Value incoming(Run *run, const Node *phi, LLVMBasicBlockRef from) {
    unsigned index = 0;
    while (LLVMGetIncomingBlock(phi->value, index) != from)
        index++;
    return apply_float_flags(run, phi, value_of(run, LLVMGetIncomingValue(phi->value, index)));
}

void follow_edge(Run *run, const Node *node, unsigned successor, Term condition) {
    Path *taken = path_split(&run->path, condition);
    if (!taken)
        return;
    Path *rest = run->path;
    run->path = taken;
    unsigned block = GPOINTER_TO_UINT(g_hash_table_lookup(
        run->function->block_numbers, LLVMGetSuccessor(node->value, successor)));
    const Node *first = run->function->blocks->pdata[block], *phi = NULL;
    // The phis of a block take their values at once: read them all, then write.
    for (phi = first; LLVMIsAPHINode(phi->value) && !phi->problem; phi = phi->next)
        run->by_block[phi->number] =
            incoming(run, phi, LLVMGetInstructionParent(node->value)).lanes;
    for (phi = first; LLVMIsAPHINode(phi->value) && !phi->problem; phi = phi->next)
        slots_write(taken, phi->slot, (Value){phi->shape, run->by_block[phi->number]});
    walk_send(&run->walk, block, taken);
    run->path = rest;
}

Value run_branch(Run *run, const Node *node) {
    bool is_conditional = LLVMIsConditional(node->value);
    if (is_conditional) {
        Lane condition = value_of(run, LLVMGetCondition(node->value)).lanes[0];
        undefined_if_indefinite(run, condition, "a branch on poison or undef");
        if (run->is_undefined)
            return no_value(node);
        follow_edge(run, node, 0, condition.bits);
    }
    follow_edge(run, node, is_conditional, t_bool(run->terms, true));
    return no_value(node);
}

Term takes_label(Terms *terms, unsigned epoch, unsigned label) {
    enum { LABEL_LANE = 2 * MAX_LANES, LABEL_BITS = 16 };
    const char *name = input_result_name(terms_arena(terms), epoch, LABEL_LANE, LABEL_BITS);
    Term taken = t_var(terms, name, LABEL_BITS, HINT_INTEGER);
    return t_eq(taken, t_like(taken, label));
}

void follow_labels(Run *run, const Node *node) {
    unsigned epoch = run->path->calls - 1;
    for (unsigned i = 1; i < LLVMGetNumSuccessors(node->value); i++)
        follow_edge(run, node, i, takes_label(run->terms, epoch, i));
    follow_edge(run, node, 0, t_bool(run->terms, true));
}

Value run_switch(Run *run, const Node *node) {
    Lane subject = scalar_operand(run, node, 0);
    undefined_if_indefinite(run, subject, "a switch on poison or undef");
    if (run->is_undefined)
        return no_value(node);
    for (unsigned i = 1; i < LLVMGetNumSuccessors(node->value); i++) {
        Bits label = constant_bits(LLVMGetSwitchCaseValue(node->value, i));
        follow_edge(run, node, i, t_eq(subject.bits, t_like(subject.bits, label)));
    }
    follow_edge(run, node, 0, t_bool(run->terms, true));
    return no_value(node);
}

Value run_return(Run *run, const Node *node) {
    const Function *function = run->function;
    if (attribute_find(whole_of(function->value), "noreturn"))
        return run_unreachable(run, node);
    if (function->result->count)
        slots_write(run->path, function->result_slot,
                    apply_attributes(run, result_of(function->value), operand(run, node, 0)));
    // Nothing else is live, so nothing else need be merged.
    unsigned live = function->result_slot + PLANE_COUNT * function->result->count;
    memset(run->path->slots + live, 0, (function->slot_count - live) * sizeof(Term));
    walk_send(&run->walk, function->blocks->len, g_steal_pointer(&run->path));
    return no_value(node);
}

Value run_unreachable(Run *run, const Node *node) {
    Term stops = t_bool(run->terms, false);
    if (run->program->dialect->checks_every_access)
        stops = volatile_stop(run);
    undefined_if(run, t_not(stops), "reaching unreachable code");
    run->is_undefined = true;
    return no_value(node);
}

Value run_trap(Run *run, const Node *node) {
    Trap trap = {path_condition(run->path), run->path->slots[SLOT_VOLATILE_COUNT],
                 run->path->calls};
    g_array_append_val(run->behaviour->traps, trap);
    g_clear_pointer(&run->path, path_free);
    return no_value(node);
}

Value run_assume(Run *run, const Node *node) {
    Lane condition = scalar_operand(run, node, 0);
    undefined_if(run, t_or(condition.poison, t_not(condition.bits)), "a false llvm.assume");
    if (LLVMGetNumOperandBundles(node->value))
        run->behaviour->inexact = "the operand bundles of llvm.assume have no model";
    return no_value(node);
}
