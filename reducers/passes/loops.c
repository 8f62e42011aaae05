// Makes loops run once.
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
