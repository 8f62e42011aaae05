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
    DagValue *address, *given;
    DagValue *replacement; // of a cmpxchg, else NULL
    LLVMAtomicRMWBinOp kind;
    const char *update; // or NULL
    bool is_used;       // the old value
} Atomic;

// No other work-item sees private memory.
static DagValue *in_private(const Atomic *a) {
    Dag *d = a->d;
    DagAccess access = {a->given->mode, .space = SPACE_PRIVATE};
    unsigned bytes = mode_size(access.mode) / 8;
    DagValue *old = load_scalar(d, a->address, bytes, access);
    store_scalar(d,
                 a->replacement ? chosen(d, compared(d, EQUAL, old, a->given), a->replacement, old)
                                : atomic_update(d, a->kind, old, a->given),
                 a->address, bytes, access);
    return old;
}

static DagValue *on_lds(Dag *d, const char *update, DagValue *const *operands) {
    DagValue *old;
    r600_build(d, arena_printf(d->arena, "LDS_%s_RET", update), operands, &old)->is_volatile = true;
    return old;
}

// The work-item's own dword of the return buffer, which has one for each lane of the chip.
static DagValue *return_place(Dag *d) {
    enum { ENGINE_WAVEFRONTS = 256, WAVEFRONT_LANES = 64 };
    DagValue *lane, *wavefront, *place;
    r600_build(d, "MBCNT", (DagValue *[]){constant(d, I32, -1)}, &lane);
    InstOperand *ids = sources_of(
        r600_build(d, "MULADD_UINT24",
                   (DagValue *[]){NULL, constant(d, I32, ENGINE_WAVEFRONTS), NULL}, &wavefront));
    ids[0] = in_register(ENGINE_ID, 1);
    ids[2] = in_register(WAVEFRONT_ID, 1);
    r600_build(d, "MULADD_UINT24",
               (DagValue *[]){wavefront, constant(d, I32, WAVEFRONT_LANES), lane}, &place);
    return place;
}

static DagValue *fetch(Dag *d, DagValue *address, unsigned buffer) {
    DagValue *value;
    r600_build(d, "FETCH_32", (DagValue *[]){address, NULL, constant(d, I32, buffer)}, &value);
    return value;
}

// Each of these two makes the update with one instruction, and gives the old value if it is used.
static DagValue *update_global(const Atomic *a) {
    Dag *d = a->d;
    DagValue *operands[4] = {a->replacement}, **next = operands + (a->replacement != NULL);
    DagValue *place = a->is_used ? return_place(d) : NULL;
    *next++ = a->given;
    if (place)
        *next++ = place;
    *next = shifted(d, OP_SRL, a->address, 2);
    const char *update = !a->replacement            ? a->update
                         : program_of(d)->is_cayman ? "CMPXCHG_CM"
                                                    : "CMPXCHG";
    const char *name = !place && g_strcmp0(update, "XCHG") == 0
                           ? "STORE_RAW"
                           : arena_printf(d->arena, "ATOMIC_%s%s", update, place ? "_RTN" : "");
    r600_build(d, name, operands, NULL)->is_volatile = true;
    if (!place)
        return a->given;
    r600_build(d, "WAIT_ACK", NULL, NULL);
    return fetch(d, place, BUFFER_RETURNED);
}

static DagValue *update_lds(const Atomic *a) {
    return on_lds(a->d, a->replacement ? "CMP_XCHG" : a->update,
                  (DagValue *[]){a->address, a->given, a->replacement});
}

// What has no instruction is a loop around a compare-and-exchange.
static DagValue *in_shared(const Atomic *a, bool is_local) {
    Dag *d = a->d;
    DagValue *(*update)(const Atomic *) = is_local ? update_lds : update_global;
    if (a->replacement || a->update)
        return update(a);
    DagValue *guess =
        is_local ? on_lds(d, "READ", &a->address) : fetch(d, a->address, BUFFER_GLOBAL);
    Block *retry = r600_begin_loop(d, &guess, 1);
    DagValue *next = atomic_update(d, a->kind, bitcast(d, a->given->mode, guess), a->given);
    DagValue *old = update(&(Atomic){d, a->address, guess, next, .is_used = true});
    r600_end_loop(d, retry, &guess, &old, 1, compared(d, UNEQUAL, old, guess));
    return old;
}

Datum r600_lower_atomic(Translator *t, LLVMValueRef instruction) {
    Dag *d = t->d;
    bool compares = LLVMIsAAtomicCmpXchgInst(instruction);
    Atomic a = {d, operand_scalar(t, instruction, 0), .given = operand_scalar(t, instruction, 1),
                .is_used = LLVMGetFirstUse(instruction)};
    if (compares)
        a.replacement = operand_scalar(t, instruction, 2);
    else if ((a.kind = LLVMGetAtomicRMWBinOp(instruction)) < G_N_ELEMENTS(UPDATES))
        a.update = UPDATES[a.kind];
    unsigned space = space_of(LLVMGetOperand(instruction, 0));
    if (space != SPACE_PRIVATE &&
        (mode_size(a.given->mode) != I32 || (space != SPACE_LOCAL && space != SPACE_GLOBAL)))
        compilation_decline(t->c, "an atomic update that is not of a global or local dword");
    bool is_ordered = (compares ? MAX(LLVMGetCmpXchgSuccessOrdering(instruction),
                                      LLVMGetCmpXchgFailureOrdering(instruction))
                                : LLVMGetOrdering(instruction)) > LLVMAtomicOrderingMonotonic;
    if (is_ordered)
        t->c->target->fence(d);
    DagValue *old =
        bitcast(d, a.given->mode,
                space == SPACE_PRIVATE ? in_private(&a) : in_shared(&a, space == SPACE_LOCAL));
    if (is_ordered)
        t->c->target->fence(d);
    Datum result = datum_new(d, 1 + compares);
    result.at[0] = old;
    if (compares)
        result.at[1] = compared(d, EQUAL, old, a.given);
    return result;
}
