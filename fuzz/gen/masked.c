// Loads and stores of the lanes that a mask picks.
#include "fuzz/gen/gen.h"

#include <llvm/Config/llvm-config.h>

enum { MAX_MASKED_LANES = 8 };
// From this release on, the alignment is an attribute and not an operand.
enum { ALIGNMENT_AS_ATTRIBUTE = 22 };

static const struct MaskedForm {
    const char *name;
    bool writes, is_scattered, is_packed;
} FORMS[] = {
    {"masked.load", false, false, false},      {"masked.store", true, false, false},
    {"masked.gather", false, true, false},     {"masked.scatter", true, true, false},
    {"masked.expandload", false, false, true}, {"masked.compressstore", true, false, true},
};

static LLVMValueRef lane_pointers(Gen *gen, LLVMTypeRef type, bool writes) {
    LLVMTypeRef element = LLVMGetElementType(type);
    LLVMValueRef pointers = LLVMConstNull(LLVMVectorType(gen->pointer, type_lanes(type)));
    for (unsigned i = 0; i < type_lanes(type); i++) {
        LLVMValueRef address =
            gen_address(gen, type_bytes(element), natural_alignment(element), writes);
        pointers =
            LLVMBuildInsertElement(gen->builder, pointers, address, gen_splat(gen->i32, i), "");
    }
    return pointers;
}

static LLVMValueRef vector_of(Gen *gen, LLVMValueRef x) {
    LLVMTypeRef type = LLVMTypeOf(x);
    if (type_is_vector(type))
        return x;
    static const unsigned LANES[] = {2, 3, 4, 8, 8};
    type = LLVMVectorType(type, RANDOM_PICK(gen->random, LANES));
    return LLVMBuildInsertElement(gen->builder, gen_operand(gen, type), x, gen_splat(gen->i32, 0),
                                  "");
}

bool emit_masked(Gen *gen, LLVMValueRef x) {
    const struct MaskedForm *form = &RANDOM_PICK(gen->random, FORMS);
    unsigned width = type_width(LLVMTypeOf(x));
    bool is_long = type_lanes(LLVMTypeOf(x)) > MAX_MASKED_LANES;
    if (width < 8 || width > 64 || width != power_below(width) ||
        (is_long && (form->is_scattered || form->is_packed)))
        return false;
    x = vector_of(gen, x);
    LLVMTypeRef type = LLVMTypeOf(x);
    bool is_whole = !form->is_scattered && !form->is_packed && gen_chance(gen, 60);
    unsigned alignment = natural_alignment(is_whole ? type : LLVMGetElementType(type));
    LLVMValueRef pointer = form->is_scattered
                               ? lane_pointers(gen, type, form->writes)
                               : gen_address(gen, type_bytes(type), alignment, form->writes);
    LLVMValueRef mask = gen_chance(gen, 20)
                            ? generate_constant(gen->random, type_integer_like(type, 1))
                            : gen_compare(gen, x, gen_operand(gen, type));
    LLVMValueRef arguments[5] = {x}, *next = arguments + form->writes;
    *next++ = pointer;
    bool has_attribute = form->is_packed || LLVM_VERSION_MAJOR >= ALIGNMENT_AS_ATTRIBUTE;
    if (!has_attribute)
        *next++ = gen_splat(gen->i32, alignment);
    *next++ = mask;
    *next = form->writes ? NULL : gen_operand(gen, type);
    LLVMValueRef call = gen_intrinsic(
        gen, form->name, TYPES(type, form->is_packed ? NULL : LLVMTypeOf(pointer)), arguments);
    if (has_attribute)
        LLVMAddCallSiteAttribute(call, 1 + form->writes, gen_attribute(gen, "align", alignment));
    gen_define(gen, call);
    return true;
}
