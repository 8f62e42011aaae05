// Allocas whose size or place is known only at run time, and the intrinsics that free them.
#include "verify/ir/run.h"

static Term fits_frame(const Run *run, const Object *local, Term start, Term size) {
    const Layout *layout = run->setting->layout;
    Term floor = layout_frame_floor(layout, run->terms);
    return t_and(is_aligned(start, local->alignment),
                 range_inside(t_unmoved(start, layout->stack), size, floor,
                              t_offset(t_neg(floor), layout->stack_pointer)));
}

// Ends the part of the path where `when` holds, so that nothing later can excuse it.
static void stop_where(Run *run, Term when, const char *what) {
    if (!run->path)
        return;
    note_condition(run, run->behaviour->gaps, when, what);
    run->path = path_narrow(run->path, t_not(when));
}

static Term requested_bytes(Run *run, const Node *node, const Object *local) {
    Lane count = scalar_operand(run, node, 0);
    uint64_t each = LLVMABISizeOfType(run->program->layout, LLVMGetAllocatedType(node->value));
    Term wide = t_zext(count.bits, MAX(t_width(count.bits), POINTER_WIDTH));
    undefined_if_indefinite(run, count, "an alloca whose size is poison or undef");
    // Each gets an equal share of what the stack has beyond the room for all of them.
    Term growth = t_growth(run->terms, run->setting->layout->stack);
    Term room = t_offset(
        t_lshr(growth, t_like(growth, bits_length(run->function->dynamic_count - 1))), local->size);
    Term bytes = t_mul(t_zext(count.bits, POINTER_WIDTH), t_const(run->terms, POINTER_WIDTH, each));
    undefined_if(run,
                 t_or(t_ult(t_like(wide, UINT32_MAX / MAX(each, 1)), wide), t_ult(room, bytes)),
                 "a stack overflow");
    assume(run, "the stack has room for the dynamic allocas, which take no more than 1 GiB");
    return bytes;
}

// A proof then keeps the loop bound that it had reached, and a test ends as one that is too long.
static void run_out_of_objects(Run *run) {
    note_condition(run, run->behaviour->cuts, t_bool(run->terms, true), NULL);
    run->behaviour->gave_up |= !run->setting->refuting;
    g_clear_pointer(&run->path, path_free);
}

const Object *allocate_dynamic(Run *run, const Node *node, const Object *local) {
    while (local->another && !t_is_false(run->behaviour->spans[local->index].exists))
        local = local->another;
    Term size = requested_bytes(run, node, local);
    if (run->is_undefined)
        return local;
    Span *span = &run->behaviour->spans[local->index];
    if (local->is_repeated && !t_is_false(span->exists))
        run_out_of_objects(run);
    if (span->is_placed)
        stop_where(run, t_not(fits_frame(run, local, span->start, size)),
                   "a dynamic alloca whose place in the frame could not be followed");
    if (!run->path)
        return local;
    Term here = path_condition(run->path);
    span->size = t_is_false(span->exists) ? size : t_ite(here, size, span->size);
    span->exists = t_or(span->exists, here);
    Term *own = run->path->slots + local_slot(local);
    own[LOCAL_DEAD] = t_bool(run->terms, false);
    own[LOCAL_ESCAPED] = t_bool(run->terms, !local->has_lifetime);
    return local;
}

// A saved stack is a mask of the dynamic allocas that exist.
Value run_stack_save(Run *run, const Node *node) {
    Term mask = t_const(run->terms, POINTER_WIDTH, 0);
    for (guint i = 0, bit = 1; i < run->function->locals->len; i++) {
        const Object *local = run->function->locals->pdata[i];
        if (!local->is_dynamic)
            continue;
        mask = t_ite(run->behaviour->spans[i].exists, t_or(mask, t_like(mask, bit)), mask);
        bit <<= 1;
    }
    return scalar_value(run, node, lane_of(mask));
}

Value run_stack_restore(Run *run, const Node *node) {
    Lane mask = scalar_operand(run, node, 0);
    undefined_if_indefinite(run, mask, "restoring a stack that was not saved");
    for (guint i = 0, bit = 0; i < run->function->locals->len; i++) {
        const Object *local = run->function->locals->pdata[i];
        if (!local->is_dynamic)
            continue;
        Term *own = run->path->slots + local_slot(local), stays = t_slice(mask.bits, bit++, 1);
        own[LOCAL_DEAD] = t_or(own[LOCAL_DEAD], t_not(stays));
        own[LOCAL_ESCAPED] = t_and(own[LOCAL_ESCAPED], stays);
        own[LOCAL_PUBLISHED] = t_and(own[LOCAL_PUBLISHED], stays);
    }
    return no_value(node);
}

static bool calls(LLVMValueRef value, const char *prefix) {
    return LLVMIsACallInst(value) &&
           g_str_has_prefix(value_name(LLVMGetCalledValue(value)), prefix);
}

// Whether `value` goes nowhere but to llvm.stackrestore, at once or by way of one variable.
static bool is_only_restored(LLVMValueRef value, bool may_store) {
    bool is_only = true;
    for (LLVMUseRef use = LLVMGetFirstUse(value); use && is_only; use = LLVMGetNextUse(use)) {
        LLVMValueRef user = LLVMGetUser(use);
        if (LLVMIsAAllocaInst(value))
            is_only = LLVMIsALoadInst(user) ? is_only_restored(user, false)
                                            : LLVMIsAStoreInst(user) &&
                                                  calls(LLVMGetOperand(user, 0), "llvm.stacksave");
        else if (LLVMIsAStoreInst(user))
            is_only = may_store && LLVMIsAAllocaInst(LLVMGetOperand(user, 1)) &&
                      is_only_restored(LLVMGetOperand(user, 1), false);
        else
            is_only = calls(user, "llvm.stackrestore");
    }
    return is_only;
}

const char *saved_stack_problem(const Node *node) {
    bool is_plain = true;
    if (node->handler == run_stack_save)
        is_plain = is_only_restored(node->value, true);
    if (node->handler == run_stack_restore) {
        LLVMValueRef saved = LLVMGetOperand(node->value, 0);
        is_plain = calls(saved, "llvm.stacksave") ||
                   (LLVMIsALoadInst(saved) && LLVMIsAAllocaInst(LLVMGetOperand(saved, 0)) &&
                    is_only_restored(LLVMGetOperand(saved, 0), false));
    }
    return is_plain ? NULL : "a saved stack pointer that is used as a value";
}
