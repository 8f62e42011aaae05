// Conversions between widths, between integers and floats, and between shapes.
#include "fuzz/gen/gen.h"

// Each gives NULL or `x` if it does not apply.
typedef LLVMValueRef Cast(Gen *gen, LLVMValueRef x);

static LLVMValueRef resize(Gen *gen, LLVMValueRef x) {
    LLVMTypeRef from = LLVMTypeOf(x), to = gen_type_like(gen, from, type_is_float(from));
    if (from == to)
        return NULL;
    if (type_is_float(from))
        return gen_settle_nan(gen, LLVMBuildFPCast(gen->builder, x, to, ""));
    if (type_is_vector(from) && gen_varies(gen, FEATURE_MASKS, 20))
        to = type_integer_like(from, 1);
    LLVMValueRef result = LLVMBuildIntCast2(gen->builder, x, to, gen_chance(gen, 50), "");
    if (result != x && LLVMIsAZExtInst(result) && gen_allows(gen, 18))
        LLVMSetNNeg(result, gen_varies(gen, FEATURE_FLAGS, 30));
    return result;
}

static LLVMValueRef convert(Gen *gen, LLVMValueRef x) {
    LLVMTypeRef from = LLVMTypeOf(x);
    if (!type_is_float(from) && !gen_has(gen, FEATURE_FLOATS) && !gen_has(gen, FEATURE_HALVES))
        return NULL;
    LLVMTypeRef to = gen_type_like(gen, from, !type_is_float(from));
    bool is_signed = gen_chance(gen, 50);
    if (!type_is_float(from))
        return LLVMBuildCast(gen->builder, is_signed ? LLVMSIToFP : LLVMUIToFP, x, to, "");
    if (gen->options->closed || gen_chance(gen, 20))
        return gen_intrinsic(gen, is_signed ? "fptosi.sat" : "fptoui.sat", TYPES(to, from),
                             VALUES(x));
    if (to == gen->i32 && gen_chance(gen, 10) && !gen_avoids(gen, "lround"))
        return gen_intrinsic(gen, is_signed ? "lround" : "lrint", TYPES(to, from), VALUES(x));
    if (to == gen->i64 && gen_chance(gen, 10) && !gen_avoids(gen, "lround"))
        return gen_intrinsic(gen, is_signed ? "llround" : "llrint", TYPES(to, from), VALUES(x));
    return LLVMBuildCast(gen->builder, is_signed ? LLVMFPToSI : LLVMFPToUI, x, to, "");
}

static LLVMValueRef reinterpret(Gen *gen, LLVMValueRef x) {
    LLVMTypeRef to = gen_type_of_size(gen, LLVMTypeOf(x));
    return to ? LLVMBuildBitCast(gen->builder, x, to, "") : NULL;
}

static LLVMValueRef freeze(Gen *gen, LLVMValueRef x) {
    return LLVMBuildFreeze(gen->builder, x, "");
}

bool emit_cast(Gen *gen, LLVMValueRef x) {
    static const struct {
        Cast *cast;
        unsigned weight;
    } CASTS[] = {{resize, 10}, {convert, 5}, {reinterpret, 6}, {freeze, 1}};
    LLVMValueRef result = RANDOM_ROW(gen->random, CASTS)->cast(gen, x);
    return result && result != x && gen_define(gen, result);
}
