// Removes instructions.
#include "backend/llvm/edit.h"
#include "backend/llvm/types.h"
#include "reducers/pass.h"

static bool is_removable(LLVMValueRef instruction) {
    return !LLVMIsATerminatorInst(instruction);
}

void drop_dead_code(Draft *draft) {
    // The sweep that follows then takes everything that has no use and no effect.
    if (draft_takes(draft))
        g_hash_table_remove_all(draft->unused);
}

// Each becomes a parameter, which on a run has the value that the instruction had.
static void cut(Draft *draft, bool masks) {
    for (unsigned i = 0; i < draft->instructions->len; i++) {
        LLVMValueRef instruction = draft->instructions->pdata[i];
        bool is_used = LLVMGetFirstUse(instruction);
        bool is_mask = type_is_mask(LLVMTypeOf(instruction));
        if (!is_removable(instruction) || (masks && !is_mask) || !draft_takes(draft) ||
            (is_used && (is_mask != masks || !draft_may_pass(draft, LLVMTypeOf(instruction)))))
            continue;
        g_autofree char *name = g_strdup(llvm_name(instruction));
        set_name(instruction, "");
        draft_replace(instruction, is_used ? draft_input(draft, function_of(instruction),
                                                         LLVMTypeOf(instruction), name)
                                           : NULL);
    }
}

void cut_instructions(Draft *draft) {
    cut(draft, false);
}

// Apart from the rest, because many a release cannot pass a vector of i1.
void cut_masks(Draft *draft) {
    cut(draft, true);
}

void zero_instructions(Draft *draft) {
    for (unsigned i = 0; i < draft->instructions->len; i++) {
        LLVMValueRef instruction = draft->instructions->pdata[i];
        LLVMValueRef zero = draft_zero(LLVMTypeOf(instruction));
        if (is_removable(instruction) && (zero || !has_value(instruction)) && draft_takes(draft))
            draft_replace(instruction, zero);
    }
}

// Each gives way to one of its operands.
void bypass_instructions(Draft *draft) {
    for (unsigned i = 0; i < draft->instructions->len; i++) {
        LLVMValueRef instruction = draft->instructions->pdata[i], chosen = NULL;
        int count = LLVMIsACallInst(instruction) ? (int)LLVMGetNumArgOperands(instruction)
                                                 : LLVMGetNumOperands(instruction);
        for (int k = 0; k < count && is_removable(instruction); k++) {
            LLVMValueRef operand = LLVMGetOperand(instruction, k);
            if (LLVMTypeOf(operand) == LLVMTypeOf(instruction) && draft_takes(draft) &&
                operand != instruction)
                chosen = operand;
        }
        if (chosen)
            draft_replace(instruction, chosen);
    }
}

// A load gives way to what was last stored at its address, in the order of the text.
void forward_stores(Draft *draft) {
    g_autoptr(GHashTable) stores = g_hash_table_new(NULL, NULL);
    for (unsigned i = 0; i < draft->instructions->len; i++) {
        LLVMValueRef instruction = draft->instructions->pdata[i];
        if (LLVMIsAStoreInst(instruction))
            g_hash_table_insert(stores, LLVMGetOperand(instruction, 1), instruction);
        LLVMValueRef store = LLVMIsALoadInst(instruction)
                                 ? g_hash_table_lookup(stores, LLVMGetOperand(instruction, 0))
                                 : NULL;
        LLVMValueRef value = store ? LLVMGetOperand(store, 0) : NULL;
        if (value && value != instruction && function_of(store) == function_of(instruction) &&
            LLVMTypeOf(value) == LLVMTypeOf(instruction) && draft_takes(draft))
            draft_replace(instruction, value);
    }
}
