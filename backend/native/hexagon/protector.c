// The stack protector: a copy of __stack_chk_guard above the allocas, checked before leaving.
#include "backend/native/hexagon/hexagon.h"

static const DagAccess GUARD_ACCESS = {.mode = I32, .is_volatile = true};

static bool has_attribute(const Dag *d, const char *name) {
    return attribute_at(d->function, LLVMAttributeFunctionIndex, name);
}

static bool has_alloca(const Dag *d) {
    for (LLVMBasicBlockRef block = LLVMGetFirstBasicBlock(d->function); block;
         block = LLVMGetNextBasicBlock(block))
        for (LLVMValueRef i = LLVMGetFirstInstruction(block); i; i = LLVMGetNextInstruction(i))
            if (LLVMIsAAllocaInst(i))
                return true;
    return false;
}

// Any alloca will do, which takes in all that the LangRef's heuristics ask for.
static bool needs_guard(const Dag *d) {
    return has_attribute(d, "sspreq") ||
           ((has_attribute(d, "ssp") || has_attribute(d, "sspstrong")) && has_alloca(d));
}

static DagValue *load_secret(Dag *d) {
    return load_scalar(d, hexagon_address_of(d, symbol_external(d->c, "__stack_chk_guard")), 4,
                       GUARD_ACCESS);
}

DagValue *hexagon_store_guard(Dag *d) {
    if (!needs_guard(d))
        return NULL;
    DagValue *slot = dag_slot(d, (FrameSlot){.size = 4, 4});
    store_scalar(d, load_secret(d), slot, 4, GUARD_ACCESS);
    return slot;
}

void hexagon_check_guard(Dag *d, DagValue *slot) {
    if (!slot)
        return;
    Block *fails = dag_new_block(d), *holds = dag_new_block(d);
    DagValue *found = load_scalar(d, slot, 4, GUARD_ACCESS);
    branch(d, compared(d, EQUAL, found, load_secret(d)), holds, fails);
    dag_enter(d, fails);
    hexagon_call_routine(d, "__stack_chk_fail", &(DagValue){0});
    named_effect(d, "TRAP", NULL);
    dag_enter(d, holds);
}
