#include "verify/ir/protector.h"

#include "verify/ir/run.h"

enum { DEFAULT_BUFFER_BYTES = 8, MAX_DEPTH = 16 };

typedef struct Heuristic {
    LLVMTargetDataRef layout;
    bool is_strong;
    uint64_t buffer_bytes;
} Heuristic;

static Protection type_protection(const Heuristic *heuristic, LLVMTypeRef type) {
    if (LLVMGetTypeKind(type) == LLVMArrayTypeKind) {
        LLVMTypeRef element = LLVMGetElementType(type);
        bool is_buffer = element == LLVMInt8TypeInContext(LLVMGetTypeContext(type)) &&
                         LLVMGetArrayLength2(type) > heuristic->buffer_bytes;
        if (heuristic->is_strong || is_buffer)
            return PROTECTION_REQUIRED;
        return type_protection(heuristic, element) ? PROTECTION_ARGUABLE : PROTECTION_NONE;
    }
    Protection most = PROTECTION_NONE;
    bool is_struct = LLVMGetTypeKind(type) == LLVMStructTypeKind;
    for (unsigned i = 0; is_struct && i < LLVMCountStructElementTypes(type); i++) {
        Protection own = type_protection(heuristic, LLVMStructGetTypeAtIndex(type, i));
        most = MAX(most, own);
    }
    return most;
}

typedef struct Uses {
    bool is_written, is_taken;
} Uses;

static void find_uses(LLVMValueRef pointer, unsigned depth, GHashTable *seen, Uses *uses) {
    for (LLVMUseRef use = LLVMGetFirstUse(pointer); use; use = LLVMGetNextUse(use)) {
        LLVMValueRef user = LLVMGetUser(use);
        bool calls = LLVMIsACallInst(user) && !LLVMIsAIntrinsicInst(user);
        uses->is_taken |= calls || LLVMIsAInvokeInst(user) ||
                          (LLVMIsAStoreInst(user) && LLVMGetOperand(user, 0) == pointer);
        uses->is_written |= LLVMIsAStoreInst(user) || LLVMIsAMemIntrinsic(user) ||
                            LLVMIsAAtomicRMWInst(user) || LLVMIsAAtomicCmpXchgInst(user);
        bool passes_on = LLVMIsAGetElementPtrInst(user) || LLVMIsASelectInst(user) ||
                         LLVMIsAPHINode(user) || LLVMIsACastInst(user);
        if (passes_on && depth < MAX_DEPTH && g_hash_table_add(seen, user))
            find_uses(user, depth + 1, seen, uses);
    }
}

static Protection count_protection(const Heuristic *heuristic, LLVMValueRef alloca) {
    LLVMValueRef count = LLVMGetOperand(alloca, 0);
    if (!LLVMIsAConstantInt(count) || heuristic->is_strong)
        return PROTECTION_REQUIRED;
    Bits number = MIN(constant_bits(count), UINT32_MAX);
    if (number * LLVMABISizeOfType(heuristic->layout, LLVMGetAllocatedType(alloca)) <=
        heuristic->buffer_bytes)
        return PROTECTION_NONE;
    return number > heuristic->buffer_bytes ? PROTECTION_REQUIRED : PROTECTION_ARGUABLE;
}

static Protection local_protection(const Function *function, const Object *local) {
    Position whole = whole_of(function->value);
    Heuristic heuristic = {function->program->layout,
                           attribute_find(whole, "sspstrong") || attribute_find(whole, "sspreq"),
                           DEFAULT_BUFFER_BYTES};
    if (!LLVMIsAAllocaInst(local->value) || !(heuristic.is_strong || attribute_find(whole, "ssp")))
        return PROTECTION_NONE;
    g_autofree char *size = attribute_text(function->value, "stack-protector-buffer-size");
    if (size)
        heuristic.buffer_bytes = g_ascii_strtoull(size, NULL, 0);
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    Uses uses = {0};
    find_uses(local->value, 0, seen, &uses);
    // A backend may delete one that nothing writes.
    if (!uses.is_taken && !uses.is_written)
        return PROTECTION_NONE;
    LLVMValueRef count = LLVMGetOperand(local->value, 0);
    if (!LLVMIsAConstantInt(count) || constant_bits(count) != 1)
        return count_protection(&heuristic, local->value);
    return heuristic.is_strong && uses.is_taken
               ? PROTECTION_REQUIRED
               : type_protection(&heuristic, LLVMGetAllocatedType(local->value));
}

void find_protection(Function *function) {
    Position whole = whole_of(function->value);
    if (attribute_find(whole, "safestack"))
        return;
    function->protection = attribute_find(whole, "sspreq") ? PROTECTION_REQUIRED : PROTECTION_NONE;
    for (guint i = 0; i < function->locals->len; i++) {
        Object *local = function->locals->pdata[i];
        local->protection = local_protection(function, local);
        function->protection = MAX(function->protection, local->protection);
    }
}
