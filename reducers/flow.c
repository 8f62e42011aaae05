#include "reducers/flow.h"

#include "backend/llvm/edit.h"
#include "reducers/program.h"

typedef struct Visit {
    LLVMBasicBlockRef block;
    unsigned next; // successor
} Visit;

// Depth first from the entry. Returns the blocks reached; `latches` may be NULL.
static GHashTable *search(LLVMValueRef function, GHashTable *latches) {
    GHashTable *reached = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) open = g_hash_table_new(NULL, NULL);
    g_autoptr(GArray) path = g_array_new(false, false, sizeof(Visit));
    for (LLVMBasicBlockRef next = LLVMGetFirstBasicBlock(function); next || path->len;) {
        if (next && g_hash_table_add(reached, next)) {
            g_hash_table_add(open, next);
            g_array_append_val(path, ((Visit){next, 0}));
        }
        Visit *top = &g_array_index(path, Visit, path->len - 1);
        LLVMValueRef end = LLVMGetBasicBlockTerminator(top->block);
        next = top->next < LLVMGetNumSuccessors(end) ? LLVMGetSuccessor(end, top->next++) : NULL;
        if (!next) {
            g_hash_table_remove(open, top->block);
            g_array_set_size(path, path->len - 1);
        } else if (latches && g_hash_table_contains(open, next)) {
            g_hash_table_insert(latches, top->block, next);
        }
    }
    return reached;
}

GHashTable *flow_latches(LLVMValueRef function) {
    GHashTable *latches = g_hash_table_new(NULL, NULL);
    g_hash_table_unref(search(function, latches));
    return latches;
}

// One entry for each edge. The caller frees the array.
static GPtrArray *predecessors(LLVMBasicBlockRef block) {
    GPtrArray *blocks = g_ptr_array_new();
    for (LLVMUseRef use = LLVMGetFirstUse(LLVMBasicBlockAsValue(block)); use;
         use = LLVMGetNextUse(use))
        if (LLVMIsATerminatorInst(LLVMGetUser(use)))
            g_ptr_array_add(blocks, LLVMGetInstructionParent(LLVMGetUser(use)));
    return blocks;
}

unsigned flow_count_endless(LLVMValueRef function) {
    g_autoptr(GHashTable) endless = search(function, NULL);
    g_autoptr(GPtrArray) pending = g_ptr_array_new();
    for (LLVMBasicBlockRef b = LLVMGetFirstBasicBlock(function); b; b = LLVMGetNextBasicBlock(b))
        if (!LLVMGetNumSuccessors(LLVMGetBasicBlockTerminator(b)))
            g_ptr_array_add(pending, b);
    while (pending->len) {
        LLVMBasicBlockRef block = g_ptr_array_steal_index(pending, pending->len - 1);
        if (g_hash_table_remove(endless, block))
            g_ptr_array_extend_and_steal(pending, predecessors(block));
    }
    return g_hash_table_size(endless);
}

void flow_jump(LLVMBasicBlockRef from, LLVMBasicBlockRef to) {
    LLVMValueRef end = LLVMGetBasicBlockTerminator(from);
    g_auto(LLVMBuilderRef) builder = LLVMCreateBuilderInContext(LLVMGetValueContext(end));
    LLVMInstructionEraseFromParent(end);
    LLVMPositionBuilderAtEnd(builder, from);
    LLVMBuildBr(builder, to);
}

// The C API cannot take an entry from a phi, so this makes a new one.
static void rebuild_phi(LLVMValueRef phi) {
    g_autoptr(GPtrArray) edges = predecessors(LLVMGetInstructionParent(phi));
    if (edges->len == LLVMCountIncoming(phi))
        return;
    g_auto(LLVMBuilderRef) builder = LLVMCreateBuilderInContext(LLVMGetValueContext(phi));
    LLVMPositionBuilderBefore(builder, phi);
    g_autofree char *name = g_strdup(llvm_name(phi));
    set_name(phi, "");
    LLVMValueRef fresh = LLVMBuildPhi(builder, LLVMTypeOf(phi), name);
    for (unsigned i = 0; i < LLVMCountIncoming(phi); i++) {
        LLVMValueRef value = LLVMGetIncomingValue(phi, i);
        LLVMBasicBlockRef from = LLVMGetIncomingBlock(phi, i);
        if (g_ptr_array_remove_fast(edges, from))
            LLVMAddIncoming(fresh, &value, &from, 1);
    }
    LLVMReplaceAllUsesWith(phi, fresh);
    LLVMInstructionEraseFromParent(phi);
    if (LLVMCountIncoming(fresh) == 1 && LLVMGetIncomingValue(fresh, 0) != fresh) {
        LLVMReplaceAllUsesWith(fresh, LLVMGetIncomingValue(fresh, 0));
        LLVMInstructionEraseFromParent(fresh);
    }
}

void flow_repair(LLVMValueRef function) {
    g_autoptr(GHashTable) reached = search(function, NULL);
    g_autoptr(GPtrArray) lost = g_ptr_array_new();
    for (LLVMBasicBlockRef b = LLVMGetFirstBasicBlock(function); b; b = LLVMGetNextBasicBlock(b)) {
        if (!g_hash_table_contains(reached, b)) {
            edit_empty_block(b);
            g_ptr_array_add(lost, b);
        }
    }
    for (LLVMBasicBlockRef b = LLVMGetFirstBasicBlock(function); b; b = LLVMGetNextBasicBlock(b)) {
        for (LLVMValueRef phi = LLVMGetFirstInstruction(b), next; phi && LLVMIsAPHINode(phi);
             phi = next) {
            next = LLVMGetNextInstruction(phi);
            rebuild_phi(phi);
        }
    }
    for (unsigned i = 0; i < lost->len; i++)
        LLVMDeleteBasicBlock(lost->pdata[i]);
}
