// Changes to one instruction.
#include "fuzz/mutate/changes.h"
#include "verify/r600/stage.h"
#include "verify/term/bits.h"

enum { MAX_NUDGE = 4 };

LLVMValueRef mutation_value(Mutation *mutation, LLVMValueRef before, LLVMTypeRef type) {
    g_autoptr(GPtrArray) values = g_ptr_array_new();
    for (LLVMValueRef p = LLVMGetFirstParam(mutation->program->function); p;
         p = LLVMGetNextParam(p))
        if (LLVMTypeOf(p) == type)
            g_ptr_array_add(values, p);
    for (LLVMValueRef i = before; !LLVMIsAPHINode(before) && (i = LLVMGetPreviousInstruction(i));)
        if (LLVMTypeOf(i) == type)
            g_ptr_array_add(values, i);
    return values->len ? RANDOM_ITEM(mutation->random, values) : NULL;
}

void mutation_add_parameters(Mutation *mutation, LLVMValueRef const *inputs, unsigned count) {
    FuzzProgram *program = mutation->program;
    LLVMTypeRef type = LLVMGlobalGetValueType(program->function);
    program->function = edit_signature(program->function, LLVMGetReturnType(type),
                                       LLVMIsFunctionVarArg(type), inputs, count);
}

static bool is_number(LLVMValueRef value) {
    return type_width(LLVMTypeOf(value)) && type_width(LLVMTypeOf(value)) <= MAX_WIDTH;
}

// A target's intrinsics and assembly take small constants for an instruction's fields, but do not
// declare their range.
static bool is_field(LLVMValueRef user, LLVMValueRef operand) {
    LLVMValueRef callee = LLVMIsACallInst(user) ? LLVMGetCalledValue(user) : NULL;
    return callee && LLVMIsAConstantInt(operand) &&
           (LLVMIsAInlineAsm(callee) || g_str_has_prefix(llvm_name(callee), "llvm.r600.") ||
            g_str_has_prefix(llvm_name(callee), "llvm.hexagon."));
}

// Another offset or size would most likely leave its object, and make the program undefined.
int mutation_operand(Mutation *mutation, LLVMValueRef user) {
    int count = LLVMGetNumOperands(user);
    if (!count || LLVMIsAGetElementPtrInst(user) || LLVMIsAAllocaInst(user) ||
        LLVMIsAMemIntrinsic(user))
        return -1;
    int first = (int)random_below(mutation->random, count);
    for (int i = 0; i < count; i++) {
        LLVMValueRef operand = LLVMGetOperand(user, (first + i) % count);
        if (is_number(operand) && !is_field(user, operand))
            return (first + i) % count;
    }
    return -1;
}

// Selection turns on exact values, so half of the new constants lie next to the old.
static LLVMValueRef new_constant(Random *random, LLVMValueRef old) {
    LLVMTypeRef type = LLVMTypeOf(old);
    if (!LLVMIsAConstantInt(old) || type_is_vector(type) || type_width(type) > 64 ||
        random_percent(random, 50))
        return generate_constant(random, type);
    uint64_t bits = LLVMConstIntGetSExtValue(old), nudge = random_between(random, 1, MAX_NUDGE);
    const uint64_t choices[] = {bits + nudge, bits - nudge, bits << 1, bits >> 1, ~bits, -bits};
    return LLVMConstInt(type, RANDOM_PICK(random, choices) & bits_mask(type_width(type)), false);
}

bool change_constant(Mutation *mutation, LLVMValueRef instruction) {
    int index = mutation_operand(mutation, instruction);
    if (index < 0 || LLVMIsATerminatorInst(instruction))
        return false;
    LLVMValueRef old = LLVMGetOperand(instruction, index);
    if (!LLVMIsAConstant(old) && (index == 0 || random_percent(mutation->random, 50)))
        return false;
    LLVMValueRef constant = new_constant(mutation->random, old);
    LLVMSetOperand(instruction, index, constant);
    return constant != old;
}

bool change_operand(Mutation *mutation, LLVMValueRef instruction) {
    int index = mutation_operand(mutation, instruction);
    if (index < 0)
        return false;
    LLVMValueRef old = LLVMGetOperand(instruction, index);
    LLVMValueRef other = mutation_value(mutation, instruction, LLVMTypeOf(old));
    if (other)
        LLVMSetOperand(instruction, index, other);
    return other && other != old;
}

