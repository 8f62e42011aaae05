// Float intrinsics that take an integer too, or give two results.
#include "fuzz/gen/gen.h"

enum { MAX_POWER = 9 };

static void define_members(Gen *gen, LLVMValueRef pair) {
    unsigned unused = random_below(gen->random, 5);
    for (unsigned i = 0; i < 2; i++)
        if (i != unused)
            gen_define(gen, LLVMBuildExtractValue(gen->builder, pair, i, ""));
}

static void integer_power(Gen *gen, LLVMValueRef x) {
    LLVMValueRef exponent =
        gen_chance(gen, 50)
            ? gen_value(gen, gen->i32)
            : gen_splat(gen->i32, (int64_t)random_below(gen->random, 2 * MAX_POWER) - MAX_POWER);
    gen_define(gen,
               gen_intrinsic(gen, "powi", TYPES(LLVMTypeOf(x), gen->i32), VALUES(x, exponent)));
}

static void scale(Gen *gen, LLVMValueRef x) {
    LLVMTypeRef exponents = type_integer_like(LLVMTypeOf(x), 32);
    gen_define(gen, gen_intrinsic(gen, "ldexp", TYPES(LLVMTypeOf(x), exponents),
                                  VALUES(x, gen_operand(gen, exponents))));
}

static void split_exponent(Gen *gen, LLVMValueRef x) {
    LLVMTypeRef exponents = type_integer_like(LLVMTypeOf(x), 32);
    define_members(gen, gen_intrinsic(gen, "frexp", TYPES(LLVMTypeOf(x), exponents), VALUES(x)));
}

static void split_fraction(Gen *gen, LLVMValueRef x) {
    define_members(gen, gen_intrinsic(gen, "modf", TYPES(LLVMTypeOf(x)), VALUES(x)));
}

static void sine_and_cosine(Gen *gen, LLVMValueRef x) {
    define_members(gen, gen_intrinsic(gen, "sincos", TYPES(LLVMTypeOf(x)), VALUES(x)));
}

bool emit_float_function(Gen *gen, LLVMValueRef x) {
    enum { MAX_SCALARISED_LANES = 4 };
    static const struct {
        void (*emit)(Gen *gen, LLVMValueRef x);
        unsigned since;
    } FORMS[] = {{integer_power, 0},
                 {scale, 17},
                 {split_exponent, 17},
                 {sine_and_cosine, 20},
                 {split_fraction, 21}};
    unsigned form = random_below(gen->random, G_N_ELEMENTS(FORMS));
    if (!type_is_float(LLVMTypeOf(x)) || type_lanes(LLVMTypeOf(x)) > MAX_SCALARISED_LANES ||
        !gen_allows(gen, FORMS[form].since))
        return false;
    FORMS[form].emit(gen, x);
    return true;
}
