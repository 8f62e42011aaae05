// getelementptr.
#include "verify/ir/run.h"

static unsigned wrap_flags(LLVMGEPNoWrapFlags promises) {
    return (promises & LLVMGEPFlagNUSW ? FLAG_NSW : 0) | (promises & LLVMGEPFlagNUW ? FLAG_NUW : 0);
}

// One step of address arithmetic, with the poison that `flags` make of wrapping.
static Term step(Run *run, const char *operation, unsigned flags, Term a, Term b, Term *poison) {
    Arith arith = {
        .chooser = &run->behaviour->chooser, .in = {a, b}, .width = POINTER_WIDTH, .flags = flags};
    Term result = arith_apply(&arith, operation_find(operation));
    *poison = t_or(*poison, arith.poison);
    return result;
}

// Adds one index's offset, and keeps the sum of the offsets in `total`.
static Lane advance(Run *run, Lane pointer, Term offset, Term *total, LLVMGEPNoWrapFlags promises) {
    unsigned flags = wrap_flags(promises);
    Term before = pointer.bits;
    *total = step(run, "add", flags, *total, offset, &pointer.poison);
    const Object *object = t_is_const(pointer.origin)
                               ? program_object_of(run->program, t_value(pointer.origin))
                               : NULL;
    bool stays_inside =
        object && (promises & LLVMGEPFlagInBounds) && !LLVMIsAFunction(object->value);
    // Inside an object it wraps wherever the object lies or nowhere, and link addresses fold.
    Term from = t_unmoved(before, stays_inside ? t_region(before) : NULL);
    Term to = step(run, "add", flags & FLAG_NUW, from, offset, &pointer.poison);
    if (promises & LLVMGEPFlagNUSW)
        pointer.poison = t_or(pointer.poison, t_xor(t_sign(offset), t_ult(to, from)));
    pointer.bits = t_add(before, offset);
    if (stays_inside) {
        Term none = t_like(before, 0);
        Term inside = t_and(inside_object(run, object, t_offset(before, object->base), none),
                            inside_object(run, object, t_offset(pointer.bits, object->base), none));
        pointer.poison = t_or(pointer.poison, t_and(t_not(t_is_zero(offset)), t_not(inside)));
    }
    return pointer;
}

static Lane element_pointer(Run *run, const Node *node, const Value *in, unsigned lane) {
    LLVMTargetDataRef layout = run->program->layout;
    LLVMGEPNoWrapFlags promises = LLVMGEPGetNoWrapFlags(node->value);
    unsigned flags = wrap_flags(promises);
    LLVMTypeRef type = LLVMGetGEPSourceElementType(node->value);
    Lane pointer = in[0].lanes[lane % in[0].shape->count];
    Term total = t_like(pointer.bits, 0);
    for (int i = 1; i < LLVMGetNumOperands(node->value); i++) {
        Lane index = in[i].lanes[lane % in[i].shape->count];
        pointer.poison = t_or(pointer.poison, index.poison);
        Term offset = NULL;
        if (i > 1 && LLVMGetTypeKind(type) == LLVMStructTypeKind) {
            uint64_t within = 0;
            type = type_member(layout, type, t_value(index.bits), &within);
            offset = t_like(total, within);
        } else {
            type = i > 1 ? LLVMGetElementType(type) : type;
            Term count = t_width(index.bits) > POINTER_WIDTH
                             ? step(run, "trunc", flags, index.bits, NULL, &pointer.poison)
                             : t_sext(index.bits, POINTER_WIDTH);
            offset = step(run, "mul", flags, count, t_like(total, LLVMABISizeOfType(layout, type)),
                          &pointer.poison);
        }
        // An address used as an index, as in `getelementptr i8, ptr null, i32 %address`.
        if (run->path && !t_is(index.origin, 0))
            pointer_escapes(run, pointer);
        pointer.origin = t_ite(t_is_zero(index.origin), pointer.origin, t_like(total, ORIGIN_ANY));
        pointer = advance(run, pointer, offset, &total, promises);
    }
    return pointer;
}

Value run_element_pointer(Run *run, const Node *node) {
    int count = LLVMGetNumOperands(node->value);
    Value *in = ARENA_NEW(run->arena, Value, count), result = value_new(run->terms, node->shape);
    for (int i = 0; i < count; i++)
        in[i] = operand(run, node, i);
    for (unsigned lane = 0; lane < node->shape->count; lane++)
        result.lanes[lane] = element_pointer(run, node, in, lane);
    return result;
}
