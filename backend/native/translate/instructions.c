// The instructions and constant expressions that compute a value from others.
#include "backend/native/data.h"
#include "backend/native/translate/translator.h"

// Those that work lane by lane. OP_CONSTANT stands for none.
// clang-format off
static const DagOp LANEWISE[] = {
    [LLVMAdd] = OP_ADD,       [LLVMSub] = OP_SUB,       [LLVMMul] = OP_MUL,
    [LLVMUDiv] = OP_UDIV,     [LLVMSDiv] = OP_SDIV,     [LLVMURem] = OP_UREM,
    [LLVMSRem] = OP_SREM,     [LLVMShl] = OP_SHL,       [LLVMLShr] = OP_SRL,
    [LLVMAShr] = OP_SRA,      [LLVMAnd] = OP_AND,       [LLVMOr] = OP_OR,
    [LLVMXor] = OP_XOR,       [LLVMFAdd] = OP_FADD,     [LLVMFSub] = OP_FSUB,
    [LLVMFMul] = OP_FMUL,     [LLVMFDiv] = OP_FDIV,     [LLVMFRem] = OP_FREM,
    [LLVMFNeg] = OP_FNEG,     [LLVMTrunc] = OP_TRUNCATE, [LLVMZExt] = OP_ZERO_EXTEND,
    [LLVMSExt] = OP_SIGN_EXTEND, [LLVMFPToUI] = OP_FP_TO_UINT, [LLVMFPToSI] = OP_FP_TO_SINT,
    [LLVMUIToFP] = OP_UINT_TO_FP, [LLVMSIToFP] = OP_SINT_TO_FP, [LLVMFPTrunc] = OP_FP_ROUND,
    [LLVMFPExt] = OP_FP_EXTEND, [LLVMICmp] = OP_SETCC,  [LLVMFCmp] = OP_SETCC,
};

// From LLVMIntEQ on. LLVM numbers its predicates on floats just as Relation does.
static const Relation RELATIONS[] = {
    EQUAL, UNEQUAL,
    UNSIGNED | GREATER, UNSIGNED | GREATER | EQUAL, UNSIGNED | LESS, UNSIGNED | LESS | EQUAL,
    GREATER, GREATER | EQUAL, LESS, LESS | EQUAL,
};
// clang-format on

static Datum translate_lanewise(Translator *t, LLVMValueRef instruction, LLVMOpcode opcode) {
    DagValue model = {.op = LANEWISE[opcode], lane_mode_of(t, instruction)};
    if (opcode == LLVMICmp)
        model.number = RELATIONS[LLVMGetICmpPredicate(instruction) - LLVMIntEQ];
    if (opcode == LLVMFCmp)
        model.number = LLVMGetFCmpPredicate(instruction);
    Datum operands[MAX_INPUTS] = {0};
    unsigned count = LLVMGetNumOperands(instruction);
    for (unsigned i = 0; i < count; i++)
        operands[i] = operand_datum(t, instruction, i);
    // As a sum it can join an address.
    if (opcode == LLVMOr && model.mode == POINTER &&
        LLVMIsAConstantInt(LLVMGetOperand(instruction, 1)) && LLVMIsAInstruction(instruction) &&
        LLVMGetIsDisjoint(instruction))
        model.op = OP_ADD;
    return datum_map(t->d, model, operands, count);
}

static Datum translate_select(Translator *t, LLVMValueRef instruction) {
    Dag *d = t->d;
    Datum in[] = {operand_datum(t, instruction, 0), operand_datum(t, instruction, 1),
                  operand_datum(t, instruction, 2)};
    if (LLVMGetTypeKind(LLVMTypeOf(LLVMGetOperand(instruction, 0))) == LLVMVectorTypeKind)
        return datum_map(d, (DagValue){.op = OP_SELECT, lane_mode_of(t, instruction)}, in, 3);
    const TypeParts *form = form_of(t, LLVMTypeOf(instruction));
    for (unsigned i = 1; i < 3; i++)
        in[i] = form->packed ? datum_single(d, datum_packed(d, in[i], form->packed))
                             : datum_lanes(d, in[i]);
    if (LLVMGetTypeKind(LLVMTypeOf(instruction)) == LLVMVectorTypeKind && !form->packed) {
        in[0] = datum_repeated(d, in[0].at[0], form->count);
        return datum_map(d, (DagValue){.op = OP_SELECT, lane_mode_of(t, instruction)}, in, 3);
    }
    Datum result = datum_new(d, in[1].count);
    for (unsigned i = 0; i < result.count; i++)
        result.at[i] = chosen(d, in[0].at[0], in[1].at[i], in[2].at[i]);
    return result;
}

static Datum translate_bitcast(Translator *t, LLVMValueRef instruction) {
    const TypeParts *form = form_of(t, LLVMTypeOf(instruction));
    Datum given = operand_datum(t, instruction, 0);
    Mode lane = form->members.items[0].lane;
    if (!form->packed) {
        Datum result = long_recast(t->d, given, lane, form->count);
        return result.count ? result : datum_recast(t->d, given, lane, form->count);
    }
    given = datum_recast(t->d, given, mode_size(form->packed), 1);
    return datum_single(t->d, bitcast(t->d, form->packed, given.at[0]));
}