static LLVMValueRef other_operation(Mutation *mutation, LLVMValueRef old) {
    static const LLVMOpcode INTEGER[] = {LLVMAdd, LLVMAdd, LLVMSub,  LLVMSub, LLVMMul,
                                         LLVMAnd, LLVMOr,  LLVMXor,  LLVMAnd, LLVMOr,
                                         LLVMXor, LLVMShl, LLVMLShr, LLVMAShr};
    static const LLVMOpcode FLOAT[] = {LLVMFAdd, LLVMFSub, LLVMFMul};
    static const LLVMOpcode TWINS[][2] = {
        {LLVMZExt, LLVMSExt}, {LLVMUIToFP, LLVMSIToFP}, {LLVMFPToUI, LLVMFPToSI}};
    LLVMBuilderRef builder = mutation->builder;
    Random *random = mutation->random;
    for (size_t i = 0; i < 2 * G_N_ELEMENTS(TWINS); i++)
        if (LLVMGetInstructionOpcode(old) == TWINS[i / 2][i % 2])
            return LLVMBuildCast(builder, TWINS[i / 2][1 - i % 2], LLVMGetOperand(old, 0),
                                 LLVMTypeOf(old), "");
    if (!LLVMIsACmpInst(old) && !LLVMIsABinaryOperator(old))
        return NULL;
    LLVMValueRef x = LLVMGetOperand(old, 0), y = LLVMGetOperand(old, 1);
    if (LLVMIsAICmpInst(old))
        return LLVMBuildICmp(builder, random_between(random, LLVMIntEQ, LLVMIntSLE), x, y, "");
    if (LLVMIsAFCmpInst(old))
        return LLVMBuildFCmp(builder, random_between(random, LLVMRealOEQ, LLVMRealUNE), x, y, "");
    LLVMOpcode opcode = type_is_integer(LLVMTypeOf(old)) ? RANDOM_PICK(random, INTEGER)
                                                         : RANDOM_PICK(random, FLOAT);
    return LLVMBuildBinOp(builder, opcode, x, y, "");
}

static bool replace(LLVMValueRef old, LLVMValueRef value) {
    if (!value || value == old)
        return false;
    LLVMReplaceAllUsesWith(old, value);
    LLVMInstructionEraseFromParent(old);
    return true;
}

bool change_operation(Mutation *mutation, LLVMValueRef instruction) {
    return replace(instruction, other_operation(mutation, instruction));
}

bool change_order(G_GNUC_UNUSED Mutation *mutation, LLVMValueRef instruction) {
    unsigned first = LLVMIsASelectInst(instruction) != NULL;
    if (!first && !LLVMIsABinaryOperator(instruction) && !LLVMIsACmpInst(instruction) &&
        !LLVMIsAShuffleVectorInst(instruction))
        return false;
    LLVMValueRef x = LLVMGetOperand(instruction, first), y = LLVMGetOperand(instruction, first + 1);
    LLVMSetOperand(instruction, first, y);
    LLVMSetOperand(instruction, first + 1, x);
    return x != y;
}

bool change_access(Mutation *mutation, LLVMValueRef instruction) {
    if ((!LLVMIsALoadInst(instruction) && !LLVMIsAStoreInst(instruction)) ||
        LLVMGetOrdering(instruction))
        return false;
    if (LLVMGetAlignment(instruction) > 1 && random_percent(mutation->random, 30))
        LLVMSetAlignment(instruction, LLVMGetAlignment(instruction) / 2);
    else
        LLVMSetVolatile(instruction, !LLVMGetVolatile(instruction));
    return true;
}

// Takes an instruction out, which brings its neighbours together.
bool change_to_operand(Mutation *mutation, LLVMValueRef instruction) {
    if (LLVMIsAStoreInst(instruction)) {
        LLVMInstructionEraseFromParent(instruction);
        return true;
    }
    int index = mutation_operand(mutation, instruction);
    LLVMValueRef operand = index < 0 ? NULL : LLVMGetOperand(instruction, index);
    return operand && !LLVMIsAPHINode(instruction) && !LLVMIsATerminatorInst(instruction) &&
           !LLVMIsAConstant(operand) && LLVMTypeOf(operand) == LLVMTypeOf(instruction) &&
           replace(instruction, operand);
}

bool change_to_parameter(Mutation *mutation, LLVMValueRef instruction) {
    if (!is_number(instruction) || !type_is_plain(LLVMTypeOf(instruction)) ||
        LLVMIsAPHINode(instruction) || LLVMIsATerminatorInst(instruction) ||
        is_shader(mutation->program->function))
        return false;
    mutation_add_parameters(mutation, &instruction, 1);
    return true;
}
