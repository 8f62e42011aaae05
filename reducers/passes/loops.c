// Makes loops run once, or a few times.
#include "reducers/flow.h"
#include "reducers/pass.h"

// The successor of `block` that is not `other`, if it has just those two.
static LLVMBasicBlockRef other_successor(LLVMBasicBlockRef block, LLVMBasicBlockRef other) {
    LLVMValueRef end = LLVMGetBasicBlockTerminator(block);
    if (!LLVMIsABranchInst(end) || !LLVMIsConditional(end))
        return NULL;
    return LLVMGetSuccessor(end, LLVMGetSuccessor(end, 0) == other);
}

void open_loops(Draft *draft) {
    for (LLVMValueRef f = LLVMGetFirstFunction(draft->module); f; f = LLVMGetNextFunction(f)) {
        g_autoptr(GHashTable) latches = flow_latches(f);
        bool changed = false;
        for (LLVMBasicBlockRef b = LLVMGetFirstBasicBlock(f); b; b = LLVMGetNextBasicBlock(b)) {
            LLVMBasicBlockRef header = g_hash_table_lookup(latches, b);
            LLVMBasicBlockRef exit = header ? other_successor(b, header) : NULL;
            if (exit && draft_takes(draft)) {
                flow_jump(b, exit);
                changed = true;
            }
        }
        if (changed)
            flow_repair(f);
    }
}

static bool is_compared(LLVMValueRef value) {
    for (LLVMUseRef use = LLVMGetFirstUse(value); use; use = LLVMGetNextUse(use))
        if (LLVMIsAICmpInst(LLVMGetUser(use)))
            return true;
    return false;
}

// With a constant count, a loop can do without the branch that guards it.
void fix_counts(Draft *draft) {
    enum { LEAST_TRIPS = 2, MOST_TRIPS = 3 };
    for (LLVMValueRef f = LLVMGetFirstFunction(draft->module); f; f = LLVMGetNextFunction(f)) {
        g_autoptr(GHashTable) latches = flow_latches(f);
        for (LLVMValueRef p = LLVMGetFirstParam(f); p; p = LLVMGetNextParam(p)) {
            if (!g_hash_table_size(latches) || !is_compared(p) ||
                LLVMGetTypeKind(LLVMTypeOf(p)) != LLVMIntegerTypeKind)
                continue;
            for (unsigned trips = MOST_TRIPS; trips >= LEAST_TRIPS; trips--)
                if (draft_takes(draft))
                    LLVMReplaceAllUsesWith(p, LLVMConstInt(LLVMTypeOf(p), trips, false));
        }
    }
}