static Datum translate_pointer_cast(Translator *t, LLVMValueRef instruction) {
    Datum given = operand_lanes(t, instruction, 0), result = datum_new(t->d, given.count);
    for (unsigned i = 0; i < given.count; i++)
        result.at[i] = resized(t->d, OP_ZERO_EXTEND, lane_mode_of(t, instruction), given.at[i]);
    return result;
}

static DagValue *is_lane(Dag *d, DagValue *index, unsigned lane) {
    return compared_to(d, EQUAL, index, lane);
}

static DagValue *operand_index(Translator *t, LLVMValueRef instruction, unsigned operand) {
    return resized(t->d, OP_ZERO_EXTEND, I32, operand_scalar(t, instruction, operand));
}

static Datum translate_extract_element(Translator *t, LLVMValueRef instruction) {
    Datum lanes = operand_lanes(t, instruction, 0);
    DagValue *index = operand_index(t, instruction, 1), *result = long_extract(t->d, lanes, index);
    if (result)
        return datum_single(t->d, result);
    result = lanes.at[0];
    for (unsigned i = 1; i < lanes.count; i++)
        result = chosen(t->d, is_lane(t->d, index, i), lanes.at[i], result);
    return datum_single(t->d, result);
}

static Datum translate_insert_element(Translator *t, LLVMValueRef instruction) {
    Datum lanes = operand_lanes(t, instruction, 0);
    DagValue *added = operand_scalar(t, instruction, 1), *index = operand_index(t, instruction, 2);
    Datum result = long_insert(t->d, lanes, added, index);
    if (result.count)
        return result;
    result = datum_new(t->d, lanes.count);
    for (unsigned i = 0; i < lanes.count; i++)
        result.at[i] = chosen(t->d, is_lane(t->d, index, i), added, lanes.at[i]);
    return result;
}

static Datum translate_shuffle(Translator *t, LLVMValueRef instruction) {
    if (!LLVMIsAInstruction(instruction))
        compilation_decline(t->c, "a shufflevector constant expression");
    Datum in[] = {operand_lanes(t, instruction, 0), operand_lanes(t, instruction, 1)};
    Datum result = datum_new(t->d, form_of(t, LLVMTypeOf(instruction))->count);
    for (unsigned i = 0; i < result.count; i++) {
        int place = LLVMGetMaskValue(instruction, i);
        unsigned index = place == LLVMGetUndefMaskElem() ? 0 : place;
        result.at[i] = index < in[0].count ? in[0].at[index] : in[1].at[index - in[0].count];
    }
    return result;
}

// The first lane of the part that an extractvalue or insertvalue names.
static unsigned first_lane(Translator *t, LLVMValueRef instruction) {
    LLVMTypeRef type = LLVMTypeOf(LLVMGetOperand(instruction, 0));
    unsigned first = 0;
    for (unsigned i = 0; i < LLVMGetNumIndices(instruction); i++) {
        unsigned index = LLVMGetIndices(instruction)[i];
        bool is_struct = LLVMGetTypeKind(type) == LLVMStructTypeKind;
        for (unsigned k = 0; is_struct && k < index; k++)
            first += form_of(t, LLVMStructGetTypeAtIndex(type, k))->count;
        type = is_struct ? LLVMStructGetTypeAtIndex(type, index) : LLVMGetElementType(type);
        first += is_struct ? 0 : index * form_of(t, type)->count;
    }
    return first;
}

static Datum translate_insert_value(Translator *t, LLVMValueRef instruction) {
    Datum whole = operand_datum(t, instruction, 0), part = operand_lanes(t, instruction, 1);
    whole.at = arena_copy(t->d->arena, whole.at, whole.count * sizeof(DagValue *));
    memcpy(whole.at + first_lane(t, instruction), part.at, part.count * sizeof(DagValue *));
    return whole;
}

Datum translate_instruction(Translator *t, LLVMValueRef instruction, LLVMOpcode opcode) {
    if (opcode < G_N_ELEMENTS(LANEWISE) && LANEWISE[opcode])
        return translate_lanewise(t, instruction, opcode);
    switch (opcode) {
    case LLVMSelect:
        return translate_select(t, instruction);
    case LLVMFreeze:
        return operand_datum(t, instruction, 0);
    case LLVMBitCast:
        return translate_bitcast(t, instruction);
    case LLVMPtrToInt:
    case LLVMPtrToAddr:
    case LLVMIntToPtr:
    case LLVMAddrSpaceCast:
        return translate_pointer_cast(t, instruction);
    case LLVMExtractElement:
        return translate_extract_element(t, instruction);
    case LLVMInsertElement:
        return translate_insert_element(t, instruction);
    case LLVMShuffleVector:
        return translate_shuffle(t, instruction);
    case LLVMExtractValue:
        return (Datum){operand_datum(t, instruction, 0).at + first_lane(t, instruction),
                       form_of(t, LLVMTypeOf(instruction))->count};
    case LLVMInsertValue:
        return translate_insert_value(t, instruction);
    case LLVMAlloca:
    case LLVMLoad:
    case LLVMStore:
    case LLVMGetElementPtr:
        return translate_memory(t, instruction, opcode);
    case LLVMAtomicRMW:
    case LLVMAtomicCmpXchg:
    case LLVMFence:
        return translate_atomic(t, instruction);
    default:
        compilation_decline(t->c, "`%s`", data_describe(t->c, instruction));
    }
}
