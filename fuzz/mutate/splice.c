// Copies a computation from another function into this one, in the path of one of its values.
#include "fuzz/mutate/changes.h"
#include "verify/r600/stage.h"

enum { MAX_DEPTH = 4, MAX_COPIED = 10, MAX_TRIES = 8 };

typedef struct Splice {
    Mutation *mutation;
    LLVMValueRef before;
    LLVMValueRef replaced; // the copy takes it as its first input of that type
    GHashTable *copies;
    GPtrArray *inputs; // stand-ins for new parameters
} Splice;

// Such an instruction names no global but an intrinsic, and no block.
static bool can_move(LLVMValueRef value) {
    if (!LLVMIsAInstruction(value) || LLVMIsAPHINode(value) || edit_has_effect(value))
        return false;
    bool is_call = LLVMIsACallInst(value);
    if (is_call && !LLVMGetIntrinsicID(LLVMGetCalledValue(value)))
        return false;
    for (int i = 0; i < LLVMGetNumOperands(value) - is_call; i++) {
        LLVMValueRef operand = LLVMGetOperand(value, i);
        bool is_pair = LLVMIsAExtractValueInst(value) && LLVMIsACallInst(operand);
        if ((!type_width(LLVMTypeOf(operand)) && !is_pair) || LLVMIsAConstantExpr(operand))
            return false;
    }
    return !LLVMIsAAllocaInst(value);
}

static LLVMValueRef input(Splice *splice, LLVMTypeRef type) {
    if (splice->replaced && LLVMTypeOf(splice->replaced) == type)
        return g_steal_pointer(&splice->replaced);
    LLVMValueRef value = mutation_value(splice->mutation, splice->before, type);
    if (value && random_percent(splice->mutation->random, 50))
        return value;
    value = LLVMBuildFreeze(splice->mutation->builder, LLVMGetPoison(type), "");
    g_ptr_array_add(splice->inputs, value);
    return value;
}

static LLVMValueRef declare(LLVMModuleRef module, LLVMValueRef intrinsic) {
    LLVMValueRef own = LLVMGetNamedFunction(module, llvm_name(intrinsic));
    return own ? own
               : LLVMAddFunction(module, llvm_name(intrinsic), LLVMGlobalGetValueType(intrinsic));
}

// NOLINTNEXTLINE(misc-no-recursion): MAX_COPIED bounds it.
static LLVMValueRef copy(Splice *splice, LLVMValueRef value, unsigned depth) {
    if (LLVMIsAFunction(value))
        return declare(splice->mutation->program->module, value);
    if (LLVMIsAConstant(value))
        return value;
    LLVMValueRef made = g_hash_table_lookup(splice->copies, value);
    if (made)
        return made;
    // It goes deeper rather than take an input that is awkward to pass.
    bool wanted = depth > 0 || !type_is_plain(LLVMTypeOf(value));
    if (wanted && can_move(value) && g_hash_table_size(splice->copies) < MAX_COPIED) {
        g_hash_table_insert(splice->copies, value, NULL);
        made = LLVMInstructionClone(value);
        for (int i = 0; i < LLVMGetNumOperands(value); i++)
            LLVMSetOperand(made, i, copy(splice, LLVMGetOperand(value, i), depth - (depth > 0)));
        LLVMInsertIntoBuilder(splice->mutation->builder, made);
    } else {
        made = input(splice, LLVMTypeOf(value));
    }
    g_hash_table_insert(splice->copies, value, made);
    return made;
}

static LLVMValueRef choose_root(Mutation *mutation, LLVMTypeRef type) {
    g_autoptr(GPtrArray) instructions = edit_instructions(mutation->donor->function);
    for (unsigned i = 0; i < MAX_TRIES; i++) {
        LLVMValueRef root = RANDOM_ITEM(mutation->random, instructions);
        if (LLVMTypeOf(root) == type && can_move(root))
            return root;
    }
    return NULL;
}

bool change_by_splice(Mutation *mutation, LLVMValueRef instruction) {
    int index = mutation_operand(mutation, instruction);
    if (!mutation->donor || index < 0 || LLVMIsAPHINode(instruction) ||
        is_shader(mutation->program->function))
        return false;
    LLVMValueRef old = LLVMGetOperand(instruction, index);
    LLVMValueRef root = LLVMIsAConstant(old) ? NULL : choose_root(mutation, LLVMTypeOf(old));
    if (!root)
        return false;
    g_autoptr(GHashTable) copies = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) inputs = g_ptr_array_new();
    Splice splice = {mutation, instruction, old, copies, inputs};
    LLVMSetOperand(instruction, index,
                   copy(&splice, root, random_between(mutation->random, 1, MAX_DEPTH)));
    mutation_add_parameters(mutation, (LLVMValueRef *)inputs->pdata, inputs->len);
    return true;
}
