// A function's blocks, its control flow and its calls.
#include "backend/native/translate/translator.h"

LLVMAttributeRef attribute_at(LLVMValueRef holder, unsigned index, const char *name) {
    unsigned kind = LLVMGetEnumAttributeKindForName(name, strlen(name));
    if (LLVMIsAFunction(holder))
        return LLVMGetEnumAttributeAtIndex(holder, index, kind);
    LLVMAttributeRef own = LLVMGetCallSiteEnumAttribute(holder, index, kind);
    LLVMValueRef callee = LLVMGetCalledValue(holder);
    if (own || !LLVMIsAFunction(callee) ||
        LLVMGlobalGetValueType(callee) != LLVMGetCalledFunctionType(holder))
        return own;
    return LLVMGetEnumAttributeAtIndex(callee, index, kind);
}

static void define(Translator *t, LLVMValueRef value, Datum datum) {
    g_hash_table_insert(t->data, value, arena_copy(t->d->arena, &datum, sizeof datum));
}

// A phi, and for each block that reaches it, what comes from there.
typedef struct Arrival {
    Datum phis;
    LLVMValueRef value;
} Arrival;
typedef LIST(Arrival) Arrivals;

// Of the long registers that carry a phi, or 0.
static Mode long_phi_mode(Translator *t, LLVMTypeRef type) {
    if (LLVMGetTypeKind(type) != LLVMVectorTypeKind)
        return 0;
    const Member *member = form_of(t, type)->members.items;
    Mode mode = long_mode_for(t->d, member->lane, member->count);
    return 2 * member->count >= mode_lanes(mode) && member->count > 8 ? mode : 0;
}

static void declare_phi(Translator *t, LLVMValueRef phi, GHashTable *departures) {
    const TypeParts *form = form_of(t, LLVMTypeOf(phi));
    Mode whole = form->packed ? form->packed : long_phi_mode(t, LLVMTypeOf(phi));
    Datum phis = datum_new(t->d, whole ? (form->count - 1) / mode_lanes(whole) + 1 : form->count);
    LIST_EACH (member, form->members)
        for (unsigned i = 0; i < (whole ? phis.count : member->count); i++)
            phis.at[member->first + i] = dag_new_phi(t->d, whole ? whole : member->lane);
    define(t, phi, phis);
    for (unsigned i = 0; i < LLVMCountIncoming(phi); i++) {
        LLVMBasicBlockRef from = LLVMGetIncomingBlock(phi, i);
        Arrivals *list = g_hash_table_lookup(departures, from);
        if (!list)
            g_hash_table_insert(departures, from, list = ARENA_NEW(t->d->arena, Arrivals, 1));
        if (!list->count || list->items[list->count - 1].phis.at != phis.at)
            LIST_ADD(t->d->arena, *list, (Arrival){phis, LLVMGetIncomingValue(phi, i)});
    }
}

static void set_phis(Translator *t, const Arrivals *arrivals) {
    LIST_EACH (arrival, *arrivals) {
        Datum phis = arrival->phis, given = datum_of(t, arrival->value);
        Mode mode = long_phi_mode(t, LLVMTypeOf(arrival->value));
        unsigned step = mode_lanes(mode);
        given = datum_is_packed(phis) && !mode
                    ? datum_single(t->d, datum_packed(t->d, given, phis.at[0]->mode))
                    : datum_lanes(t->d, given);
        for (unsigned i = 0; i < phis.count; i++)
            dag_set_phi(t->d, phis.at[i],
                        mode ? long_gather(t->d, datum_part(given, i * step, step), mode)
                             : given.at[i]);
    }
}

static void place_phi(Translator *t, LLVMValueRef phi) {
    Datum phis = datum_of(t, phi);
    for (unsigned i = 0; i < phis.count; i++)
        dag_append(t->d, phis.at[i]);
    unsigned step = mode_lanes(long_phi_mode(t, LLVMTypeOf(phi)));
    if (!step)
        return;
    Datum lanes = datum_new(t->d, form_of(t, LLVMTypeOf(phi))->count);
    for (unsigned i = 0; i < phis.count; i++)
        long_scatter(t->d, phis.at[i], lane_mode_of(t, phi), datum_part(lanes, i * step, step));
    define(t, phi, lanes);
}

static void translate_terminator(Translator *t, LLVMValueRef last) {
    Dag *d = t->d;
    switch (LLVMGetInstructionOpcode(last)) {
    case LLVMRet:
        t->c->target->lower_return(t, LLVMGetNumOperands(last) ? operand_datum(t, last, 0)
                                                               : (Datum){0});
        break;
    case LLVMBr:
        if (LLVMIsConditional(last))
            branch(d, datum_of(t, LLVMGetCondition(last)).at[0],
                   block_of(t, LLVMGetSuccessor(last, 0)), block_of(t, LLVMGetSuccessor(last, 1)));
        else
            jump(d, block_of(t, LLVMGetSuccessor(last, 0)));
        break;
    case LLVMSwitch:
        translate_switch(t, last);
        break;
    case LLVMIndirectBr:
        dag_build(d, (DagValue){OP_BRIND, .in = {operand_scalar(t, last, 0)}});
        for (unsigned i = 0; i < LLVMGetNumSuccessors(last); i++)
            dag_link(d, block_of(t, LLVMGetSuccessor(last, i)));
        break;
    case LLVMUnreachable:
        t->c->target->trap(d);
        break;
    default:
        translate_instruction(t, last, LLVMGetInstructionOpcode(last));
    }
}

