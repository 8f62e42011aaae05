#include "reducers/hazards.h"

#include "backend/llvm/edit.h"
#include "backend/llvm/types.h"
#include "reducers/flow.h"
#include "reducers/program.h"

typedef bool LaneTest(LLVMValueRef lane, uint64_t bound);

static bool any_lane(LLVMValueRef value, LaneTest *test, uint64_t bound) {
    if (!LLVMIsAConstant(value))
        return false;
    if (!type_is_vector(LLVMTypeOf(value)))
        return test(value, bound);
    for (unsigned i = 0; i < type_lanes(LLVMTypeOf(value)); i++) {
        LLVMValueRef lane = LLVMGetAggregateElement(value, i);
        if (lane && test(lane, bound))
            return true;
    }
    return false;
}

static bool is_undefined(LLVMValueRef lane, G_GNUC_UNUSED uint64_t bound) {
    return LLVMIsUndef(lane);
}

static bool is_zero(LLVMValueRef lane, G_GNUC_UNUSED uint64_t bound) {
    return LLVMIsNull(lane);
}

static bool is_at_least(LLVMValueRef lane, uint64_t bound) {
    return LLVMIsAConstantInt(lane) && type_width(LLVMTypeOf(lane)) <= 64 &&
           LLVMConstIntGetZExtValue(lane) >= bound;
}

static LLVMValueRef base_of(LLVMValueRef pointer) {
    // The bound stops at an address that is its own base, as unreachable code may have.
    for (unsigned depth = 0; depth < 64 && LLVMIsAGetElementPtrInst(pointer); depth++)
        pointer = LLVMGetOperand(pointer, 0);
    return pointer;
}

static bool is_only_read(LLVMValueRef pointer) {
    for (LLVMUseRef use = LLVMGetFirstUse(pointer); use; use = LLVMGetNextUse(use)) {
        LLVMValueRef user = LLVMGetUser(use);
        if (!LLVMIsALoadInst(user) && !(LLVMIsAGetElementPtrInst(user) && is_only_read(user)))
            return false;
    }
    return true;
}

static bool is_made_up(LLVMValueRef pointer) {
    return LLVMGetTypeKind(LLVMTypeOf(pointer)) == LLVMPointerTypeKind &&
           (LLVMIsAConstantPointerNull(pointer) ||
            (LLVMIsAConstantExpr(pointer) && LLVMGetConstOpcode(pointer) == LLVMIntToPtr));
}

static bool is_assumption(LLVMValueRef instruction) {
    return LLVMIsACallInst(instruction) &&
           g_str_equal(llvm_name(LLVMGetCalledValue(instruction)), "llvm.assume");
}

static void count_operands(LLVMValueRef instruction, unsigned *counts) {
    for (int i = 0; i < LLVMGetNumOperands(instruction); i++) {
        LLVMValueRef operand = LLVMGetOperand(instruction, i);
        if (!operand)
            continue;
        counts[HAZARD_UNDEFINED_VALUE] += any_lane(operand, is_undefined, 0);
        counts[HAZARD_CONSTANT_ADDRESS] += is_made_up(operand) && !LLVMIsAICmpInst(instruction);
        counts[HAZARD_BROKEN_PROMISE] +=
            is_assumption(instruction) && any_lane(operand, is_zero, 0);
    }
}

static void count_instruction(LLVMValueRef instruction, unsigned *counts) {
    count_operands(instruction, counts);
    int operands = LLVMGetNumOperands(instruction);
    LLVMValueRef first = operands ? LLVMGetOperand(instruction, 0) : NULL;
    LLVMValueRef last = operands ? LLVMGetOperand(instruction, operands - 1) : NULL;
    switch (LLVMGetInstructionOpcode(instruction)) {
    case LLVMUnreachable:
        counts[HAZARD_UNREACHABLE]++;
        break;
    case LLVMIntToPtr:
        counts[HAZARD_CONSTANT_ADDRESS] += LLVMIsAConstant(first) != NULL;
        break;
    case LLVMLoad:
        counts[HAZARD_UNINITIALISED] +=
            LLVMIsAAllocaInst(base_of(first)) && is_only_read(base_of(first));
        break;
    case LLVMUDiv:
    case LLVMSDiv:
    case LLVMURem:
    case LLVMSRem:
        counts[HAZARD_DIVISION] += any_lane(last, is_zero, 0);
        break;
    case LLVMShl:
    case LLVMLShr:
    case LLVMAShr:
        counts[HAZARD_OUT_OF_RANGE] += any_lane(last, is_at_least, type_width(LLVMTypeOf(first)));
        break;
    case LLVMExtractElement:
    case LLVMInsertElement:
        counts[HAZARD_OUT_OF_RANGE] += any_lane(last, is_at_least, type_lanes(LLVMTypeOf(first)));
        break;
    default:
        break;
    }
}

Hazards hazards_count(LLVMModuleRef module, bool is_run) {
    Hazards hazards = {0};
    g_autoptr(GPtrArray) instructions = program_instructions(module);
    for (unsigned i = 0; i < instructions->len; i++)
        count_instruction(instructions->pdata[i], hazards.counts);
    for (LLVMValueRef f = LLVMGetFirstFunction(module); f; f = LLVMGetNextFunction(f))
        if (is_run || edit_attribute(f, LLVMAttributeFunctionIndex, "mustprogress") ||
            edit_attribute(f, LLVMAttributeFunctionIndex, "willreturn"))
            hazards.counts[HAZARD_ENDLESS_LOOP] += flow_count_endless(f);
    return hazards;
}

bool hazards_grew(const Hazards *before, const Hazards *after) {
    for (Hazard kind = 0; kind < HAZARD_COUNT; kind++)
        if (after->counts[kind] > before->counts[kind])
            return true;
    return false;
}
