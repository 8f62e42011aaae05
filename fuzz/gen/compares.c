// Compares under every predicate, and the selects that they feed.
#include "fuzz/gen/gen.h"

enum { FLOAT_CLASSES = 1 << 10 };

LLVMValueRef gen_compare(Gen *gen, LLVMValueRef x, LLVMValueRef y) {
    if (type_is_float(LLVMTypeOf(x)))
        return LLVMBuildFCmp(gen->builder, random_between(gen->random, LLVMRealOEQ, LLVMRealUNE), x,
                             y, "");
    return LLVMBuildICmp(gen->builder, random_between(gen->random, LLVMIntEQ, LLVMIntSLE), x, y,
                         "");
}

LLVMValueRef gen_condition(Gen *gen, LLVMValueRef x) {
    LLVMTypeRef type = LLVMTypeOf(x);
    if (type == gen->i1)
        return x;
    if (type_is_vector(type) || gen_chance(gen, 30))
        return gen_value(gen, gen->i1);
    return gen_compare(gen, x, gen_operand(gen, type));
}

static LLVMValueRef select_between(Gen *gen, LLVMValueRef condition, LLVMValueRef a,
                                   LLVMValueRef b) {
    bool swap = gen_chance(gen, 50);
    return LLVMBuildSelect(gen->builder, condition, swap ? b : a, swap ? a : b, "");
}

static LLVMValueRef select_others(Gen *gen, LLVMValueRef condition, LLVMTypeRef type) {
    if (gen_chance(gen, 35))
        type = gen_type_like(gen, type, gen_varies(gen, FEATURE_FLOATS, 40));
    LLVMValueRef a = gen_operand(gen, type);
    return select_between(gen, condition, a, gen_operand(gen, type));
}

static LLVMValueRef compare_only(Gen *gen, LLVMValueRef x) {
    LLVMTypeRef type = LLVMTypeOf(x);
    if (type_is_float(type) && gen_chance(gen, 10)) {
        LLVMValueRef classes = gen_splat(gen->i32, random_below(gen->random, FLOAT_CLASSES));
        return gen_intrinsic(gen, "is.fpclass", TYPES(type), VALUES(x, classes));
    }
    return gen_compare(gen, x, gen_operand(gen, type));
}

// The shape of a minimum or maximum.
static LLVMValueRef select_compared(Gen *gen, LLVMValueRef x) {
    LLVMValueRef y = gen_operand(gen, LLVMTypeOf(x));
    return select_between(gen, gen_compare(gen, x, y), x, y);
}

static LLVMValueRef select_on_subject(Gen *gen, LLVMValueRef x) {
    LLVMTypeRef type = LLVMTypeOf(x);
    if (type_width(type) == 1)
        return select_others(gen, x, gen_type_like(gen, type, false));
    return select_others(gen, compare_only(gen, x), type);
}

static LLVMValueRef select_subject(Gen *gen, LLVMValueRef x) {
    LLVMTypeRef type = LLVMTypeOf(x);
    LLVMValueRef condition =
        gen_value(gen, gen_chance(gen, 50) ? gen->i1 : type_integer_like(type, 1));
    if (gen_chance(gen, 15))
        condition = LLVMBuildNot(gen->builder, condition, "");
    return select_between(gen, condition, x, gen_operand(gen, type));
}

bool emit_compare(Gen *gen, LLVMValueRef x) {
    static LLVMValueRef (*const FORMS[])(Gen *, LLVMValueRef) = {
        compare_only,      compare_only,      select_compared,
        select_on_subject, select_on_subject, select_subject};
    gen_define(gen, RANDOM_PICK(gen->random, FORMS)(gen, x));
    return true;
}
