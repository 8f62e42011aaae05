// Makes constants plain: zero, one, or the same in each lane.
#include "backend/llvm/edit.h"
#include "backend/llvm/types.h"
#include "reducers/pass.h"

enum { CHOICES = 3 };

static LLVMValueRef splat(LLVMTypeRef type, LLVMValueRef lane) {
    if (!type_is_vector(type) || !lane)
        return lane;
    g_autoptr(GPtrArray) lanes = g_ptr_array_new();
    while (lanes->len < type_lanes(type))
        g_ptr_array_add(lanes, lane);
    return LLVMConstVector((LLVMValueRef *)lanes->pdata, lanes->len);
}

// The plainest comes first. A constant may become any choice before itself.
static LLVMValueRef choice(LLVMValueRef constant, unsigned index) {
    LLVMTypeRef type = LLVMTypeOf(constant), element = type_element(type);
    if (index == 0)
        return LLVMConstNull(type);
    if (index == 1)
        return splat(type, type_is_integer(type) ? LLVMConstInt(element, 1, false)
                                                 : LLVMConstReal(element, 1));
    return type_is_vector(type) ? splat(type, LLVMGetAggregateElement(constant, 0)) : NULL;
}

// Some constants must stay as they are: a field's index, a local's size, an intrinsic's mode.
static bool may_change(LLVMValueRef user, int index) {
    if (LLVMIsAAllocaInst(user) || LLVMIsAGetElementPtrInst(user))
        return false;
    if (!LLVMIsAIntrinsicInst(user))
        return true;
    return !edit_attribute(LLVMGetCalledValue(user), index + 1, "immarg");
}

void simplify_constants(Draft *draft) {
    for (unsigned i = 0; i < draft->instructions->len; i++) {
        LLVMValueRef user = draft->instructions->pdata[i];
        for (int k = 0; k < LLVMGetNumOperands(user); k++) {
            LLVMValueRef constant = LLVMIsAConstant(LLVMGetOperand(user, k));
            if (!constant || !type_width(LLVMTypeOf(constant)) || !may_change(user, k))
                continue;
            unsigned count = 0;
            while (count < CHOICES && choice(constant, count) &&
                   choice(constant, count) != constant)
                count++;
            // Sites are tried from the last.
            while (count--)
                if (draft_takes(draft))
                    LLVMSetOperand(user, k, choice(constant, count));
        }
    }
}
