// Atomic updates of a dword of the LDS or of global memory, and of anything private.
#include "backend/native/r600/lower/lowering.h"

// What follows "LDS_" or "ATOMIC_" in an instruction's name.
static const char *const UPDATES[] = {
    [LLVMAtomicRMWBinOpXchg] = "XCHG",     [LLVMAtomicRMWBinOpAdd] = "ADD",
    [LLVMAtomicRMWBinOpSub] = "SUB",       [LLVMAtomicRMWBinOpAnd] = "AND",
    [LLVMAtomicRMWBinOpOr] = "OR",         [LLVMAtomicRMWBinOpXor] = "XOR",
    [LLVMAtomicRMWBinOpMax] = "MAX_INT",   [LLVMAtomicRMWBinOpMin] = "MIN_INT",
    [LLVMAtomicRMWBinOpUMax] = "MAX_UINT", [LLVMAtomicRMWBinOpUMin] = "MIN_UINT",
};

typedef struct Atomic {
    Dag *d;
    Value *address, *given;
    Value *replacement; // of a cmpxchg, else NULL
    LLVMAtomicRMWBinOp kind;
    const char *update; // or NULL
} Atomic;

// No other work-item sees private memory.
static Value *in_private(const Atomic *a) {
    Dag *d = a->d;
    MemoryAccess access = {a->given->mode, .space = SPACE_PRIVATE};
    unsigned bytes = mode_size(access.mode) / 8;
    Value *old = load_scalar(d, a->address, bytes, access);
    store_scalar(d,
                 a->replacement ? chosen(d, compared(d, EQUAL, old, a->given), a->replacement, old)
                                : atomic_update(d, a->kind, old, a->given),
                 a->address, bytes, access);
    return old;
}

static Value *on_lds(Dag *d, const char *update, Value *const *operands) {
    Value *old;
    r600_build(d, arena_printf(d->arena, "LDS_%s_RET", update), operands, &old)->is_volatile = true;
    return old;
}

static Value *in_lds(const Atomic *a) {
    Dag *d = a->d;
    if (a->replacement || a->update)
        return on_lds(d, a->replacement ? "CMP_XCHG" : a->update,
                      (Value *[]){a->address, a->given, a->replacement});
    Value *guess = on_lds(d, "READ", &a->address);
    Block *retry = r600_begin_loop(d, &guess, 1);
    Value *next = atomic_update(d, a->kind, bitcast(d, a->given->mode, guess), a->given);
    Value *old = on_lds(d, "CMP_XCHG", (Value *[]){a->address, guess, next});
    r600_end_loop(d, retry, &guess, &old, 1, compared(d, UNEQUAL, old, guess));
    return old;
}

static void in_global(const Atomic *a) {
    Dag *d = a->d;
    Value *index = shifted(d, OP_SRL, a->address, 2);
    Inst *inst;
    if (a->replacement)
        inst = r600_build(d, program_of(d)->is_cayman ? "ATOMIC_CMPXCHG_CM" : "ATOMIC_CMPXCHG",
                          (Value *[]){a->replacement, a->given, index}, NULL);
    else if (a->update)
        inst = r600_build(d,
                          a->kind == LLVMAtomicRMWBinOpXchg
                              ? "STORE_RAW"
                              : arena_printf(d->arena, "ATOMIC_%s", a->update),
                          (Value *[]){a->given, index}, NULL);
    else
        compilation_decline(d->c, "an atomic update that global memory has no instruction for");
    inst->is_volatile = true;
}

Datum r600_lower_atomic(Translator *t, LLVMValueRef instruction) {
    Dag *d = t->d;
    bool compares = LLVMIsAAtomicCmpXchgInst(instruction);
    Atomic a = {d, operand_scalar(t, instruction, 0), .given = operand_scalar(t, instruction, 1)};
    if (compares)
        a.replacement = operand_scalar(t, instruction, 2);
    else if ((a.kind = LLVMGetAtomicRMWBinOp(instruction)) < G_N_ELEMENTS(UPDATES))
        a.update = UPDATES[a.kind];
    unsigned space = space_of(LLVMGetOperand(instruction, 0));
    if (space != SPACE_PRIVATE &&
        (mode_size(a.given->mode) != I32 || (space != SPACE_LOCAL && space != SPACE_GLOBAL)))
        compilation_decline(t->c, "an atomic update that is not of a global or local dword");
    // It would come back in a buffer that a kernel's launch does not set up. A fetch beside the
    // update would satisfy the validator, which follows one work-item, and would be a race.
    if (space == SPACE_GLOBAL && LLVMGetFirstUse(instruction))
        compilation_decline(t->c, "a use of the old value of a global atomic");
    bool is_ordered = (compares ? MAX(LLVMGetCmpXchgSuccessOrdering(instruction),
                                      LLVMGetCmpXchgFailureOrdering(instruction))
                                : LLVMGetOrdering(instruction)) > LLVMAtomicOrderingMonotonic;
    if (is_ordered)
        t->c->target->fence(d);
    Value *old = a.given;
    if (space == SPACE_GLOBAL)
        in_global(&a);
    else
        old = bitcast(d, old->mode, space == SPACE_LOCAL ? in_lds(&a) : in_private(&a));
    if (is_ordered)
        t->c->target->fence(d);
    Datum result = datum_new(d, 1 + compares);
    result.at[0] = old;
    if (compares)
        result.at[1] = compared(d, EQUAL, old, a.given);
    return result;
}
