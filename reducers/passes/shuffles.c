// Leaves a long shuffle only the lanes that the failure needs.
#include "backend/llvm/types.h"
#include "reducers/pass.h"

enum { MAX_SHORT_LANES = 8 };

// Each lane is a site, so the search can try many of them at once.
void poison_lanes(Draft *draft) {
    for (unsigned i = 0; !draft->is_for_groups && i < draft->instructions->len; i++) {
        LLVMValueRef shuffle = draft->instructions->pdata[i];
        if (!LLVMIsAShuffleVectorInst(shuffle) ||
            LLVMGetNumMaskElements(shuffle) <= MAX_SHORT_LANES)
            continue;
        LLVMTypeRef i32 = LLVMInt32TypeInContext(LLVMGetTypeContext(LLVMTypeOf(shuffle)));
        g_autoptr(GPtrArray) mask = g_ptr_array_new();
        bool changes = false;
        for (unsigned lane = 0; lane < LLVMGetNumMaskElements(shuffle); lane++) {
            int source = LLVMGetMaskValue(shuffle, lane);
            bool drops = source != LLVMGetUndefMaskElem() && draft_takes(draft);
            changes |= drops;
            g_ptr_array_add(mask, drops || source == LLVMGetUndefMaskElem()
                                      ? LLVMGetPoison(i32)
                                      : LLVMConstInt(i32, source, false));
        }
        if (!changes)
            continue;
        g_autofree char *name = g_strdup(llvm_name(shuffle));
        set_name(shuffle, "");
        LLVMPositionBuilderBefore(draft->builder, shuffle);
        draft_replace(shuffle,
                      LLVMBuildShuffleVector(
                          draft->builder, LLVMGetOperand(shuffle, 0), LLVMGetOperand(shuffle, 1),
                          LLVMConstVector((LLVMValueRef *)mask->pdata, mask->len), name));
    }
}