static bool is_in_tail_position(LLVMValueRef call) {
    LLVMValueRef next = LLVMGetNextInstruction(call);
    return LLVMIsTailCall(call) && LLVMIsAReturnInst(next) &&
           (!LLVMGetNumOperands(next) || LLVMGetOperand(next, 0) == call);
}

static Datum translate_call(Translator *t, LLVMValueRef call) {
    LLVMValueRef callee = LLVMGetCalledValue(call);
    size_t length = 0;
    const char *name = LLVMIsAFunction(callee) ? LLVMGetValueName2(callee, &length) : "";
    if (g_str_has_prefix(name, "llvm."))
        return translate_intrinsic(t, call, name + strlen("llvm."));
    if (LLVMGetNumOperandBundles(call))
        compilation_decline(t->c, "a call with an operand bundle");
    Datum result = t->c->target->lower_call(t, call, is_in_tail_position(call));
    if (LLVMGetTailCallKind(call) == LLVMTailCallKindMustTail && !t->has_left)
        compilation_decline(t->c, "a musttail call that needs the stack");
    return result;
}

static void translate_block(Translator *t, LLVMBasicBlockRef source, const Arrivals *arrivals) {
    LLVMValueRef last = LLVMGetBasicBlockTerminator(source);
    t->has_left = false;
    for (LLVMValueRef i = LLVMGetFirstInstruction(source); i != last && !t->has_left;
         i = LLVMGetNextInstruction(i)) {
        LLVMOpcode opcode = LLVMGetInstructionOpcode(i);
        if (opcode == LLVMPHI)
            place_phi(t, i);
        else
            define(t, i,
                   opcode == LLVMCall ? translate_call(t, i) : translate_instruction(t, i, opcode));
    }
    if (t->has_left)
        return;
    // The result of an invoke may reach a phi, and it is the invoke that should be named.
    if (arrivals && LLVMGetTypeKind(LLVMTypeOf(last)) == LLVMVoidTypeKind)
        set_phis(t, arrivals);
    translate_terminator(t, last);
}

static void label_blocks(Translator *t) {
    for (LLVMBasicBlockRef source = LLVMGetFirstBasicBlock(t->d->function); source;
         source = LLVMGetNextBasicBlock(source)) {
        LLVMUseRef use = LLVMGetFirstUse(LLVMBasicBlockAsValue(source));
        while (use && !LLVMIsABlockAddress(LLVMGetUser(use)))
            use = LLVMGetNextUse(use);
        if (use && block_of(t, source))
            block_of(t, source)->label = symbol_of_block(t->c, source);
        else if (use)
            LIST_ADD(t->d->arena, t->d->dead_labels, symbol_of_block(t->c, source));
    }
}

// Makes the phis, and finds out whether the stack pointer moves.
static void survey(Translator *t, const GPtrArray *order, GHashTable *departures) {
    for (guint b = 0; b < order->len; b++) {
        for (LLVMValueRef i = LLVMGetFirstInstruction(order->pdata[b]); i;
             i = LLVMGetNextInstruction(i)) {
            LLVMOpcode opcode = LLVMGetInstructionOpcode(i);
            if (opcode == LLVMPHI)
                declare_phi(t, i, departures);
            t->d->moves_stack |=
                opcode == LLVMAlloca && (b || !LLVMIsAConstantInt(LLVMGetOperand(i, 0)));
        }
    }
}

void translate_function(Dag *d) {
    Translator t = {d, d->c, arena_table(d->arena, NULL, NULL), arena_table(d->arena, NULL, NULL),
                    false};
    GHashTable *departures = arena_table(d->arena, NULL, NULL);
    const GPtrArray *order = translate_layout(&t);
    label_blocks(&t);
    survey(&t, order, departures);

    dag_enter(d, block_of(&t, order->pdata[0]));
    unsigned count = LLVMCountParams(d->function);
    Datum *arguments = ARENA_NEW(d->arena, Datum, count);
    d->c->target->receive_arguments(&t, arguments);
    for (unsigned i = 0; i < count; i++)
        define(&t, LLVMGetParam(d->function, i), arguments[i]);
    for (guint i = 0; i < order->len; i++) {
        if (i)
            dag_enter(d, block_of(&t, order->pdata[i]));
        translate_block(&t, order->pdata[i], g_hash_table_lookup(departures, order->pdata[i]));
    }
}
