// Atomic updates, as loops of a locked load and a conditional store of the word that holds them.
#include "backend/native/translate/translator.h"

// clang-format off
static const DagOp UPDATES[] = {
    [LLVMAtomicRMWBinOpAdd] = OP_ADD,         [LLVMAtomicRMWBinOpSub] = OP_SUB,
    [LLVMAtomicRMWBinOpAnd] = OP_AND,         [LLVMAtomicRMWBinOpOr] = OP_OR,
    [LLVMAtomicRMWBinOpXor] = OP_XOR,         [LLVMAtomicRMWBinOpMax] = OP_SMAX,
    [LLVMAtomicRMWBinOpMin] = OP_SMIN,        [LLVMAtomicRMWBinOpUMax] = OP_UMAX,
    [LLVMAtomicRMWBinOpUMin] = OP_UMIN,       [LLVMAtomicRMWBinOpFAdd] = OP_FADD,
    [LLVMAtomicRMWBinOpFSub] = OP_FSUB,       [LLVMAtomicRMWBinOpFMax] = OP_FMAXNUM,
    [LLVMAtomicRMWBinOpFMin] = OP_FMINNUM,    [LLVMAtomicRMWBinOpUSubSat] = OP_USUBSAT,
    [LLVMAtomicRMWBinOpFMaximum] = OP_FMAXIMUM, [LLVMAtomicRMWBinOpFMinimum] = OP_FMINIMUM,
};
// clang-format on

DagValue *atomic_update(Dag *d, LLVMAtomicRMWBinOp kind, DagValue *old, DagValue *given) {
    DagValue *next;
    switch (kind) {
    case LLVMAtomicRMWBinOpXchg:
        return given;
    case LLVMAtomicRMWBinOpNand:
        return inverted(d, binary(d, OP_AND, old, given));
    case LLVMAtomicRMWBinOpUIncWrap:
        next = with_number(d, OP_ADD, old, 1);
        return chosen(d, compared(d, UNSIGNED | LESS, old, given), next, constant(d, old->mode, 0));
    case LLVMAtomicRMWBinOpUDecWrap:
        return binary(d, OP_UMIN, with_number(d, OP_ADD, old, -1), given);
    case LLVMAtomicRMWBinOpUSubCond:
        next = binary(d, OP_SUB, old, given);
        return chosen(d, compared(d, UNSIGNED | LESS, old, given), old, next);
    default:
        return binary(d, UPDATES[kind], old, given);
    }
}

Datum translate_atomic(Translator *t, LLVMValueRef instruction) {
    Dag *d = t->d;
    const NativeTarget *target = t->c->target;
    if (LLVMIsAFenceInst(instruction)) {
        target->fence(d);
        return (Datum){0};
    }
    bool compares = LLVMIsAAtomicCmpXchgInst(instruction);
    DagValue *address = operand_scalar(t, instruction, 0),
             *given = operand_scalar(t, instruction, 1);
    unsigned bits = mode_size(given->mode);
    if (bits > I64 || LLVMGetAlignment(instruction) < bits / 8 ||
        LLVMGetTypeKind(LLVMTypeOf(LLVMGetOperand(instruction, 1))) == LLVMVectorTypeKind)
        compilation_decline(t->c, "an atomic update that is too wide, not aligned, or of a vector");
    if (target->lower_atomic)
        return target->lower_atomic(t, instruction);
    DagValue *start = constant(d, I32, 0);
    if (bits < I32) {
        start = shifted(d, OP_SHL, with_number(d, OP_AND, address, 3), 3);
        address = with_number(d, OP_AND, address, -4);
    }
    Block *retry = dag_new_block(d), *done = dag_new_block(d);
    jump(d, retry);
    dag_enter(d, retry);
    DagValue *word = target->load_locked(d, MAX(bits, I32), address), *next;
    Datum result = datum_new(d, 1 + compares);
    DagValue *old = resized(d, OP_ANY_EXTEND, bits, binary(d, OP_SRL, word, start));
    result.at[0] = bitcast(d, given->mode, old);
    if (compares) {
        Block *agrees = dag_new_block(d);
        branch(d, result.at[1] = compared(d, EQUAL, old, given), agrees, done);
        dag_enter(d, agrees);
        next = operand_scalar(t, instruction, 2);
    } else {
        next = as_integer(
            d, atomic_update(d, LLVMGetAtomicRMWBinOp(instruction), result.at[0], given));
    }
    if (bits < I32) {
        DagValue *change = convert(d, OP_ZERO_EXTEND, I32, binary(d, OP_XOR, old, next));
        next = binary(d, OP_XOR, word, binary(d, OP_SHL, change, start));
    }
    branch(d, target->store_conditional(d, address, next), done, retry);
    dag_enter(d, done);
    return result;
}
