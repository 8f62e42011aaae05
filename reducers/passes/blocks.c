// Removes branches and joins blocks.
#include "reducers/flow.h"
#include "reducers/pass.h"

static void repair_all(const Draft *draft) {
    for (LLVMValueRef f = LLVMGetFirstFunction(draft->module); f; f = LLVMGetNextFunction(f))
        flow_repair(f);
}

// The successor that the failing run took last, where that is known. Else the first.
static unsigned likely_successor(const Draft *draft, LLVMValueRef end) {
    if (!LLVMIsABranchInst(end))
        return 0;
    LLVMValueRef condition = LLVMGetCondition(end);
    const char *value = text_table_get(draft->values, llvm_name(condition));
    return value ? g_ascii_strtoull(value, NULL, 0) == 0 : LLVMIsNull(condition);
}

static void fold_branches(Draft *draft, unsigned offset) {
    g_autoptr(GPtrArray) blocks = program_blocks(draft->module);
    for (unsigned i = 0; i < blocks->len; i++) {
        LLVMValueRef end = LLVMGetBasicBlockTerminator(blocks->pdata[i]);
        unsigned count = LLVMGetNumSuccessors(end);
        if (has_value(end) || count < (LLVMIsABranchInst(end) ? 2 : 1) || !draft_takes(draft))
            continue;
        flow_jump(blocks->pdata[i],
                  LLVMGetSuccessor(end, (likely_successor(draft, end) + offset) % count));
    }
    if (draft->first < draft->end)
        repair_all(draft);
}

void take_branches(Draft *draft) {
    fold_branches(draft, 0);
}

void take_other_branches(Draft *draft) {
    fold_branches(draft, 1);
}

// The branch and its condition stay, but both ways lead to the later block.
void join_branches(Draft *draft) {
    for (unsigned i = 0; i < draft->instructions->len; i++) {
        LLVMValueRef end = LLVMIsABranchInst(draft->instructions->pdata[i]);
        if (!end || !LLVMIsConditional(end) || LLVMGetSuccessor(end, 0) == LLVMGetSuccessor(end, 1))
            continue;
        unsigned kept =
            LLVMGetSuccessor(end, 1) == LLVMGetNextBasicBlock(LLVMGetInstructionParent(end));
        if (!LLVMIsAPHINode(LLVMGetFirstInstruction(LLVMGetSuccessor(end, kept))) &&
            draft_takes(draft))
            LLVMSetSuccessor(end, !kept, LLVMGetSuccessor(end, kept));
    }
    if (draft->first < draft->end)
        repair_all(draft);
}

void drop_cases(Draft *draft) {
    for (unsigned i = 0; i < draft->instructions->len; i++) {
        LLVMValueRef old = draft->instructions->pdata[i];
        if (!LLVMIsASwitchInst(old))
            continue;
        LLVMPositionBuilderBefore(draft->builder, old);
        LLVMValueRef fresh = LLVMBuildSwitch(draft->builder, LLVMGetOperand(old, 0),
                                             LLVMGetSwitchDefaultDest(old), 0);
        for (unsigned k = 1; k < LLVMGetNumSuccessors(old); k++)
            if (!draft_takes(draft))
                LLVMAddCase(fresh, LLVMGetSwitchCaseValue(old, k), LLVMGetSuccessor(old, k));
        LLVMInstructionEraseFromParent(old);
    }
    if (draft->first < draft->end)
        repair_all(draft);
}

static bool is_jump(LLVMValueRef instruction) {
    return LLVMIsABranchInst(instruction) && !LLVMIsConditional(instruction);
}

// The jump that is the only way into `block`, or NULL.
static LLVMValueRef only_entrance(LLVMBasicBlockRef block) {
    LLVMUseRef use = LLVMGetFirstUse(LLVMBasicBlockAsValue(block));
    if (!use || LLVMGetNextUse(use) || !is_jump(LLVMGetUser(use)))
        return NULL;
    return LLVMGetInstructionParent(LLVMGetUser(use)) == block ? NULL : LLVMGetUser(use);
}

static void merge(Draft *draft, LLVMValueRef jump, LLVMBasicBlockRef block) {
    LLVMBasicBlockRef into = LLVMGetInstructionParent(jump);
    for (LLVMValueRef phi; LLVMIsAPHINode(phi = LLVMGetFirstInstruction(block));)
        draft_replace(phi, LLVMGetIncomingValue(phi, 0));
    LLVMInstructionEraseFromParent(jump);
    // This renames the block in its successors' phis.
    LLVMReplaceAllUsesWith(LLVMBasicBlockAsValue(block), LLVMBasicBlockAsValue(into));
    LLVMPositionBuilderAtEnd(draft->builder, into);
    for (LLVMValueRef first; (first = LLVMGetFirstInstruction(block));) {
        g_autofree char *name = g_strdup(llvm_name(first));
        LLVMInstructionRemoveFromParent(first);
        LLVMInsertIntoBuilderWithName(draft->builder, first, name);
    }
    LLVMDeleteBasicBlock(block);
}

void merge_blocks(Draft *draft) {
    // In code that cannot be reached, a phi may be its own value.
    repair_all(draft);
    g_autoptr(GPtrArray) blocks = program_blocks(draft->module);
    for (unsigned i = 0; i < blocks->len; i++) {
        LLVMValueRef jump = only_entrance(blocks->pdata[i]);
        if (jump && draft_takes(draft))
            merge(draft, jump, blocks->pdata[i]);
    }
}

// A block that only jumps on. If a phi cannot tell the ways apart afterwards, the draft is invalid.
void skip_blocks(Draft *draft) {
    g_autoptr(GPtrArray) blocks = program_blocks(draft->module);
    for (unsigned i = 0; i < blocks->len; i++) {
        LLVMBasicBlockRef block = blocks->pdata[i];
        LLVMValueRef jump = LLVMGetFirstInstruction(block), label = LLVMBasicBlockAsValue(block);
        LLVMUseRef use = LLVMGetFirstUse(label);
        LLVMValueRef entrance = use ? LLVMIsATerminatorInst(LLVMGetUser(use)) : NULL;
        LLVMBasicBlockRef target = is_jump(jump) ? LLVMGetSuccessor(jump, 0) : block;
        bool has_phis = LLVMIsAPHINode(LLVMGetFirstInstruction(target));
        if (!entrance || target == block || (has_phis && LLVMGetNextUse(use)) ||
            !draft_takes(draft))
            continue;
        for (unsigned k = 0; k < LLVMGetNumSuccessors(entrance); k++)
            if (LLVMGetSuccessor(entrance, k) == block)
                LLVMSetSuccessor(entrance, k, target);
        // This renames the block in the target's phis, or else leads its other entrances there.
        LLVMReplaceAllUsesWith(
            label, LLVMBasicBlockAsValue(has_phis ? LLVMGetInstructionParent(entrance) : target));
        LLVMDeleteBasicBlock(block);
    }
}
