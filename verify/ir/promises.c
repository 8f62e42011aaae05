// Attributes and metadata make promises about a value. A broken one gives poison, or worse.
#include "verify/ir/run.h"

static Term outside_range(Term bits, Range range) {
    return t_not(t_ult(t_sub(bits, t_like(bits, range.low)), t_like(bits, range.high - range.low)));
}

static void poison_if(Lane *lane, Term condition) {
    lane->poison = t_or(lane->poison, condition);
}

static void promise_definite(Run *run, Value value) {
    for (unsigned i = 0; i < value.shape->count; i++)
        undefined_if_indefinite(run, value.lanes[i], "poison or undef in a noundef value");
}

typedef struct PointerPromise {
    bool is_nonnull;
    uint64_t alignment, readable, readable_or_null;
} PointerPromise;

// `value` is NULL if the function has no name for the pointer.
static void promise_pointer(Run *run, LLVMValueRef value, const Shape *shape, Lane *pointer,
                            PointerPromise promise) {
    const Space *space = program_space(run->program, shape->fields->space);
    Term is_null = t_is_zero(pointer->bits);
    if (promise.is_nonnull)
        poison_if(pointer, is_null);
    if (promise.alignment)
        poison_if(pointer, t_not(is_aligned(pointer->bits, promise.alignment)));
    if (value && (promise.readable || promise.readable_or_null))
        volatile_reserve(run, value, pointer->bits,
                         MAX(promise.readable, promise.readable_or_null));
    if (promise.readable)
        memory_permit_read(run, *pointer, space, t_like(is_null, 1), promise.readable);
    if (promise.readable_or_null)
        memory_permit_read(run, *pointer, space, t_not(is_null), promise.readable_or_null);
}

static LLVMValueRef value_at(Position position) {
    bool is_result = position.index == LLVMAttributeReturnIndex;
    if (LLVMIsAFunction(position.holder))
        return is_result ? NULL : LLVMGetParam(position.holder, position.index - 1);
    return is_result ? position.holder : LLVMGetOperand(position.holder, position.index - 1);
}

Value apply_attributes(Run *run, Position position, Value value) {
    const Shape *shape = value.shape;
    if (!shape->count)
        return value;
    value.lanes = arena_copy(run->arena, value.lanes, shape->count * sizeof(Lane));
    const Range *range = attribute_range(run->program, position);
    unsigned excluded = shape->fields->is_float ? attribute_number(position, "nofpclass") : 0;
    for (Lane *lane = value.lanes; lane < value.lanes + shape->count; lane++) {
        if (range)
            poison_if(lane, outside_range(lane->bits, *range));
        if (excluded)
            poison_if(lane, float_in_classes(lane->bits, excluded));
        if (shape->fields->is_pointer)
            promise_pointer(
                run, value_at(position), shape, lane,
                (PointerPromise){attribute_find(position, "nonnull"),
                                 attribute_number(position, "align"),
                                 attribute_number(position, "dereferenceable"),
                                 attribute_number(position, "dereferenceable_or_null")});
    }
    if (attribute_find(position, "noundef"))
        promise_definite(run, value);
    return value;
}

static uint64_t metadata_number(LLVMValueRef instruction, const char *kind) {
    LLVMValueRef node = metadata_find(instruction, kind);
    return node ? constant_bits(LLVMGetOperand(node, 0)) : 0;
}

static Term outside_ranges(Term bits, LLVMValueRef ranges) {
    Term outside = t_bool(t_owner(bits), true);
    for (int i = 0; i + 1 < LLVMGetNumOperands(ranges); i += 2)
        outside = t_and(outside,
                        outside_range(bits, (Range){constant_bits(LLVMGetOperand(ranges, i)),
                                                    constant_bits(LLVMGetOperand(ranges, i + 1))}));
    return outside;
}

void apply_metadata(Run *run, LLVMValueRef instruction, Value value) {
    if (!LLVMHasMetadata(instruction) ||
        !(LLVMIsALoadInst(instruction) || is_call_site(instruction)))
        return;
    LLVMValueRef ranges = metadata_find(instruction, "range");
    unsigned excluded = metadata_number(instruction, "nofpclass");
    for (Lane *lane = value.lanes; lane < value.lanes + value.shape->count; lane++) {
        if (ranges)
            poison_if(lane, outside_ranges(lane->bits, ranges));
        if (excluded)
            poison_if(lane, float_in_classes(lane->bits, excluded));
        if (value.shape->fields->is_pointer)
            promise_pointer(
                run, instruction, value.shape, lane,
                (PointerPromise){metadata_find(instruction, "nonnull"),
                                 metadata_number(instruction, "align"),
                                 metadata_number(instruction, "dereferenceable"),
                                 metadata_number(instruction, "dereferenceable_or_null")});
    }
    if (metadata_find(instruction, "noundef"))
        promise_definite(run, value);
    if (metadata_find(instruction, "invariant.load") ||
        metadata_find(instruction, "invariant.group"))
        run->behaviour->inexact = "invariant loads have no model";
}
