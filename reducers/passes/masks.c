// Gives vectors of i1 one plain source, so that a wrong one looks the same
// whatever program it came from.
#include "backend/llvm/types.h"
#include "reducers/pass.h"

enum { SCALAR_BITS = 64, VECTOR_BITS = 1024, LEAST_BITS = 8 };

LLVMTypeRef mask_lanes_type(LLVMValueRef mask) {
    LLVMTypeRef type = LLVMTypeOf(mask);
    unsigned width = LLVMIsACmpInst(mask) ? type_width(LLVMTypeOf(LLVMGetOperand(mask, 0))) : 0;
    unsigned lanes = 1U << g_bit_storage(type_lanes(type) - 1);
    // Lanes that fill a pair of registers, or else a vector register.
    if (width <= 1)
        width = (lanes * LEAST_BITS <= SCALAR_BITS ? SCALAR_BITS : MIN(VECTOR_BITS, 32 * lanes)) /
                lanes;
    return type_integer_like(type, MAX(width, LEAST_BITS));
}

static bool is_plain(LLVMValueRef mask) {
    return LLVMIsAICmpInst(mask) && LLVMGetICmpPredicate(mask) == LLVMIntNE &&
           LLVMIsAArgument(LLVMGetOperand(mask, 0)) && LLVMIsAConstant(LLVMGetOperand(mask, 1)) &&
           LLVMIsNull(LLVMGetOperand(mask, 1));
}

// Each becomes a comparison of a new parameter, whose lanes on a run are the mask's.
void compare_for_masks(Draft *draft) {
    for (unsigned i = 0; i < draft->instructions->len; i++) {
        LLVMValueRef mask = draft->instructions->pdata[i];
        if (!type_is_mask(LLVMTypeOf(mask)) || is_plain(mask) || LLVMIsAPHINode(mask) ||
            LLVMIsATerminatorInst(mask) || LLVMGetFirstUse(function_of(mask)) ||
            !draft_takes(draft))
            continue;
        g_autofree char *name = g_strdup(llvm_name(mask));
        g_autofree char *own = g_strconcat(name, ".set", NULL);
        set_name(mask, "");
        LLVMTypeRef type = mask_lanes_type(mask);
        LLVMValueRef lanes = draft_input(draft, function_of(mask), type, name);
        LLVMPositionBuilderBefore(draft->builder, mask);
        draft_replace(mask,
                      LLVMBuildICmp(draft->builder, LLVMIntNE, lanes, LLVMConstNull(type), own));
    }
}
