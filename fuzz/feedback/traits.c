#include "fuzz/feedback/traits.h"

#include "backend/llvm/edit.h"
#include "backend/llvm/types.h"
#include "support/arena.h"

enum { DETAILED_OPERANDS = 3, WORD_BYTES = 4, ARGUMENT_REGISTER_BYTES = 24 };

typedef enum Detail {
    // Below these, a bit for each operand that is constant.
    DETAIL_VOLATILE = 1 << DETAILED_OPERANDS,
    DETAIL_UNALIGNED = DETAIL_VOLATILE << 1,
    DETAIL_UNUSED = DETAIL_UNALIGNED << 1,
} Detail;

static uint32_t hash_type(LLVMTypeRef type) {
    return LLVMGetTypeKind(type_element(type)) << 24 ^ type_width(type) << 12 ^ type_lanes(type);
}

// Empty unless `value` calls an intrinsic.
static const char *intrinsic_name(LLVMValueRef value) {
    LLVMValueRef callee = LLVMIsACallInst(value) ? LLVMGetCalledValue(value) : NULL;
    return callee && LLVMIsAFunction(callee) && LLVMGetIntrinsicID(callee) ? llvm_name(callee) : "";
}

// The type that it works on, where the result does not say.
static LLVMTypeRef operand_type(LLVMValueRef value) {
    bool has_one = LLVMIsAInstruction(value) && LLVMGetNumOperands(value) &&
                   !LLVMIsACallInst(value) && !LLVMIsALoadInst(value);
    return LLVMTypeOf(has_one ? LLVMGetOperand(value, 0) : value);
}

static uint32_t hash_operation(LLVMValueRef value) {
    uint32_t hash = hash_mix(g_str_hash(intrinsic_name(value)), LLVMGetInstructionOpcode(value));
    return hash_mix(hash_mix(hash, hash_type(LLVMTypeOf(value))), hash_type(operand_type(value)));
}

static unsigned predicate(LLVMValueRef value) {
    return LLVMIsAICmpInst(value)   ? LLVMGetICmpPredicate(value)
           : LLVMIsAFCmpInst(value) ? LLVMGetFCmpPredicate(value)
                                    : 0;
}

static unsigned details(LLVMValueRef instruction) {
    if (LLVMIsALoadInst(instruction) || LLVMIsAStoreInst(instruction)) {
        unsigned bytes = MIN(type_bytes(operand_type(instruction)), WORD_BYTES);
        bool unused = LLVMIsALoadInst(instruction) && !LLVMGetFirstUse(instruction);
        return (LLVMGetVolatile(instruction) ? DETAIL_VOLATILE : 0) |
               (LLVMGetAlignment(instruction) < bytes ? DETAIL_UNALIGNED : 0) |
               (unused ? DETAIL_UNUSED : 0);
    }
    unsigned found = 0;
    for (int i = 0; i < MIN(LLVMGetNumOperands(instruction), DETAILED_OPERANDS); i++) {
        LLVMValueRef operand = LLVMGetOperand(instruction, i);
        found |= (LLVMIsAConstant(operand) && type_width(LLVMTypeOf(operand))) << i;
    }
    return found;
}

// 0, or a number for each way in which a parameter may be extended.
static unsigned extension_of(LLVMValueRef function, LLVMAttributeIndex position) {
    static const char *const NAMES[] = {"zeroext", "signext"};
    for (unsigned i = 0; i < G_N_ELEMENTS(NAMES); i++)
        if (edit_attribute(function, position, NAMES[i]))
            return i + 1;
    return 0;
}

static void add(GArray *traits, GHashTable *seen, Trait trait) {
    trait.hash = hash_mix(trait.hash, trait.kind);
    if (g_hash_table_add(seen, GUINT_TO_POINTER(trait.hash)))
        g_array_append_val(traits, trait);
}

GArray *traits_of(LLVMValueRef function) {
    GArray *traits = g_array_new(false, false, sizeof(Trait));
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    unsigned bytes = 0, position = 0;
    for (LLVMValueRef p = LLVMGetFirstParam(function); p; p = LLVMGetNextParam(p)) {
        add(traits, seen, (Trait){hash_operation(p), TRAIT_OPERATION, p});
        unsigned extension = extension_of(function, ++position);
        if (extension && LLVMGetFirstUse(p))
            add(traits, seen, (Trait){hash_mix(hash_operation(p), extension), TRAIT_DETAIL, p});
        unsigned size = MAX(type_bytes(LLVMTypeOf(p)), WORD_BYTES);
        bytes += size + (size > WORD_BYTES ? bytes % (2 * WORD_BYTES) : 0);
        if (bytes > ARGUMENT_REGISTER_BYTES && LLVMGetFirstUse(p))
            add(traits, seen, (Trait){hash_operation(p), TRAIT_DETAIL, p});
    }
    g_autoptr(GPtrArray) instructions = edit_instructions(function);
    for (unsigned i = 0; i < instructions->len; i++) {
        LLVMValueRef value = instructions->pdata[i];
        uint32_t hash = hash_operation(value);
        add(traits, seen, (Trait){hash, TRAIT_OPERATION, value});
        uint32_t detailed = hash_mix(hash_mix(hash, predicate(value)), details(value));
        add(traits, seen, (Trait){detailed, TRAIT_DETAIL, value});
        for (int k = 0; k < LLVMGetNumOperands(value); k++) {
            LLVMValueRef source = LLVMGetOperand(value, k);
            if (!LLVMIsAInstruction(source))
                continue;
            unsigned order = LLVMIsAFCmpInst(source) ? predicate(source) : 0;
            uint32_t pair = hash_mix(hash_mix(hash, hash_operation(source)), order);
            add(traits, seen, (Trait){pair, TRAIT_PAIR, value});
        }
    }
    return traits;
}
