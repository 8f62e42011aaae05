#include "fuzz/feedback/traits.h"

#include "backend/llvm/edit.h"
#include "backend/llvm/types.h"
#include "support/arena.h"

enum { DETAILED_OPERANDS = 3, WORD_BYTES = 4 };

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

static void add(GArray *traits, GHashTable *seen, Trait trait) {
    trait.hash = hash_mix(trait.hash, trait.kind);
    if (g_hash_table_add(seen, GUINT_TO_POINTER(trait.hash)))
        g_array_append_val(traits, trait);
}

GArray *traits_of(LLVMValueRef function) {
    GArray *traits = g_array_new(false, false, sizeof(Trait));
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    for (LLVMValueRef p = LLVMGetFirstParam(function); p; p = LLVMGetNextParam(p))
        add(traits, seen, (Trait){hash_operation(p), TRAIT_OPERATION, p, NULL});
    g_autoptr(GPtrArray) instructions = edit_instructions(function);
    for (unsigned i = 0; i < instructions->len; i++) {
        LLVMValueRef value = instructions->pdata[i];
        uint32_t hash = hash_operation(value);
        add(traits, seen, (Trait){hash, TRAIT_OPERATION, value, NULL});
        uint32_t detailed = hash_mix(hash_mix(hash, predicate(value)), details(value));
        add(traits, seen, (Trait){detailed, TRAIT_DETAIL, value, NULL});
        for (int k = 0; k < LLVMGetNumOperands(value); k++) {
            LLVMValueRef source = LLVMGetOperand(value, k);
            if (!LLVMIsAInstruction(source))
                continue;
            unsigned order = LLVMIsAFCmpInst(source) ? predicate(source) : 0;
            uint32_t pair = hash_mix(hash_mix(hash, hash_operation(source)), order);
            add(traits, seen, (Trait){pair, TRAIT_PAIR, value, source});
        }
    }
    return traits;
}

// The C API has no name for an opcode or a predicate, but the printed instruction does.
static void append_name(GString *text, LLVMValueRef value, bool with_predicate) {
    g_autoptr(LLVMMessage) printed = LLVMPrintValueToString(value);
    g_autoptr(GRegex) regex = g_regex_new("^ *(?:%(?:\"[^\"]*\"|\\S+) = )?(?:\\w*tail "
                                          ")?(\\w+)(?:(?<=cmp).*?( \\w+) (?:<|\\S+ \\S+,))?",
                                          G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    g_regex_match(regex, printed, 0, &match);
    g_autofree char *name =
        g_match_info_expand_references(match, with_predicate ? "\\1\\2" : "\\1", NULL);
    g_string_append(text, name);
}

static void append_type(GString *text, const char *before, LLVMTypeRef type) {
    g_autoptr(LLVMMessage) printed = LLVMPrintTypeToString(type);
    g_string_append_printf(text, "%s%s", before, printed);
}

static void append_operation(GString *text, LLVMValueRef value, bool with_predicate) {
    LLVMTypeRef result = LLVMTypeOf(value), operand = operand_type(value);
    if (*intrinsic_name(value)) {
        g_string_append(text, intrinsic_name(value));
        return;
    }
    if (LLVMIsAArgument(value))
        g_string_append(text, "argument");
    else
        append_name(text, value, with_predicate);
    bool is_plain = LLVMIsACmpInst(value) || LLVMGetTypeKind(result) == LLVMVoidTypeKind;
    append_type(text, " ", is_plain || !LLVMIsASelectInst(value) ? operand : result);
    if (!is_plain && operand != result)
        append_type(text, LLVMIsASelectInst(value) ? " by " : " to ",
                    LLVMIsASelectInst(value) ? operand : result);
}

char *trait_describe(const Trait *trait) {
    static const char *const DETAILS[] = {"operand 1 constant", "operand 2 constant",
                                          "operand 3 constant", "volatile",
                                          "unaligned",          "unused"};
    GString *text = g_string_new(NULL);
    append_operation(text, trait->value, trait->kind == TRAIT_DETAIL);
    for (size_t i = 0; trait->kind == TRAIT_DETAIL && i < G_N_ELEMENTS(DETAILS); i++)
        if (details(trait->value) >> i & 1)
            g_string_append_printf(text, ", %s", DETAILS[i]);
    if (trait->source) {
        g_string_append(text, " of ");
        append_operation(text, trait->source, LLVMIsAFCmpInst(trait->source));
    }
    return g_string_free(text, false);
}
