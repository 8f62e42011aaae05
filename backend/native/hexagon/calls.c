// The calling convention, which is LLVM's. Arguments take r0 to r5, a pair starting at an even
// one, and then the stack. A result takes r0 or r1:0, or else memory that r0 points to. HVX's
// vectors take v0 to v15 and then the stack, and one result or pair of them v0 or v1:0.
#include "backend/native/hexagon/hexagon.h"

// A register, a pair or a stack slot, and what it carries: `count` lanes that are `stride` bits
// apart, or of one long lane the bits from `skip` on.
typedef struct Piece {
    Mode mode;
    Mode lane;
    unsigned first, count, stride, skip;
    bool on_stack;
    unsigned place;
} Piece;

typedef struct Parcel {
    LIST(Piece) pieces;
    const TypeParts *form;
    DagOp extension;
    unsigned byval_bytes, byval_alignment, byval_offset; // the alignment is 0 for any other
} Parcel;

typedef struct Plan {
    Dag *d;
    unsigned next_register, stack_bytes, count;
    uint64_t registers;
    unsigned vector_count; // a pair counts once
    bool has_stacked_vectors;
    Parcel result, *arguments;
    bool returns_in_memory;
} Plan;

static unsigned reserve_stack(Plan *plan, unsigned bytes, unsigned alignment) {
    unsigned offset = (plan->stack_bytes + alignment - 1) / alignment * alignment;
    plan->stack_bytes = offset + bytes;
    return offset;
}

static void cut_member(Arena *arena, Parcel *parcel, const Member *m) {
    unsigned bits = mode_bits(m->lane), total = bits * m->count, share = 1, stride = bits;
    Mode mode = bits <= I32 ? I32 : I64;
    if (m->lane == I1 && m->count > 1 && m->count <= 8 && is_one_bit(m->count)) {
        mode = I64;
        share = m->count;
        stride = I64 / share;
    } else if (m->count > 1 && (m->lane == I8 || m->lane == I16 || m->lane == I32) && total > I16 &&
               (total <= I64 || is_one_bit(m->count))) {
        mode = total <= I32 ? I32 : I64;
        share = mode / bits;
    }
    for (unsigned i = 0; i < m->count; i += share)
        for (unsigned skip = 0; skip < bits; skip += I64)
            LIST_ADD(arena, parcel->pieces,
                     (Piece){mode, m->lane, m->first + i, MIN(share, m->count - i), stride,
                             .skip = skip});
}

static uint64_t units_of_piece(const Piece *p) {
    return low_bits(p->mode == I64 ? 2 : 1) << p->place;
}

// Each vector, or each pair if there is more than one, takes the first that is free.
static void plan_vectors(Plan *plan, Parcel *parcel, const Member *m, Mode mode) {
    unsigned step = mode_lanes(mode), width = m->lane != I1 && m->count > step ? 2 : 1;
    for (unsigned done = 0; done < m->count; plan->vector_count++) {
        unsigned place = V0;
        while (place < V0 + ARGUMENT_VECTORS && plan->registers >> place & low_bits(width))
            place += width;
        unsigned bytes = plan->d->c->vector_bytes;
        bool on_stack = place == V0 + ARGUMENT_VECTORS;
        plan->has_stacked_vectors |= on_stack;
        plan->registers |= on_stack ? 0 : low_bits(width) << place;
        for (unsigned i = 0; i < width; i++, done += step)
            LIST_ADD(plan->d->arena, parcel->pieces,
                     (Piece){mode, m->lane, m->first + done, MIN(step, m->count - done),
                             .on_stack = on_stack,
                             on_stack ? reserve_stack(plan, bytes, bytes) : place + i});
    }
}

static Parcel plan_parcel(Plan *plan, const TypeParts *form, bool needs_stack) {
    Parcel parcel = {.form = form, .extension = OP_ANY_EXTEND};
    LIST_EACH (member, form->members) {
        Mode mode = hexagon_passing_mode(plan->d, member);
        if (mode) {
            plan_vectors(plan, &parcel, member, mode);
            continue;
        }
        unsigned first = parcel.pieces.count;
        cut_member(plan->d->arena, &parcel, member);
        if (!needs_stack && parcel.pieces.count > first + 1)
            plan->next_register += plan->next_register % 2;
        for (Piece *p = parcel.pieces.items + first; p < parcel.pieces.items + parcel.pieces.count;
             p++) {
            unsigned width = p->mode / I32;
            plan->next_register += needs_stack ? 0 : plan->next_register % width;
            p->on_stack = needs_stack || plan->next_register >= ARGUMENT_REGISTERS;
            p->place =
                p->on_stack ? reserve_stack(plan, 4 * width, 4 * width) : plan->next_register;
            plan->registers |= p->on_stack ? 0 : units_of_piece(p);
            plan->next_register += p->on_stack ? 0 : width;
        }
    }
    return parcel;
}

static void plan_result(Plan *plan, const TypeParts *form) {
    plan->result = plan_parcel(plan, form, false);
    plan->returns_in_memory = plan->next_register > 2 || plan->vector_count > 1;
    plan->has_stacked_vectors = false;
    plan->registers = plan->next_register = plan->returns_in_memory;
    plan->stack_bytes = 0;
}

static void read_extension(Parcel *parcel, LLVMValueRef holder, unsigned index) {
    const Member *m = parcel->form->members.items;
    if (parcel->form->count == 1 && !m->is_vector && m->lane % I32)
        parcel->extension = attribute_at(holder, index, "signext")   ? OP_SIGN_EXTEND
                            : attribute_at(holder, index, "zeroext") ? OP_ZERO_EXTEND
                                                                     : OP_ANY_EXTEND;
}

static Parcel plan_byval(Plan *plan, LLVMTypeRef type, LLVMAttributeRef stated) {
    Compilation *c = plan->d->c;
    uint64_t size = LLVMABISizeOfType(c->layout, type);
    uint64_t alignment =
        stated ? LLVMGetEnumAttributeValue(stated) : LLVMABIAlignmentOfType(c->layout, type);
    if (alignment > STACK_ALIGNMENT || size > INT32_MAX / 2 - plan->stack_bytes)
        compilation_decline(c, "a byval argument that is aligned to more than 8, or of 1 GiB");
    return (Parcel){.byval_bytes = size, alignment, reserve_stack(plan, MAX(size, 8), alignment)};
}

// Of a function or a call.
static Plan plan_signature(Translator *t, LLVMValueRef holder) {
    bool is_call = !LLVMIsAFunction(holder);
    LLVMTypeRef type = is_call ? LLVMGetCalledFunctionType(holder) : LLVMGlobalGetValueType(holder);
    unsigned kind = is_call ? LLVMGetInstructionCallConv(holder) : LLVMGetFunctionCallConv(holder);
    if (kind != LLVMCCallConv && kind != LLVMFastCallConv && kind != LLVMColdCallConv)
        compilation_decline(t->c, "a calling convention other than ccc, fastcc and coldcc");
    unsigned named_count = LLVMCountParamTypes(type);
    Plan plan = {t->d, .count = is_call ? LLVMGetNumArgOperands(holder) : named_count};
    plan_result(&plan, form_of(t, LLVMGetReturnType(type)));
    read_extension(&plan.result, holder, LLVMAttributeReturnIndex);
    plan.arguments = ARENA_NEW(t->d->arena, Parcel, plan.count);
    for (unsigned i = 0; i < plan.count; i++) {
        LLVMTypeRef own = LLVMTypeOf(is_call ? LLVMGetOperand(holder, i) : LLVMGetParam(holder, i));
        LLVMAttributeRef byval = LLVMGetTypeKind(own) == LLVMPointerTypeKind
                                     ? attribute_at(holder, i + 1, "byval")
                                     : NULL;
        plan.arguments[i] =
            byval ? plan_byval(&plan, LLVMGetTypeAttributeValue(byval),
                               attribute_at(holder, i + 1, "align"))
                  : plan_parcel(&plan, form_of(t, own), i >= named_count && !is_musl(t->c));
        LIST_EACH (p, plan.arguments[i].pieces)
            if (i >= named_count && mode_lanes(p->mode))
                compilation_decline(t->c, "an HVX vector as a variable argument");
        if (!byval)
            read_extension(&plan.arguments[i], holder, i + 1);
    }
    return plan;
}

static DagValue **pack(Dag *d, const Parcel *parcel, Datum datum) {
    DagValue **words = ARENA_NEW(d->arena, DagValue *, parcel->pieces.count);
    if (parcel->form->packed) {
        words[0] = as_integer(d, datum_packed(d, datum, parcel->form->packed));
        return words;
    }
    datum = datum_lanes(d, datum);
    for (unsigned k = 0; k < parcel->pieces.count; k++) {
        const Piece *p = &parcel->pieces.items[k];
        if (mode_lanes(p->mode)) {
            words[k] = long_gather(d, datum_part(datum, p->first, p->count), p->mode);
            continue;
        }
        for (unsigned i = 0; i < p->count; i++) {
            DagValue *lane = as_integer(d, datum.at[p->first + i]);
            lane = bit_field(d, lane, p->skip, MIN(lane->mode - p->skip, I64));
            words[k] = p->count == 1 ? resized(d, parcel->extension, p->mode, lane)
                                     : with_field(d, p->mode, words[k], lane, i * p->stride);
        }
    }
    return words;
}

static Datum unpack(Dag *d, const Parcel *parcel, DagValue *const *words) {
    if (parcel->form->packed)
        return datum_single(d, bitcast(d, parcel->form->packed, words[0]));
    Datum datum = datum_new(d, parcel->form->count);
    for (unsigned k = 0; k < parcel->pieces.count; k++) {
        const Piece *p = &parcel->pieces.items[k];
        if (mode_lanes(p->mode)) {
            long_scatter(d, words[k], p->lane, datum_part(datum, p->first, p->count));
            continue;
        }
        unsigned bits = mode_bits(p->lane), held = MIN(bits - p->skip, I64);
        for (DagValue **lane = datum.at + p->first; lane < datum.at + p->first + p->count; lane++) {
            DagValue *part = bit_field(d, words[k], (lane - datum.at - p->first) * p->stride, held);
            *lane = bitcast(d, p->lane, with_field(d, bits, *lane, part, p->skip));
        }
    }
    return datum;
}

// The other side has extended a narrow integer, so this side need not.
static DagValue **read_registers(Dag *d, const Parcel *parcel) {
    DagValue **words = ARENA_NEW(d->arena, DagValue *, parcel->pieces.count);
    for (unsigned k = 0; k < parcel->pieces.count; k++) {
        const Piece *p = &parcel->pieces.items[k];
        DagValue get = {OP_GET, p->mode, .number = p->place};
        if (p->lane < I32 && parcel->extension == OP_ZERO_EXTEND)
            get.zeros = low_bits(I32) & ~low_bits(p->lane);
        if (p->lane < I32 && parcel->extension == OP_SIGN_EXTEND)
            get.signs = I32 - p->lane + 1;
        words[k] = p->on_stack ? NULL : dag_build(d, get);
    }
    return words;
}

static DagValue *incoming(Dag *d, unsigned offset) {
    return dag_slot(d, (FrameSlot){SLOT_INCOMING, .offset = offset});
}

static DagValue *load_piece(Dag *d, const Piece *p, DagValue *address) {
    if (mode_lanes(p->mode))
        return bitcast(d, p->mode,
                       access_vector(d, NULL, address, STACK_ALIGNMENT, (DagAccess){0}));
    return load_scalar(d, address, p->mode / 8, (DagAccess){.mode = p->mode});
}

static void store_piece(Dag *d, const Piece *p, DagValue *value, DagValue *address) {
    if (mode_lanes(p->mode))
        access_vector(d, value, address, d->c->vector_bytes, (DagAccess){0});
    else
        store_scalar(d, value, address, p->mode / 8, (DagAccess){0});
}

// For musl, va_arg looks first in an area where the unnamed registers are saved.
static void save_unnamed_registers(Dag *d, IncomingArguments *convention) {
    DagValue *values[ARGUMENT_REGISTERS];
    for (unsigned r = convention->first_unnamed_register; r < ARGUMENT_REGISTERS; r++)
        values[r] = get_register(d, I32, r);
    convention->saved_registers =
        dag_slot(d, (FrameSlot){.size = 4 * ARGUMENT_REGISTERS, STACK_ALIGNMENT});
    for (unsigned r = convention->first_unnamed_register; r < ARGUMENT_REGISTERS; r++)
        store_scalar(d, values[r], with_number(d, OP_ADD, convention->saved_registers, 4 * r), 4,
                     (DagAccess){0});
}

void hexagon_receive_arguments(Translator *t, Datum *arguments) {
    Dag *d = t->d;
    if (attribute_at(d->function, LLVMAttributeFunctionIndex, "naked"))
        compilation_decline(t->c, "a naked function");
    Plan plan = plan_signature(t, d->function);
    IncomingArguments *convention = d->convention = ARENA_NEW(d->arena, IncomingArguments, 1);
    *convention = (IncomingArguments){plan.returns_in_memory ? get_register(d, POINTER, 0) : NULL,
                                      MIN(plan.next_register, ARGUMENT_REGISTERS),
                                      plan.stack_bytes,
                                      NULL,
                                      NULL,
                                      get_register(d, POINTER, LR)};
    DagValue ***words = ARENA_NEW(d->arena, DagValue **, plan.count);
    for (unsigned i = 0; i < plan.count; i++)
        words[i] = read_registers(d, &plan.arguments[i]);
    if (LLVMIsFunctionVarArg(LLVMGlobalGetValueType(d->function)) && is_musl(t->c))
        save_unnamed_registers(d, convention);
    for (unsigned i = 0; i < plan.count; i++) {
        const Parcel *parcel = &plan.arguments[i];
        LIST_EACH (p, parcel->pieces)
            if (p->on_stack)
                words[i][p - parcel->pieces.items] = load_piece(d, p, incoming(d, p->place));
        arguments[i] = parcel->byval_alignment ? datum_single(d, incoming(d, parcel->byval_offset))
                                               : unpack(d, parcel, words[i]);
    }
    // It is the last small slot before the allocas, and so lies above them.
    convention->guard = hexagon_store_guard(d);
}

static LLVMTypeRef result_type(const Dag *d) {
    return LLVMGetReturnType(LLVMGlobalGetValueType(d->function));
}

static Plan plan_own_result(Translator *t) {
    Plan plan = {.d = t->d};
    plan_result(&plan, form_of(t, result_type(t->d)));
    read_extension(&plan.result, t->d->function, LLVMAttributeReturnIndex);
    return plan;
}

void hexagon_lower_return(Translator *t, Datum result) {
    Dag *d = t->d;
    Plan plan = plan_own_result(t);
    uint64_t reads = UNIT(LR);
    hexagon_check_guard(d, ((IncomingArguments *)d->convention)->guard);
    if (plan.returns_in_memory) {
        unsigned alignment = LLVMABIAlignmentOfType(t->c->layout, result_type(d));
        datum_store(t, result_type(d), result, ((IncomingArguments *)d->convention)->result_address,
                    MIN(alignment, STACK_ALIGNMENT), (DagAccess){0});
    } else {
        DagValue **words = pack(d, &plan.result, result);
        LIST_EACH (p, plan.result.pieces) {
            set_register(d, p->place, *words++);
            reads |= units_of_piece(p);
        }
    }
    named_effect(d, "RETURN", implicit_new(d, reads, 0));
}

void hexagon_call(Dag *d, DagValue *callee, uint64_t reads) {
    d->has_calls = true;
    dag_build(d, (DagValue){OP_CALL, .in = {callee},
                            .implicit = implicit_new(d, reads | UNIT(SP), CLOBBERED_UNITS)});
}

// Below a dynamic alloca no room is kept for arguments, and the frame's is not aligned for vectors.
static bool needs_own_room(const Plan *plan) {
    return plan->has_stacked_vectors || (plan->d->moves_stack && plan->stack_bytes);
}

static DagValue *outgoing(const Plan *plan, unsigned offset) {
    Dag *d = plan->d;
    return needs_own_room(plan) ? with_number(d, OP_ADD, get_register(d, POINTER, SP), offset)
                                : dag_slot(d, (FrameSlot){SLOT_OUTGOING, .offset = offset});
}

// Gives the stack pointer to go back to, or NULL if it stays.
static DagValue *make_room(const Plan *plan) {
    Dag *d = plan->d;
    unsigned bytes = (plan->stack_bytes + STACK_ALIGNMENT - 1) & -STACK_ALIGNMENT;
    if (!needs_own_room(plan)) {
        d->outgoing_bytes = MAX(d->outgoing_bytes, bytes);
        return NULL;
    }
    DagValue *top = get_register(d, POINTER, SP), *bottom = with_number(d, OP_SUB, top, bytes);
    if (plan->has_stacked_vectors)
        bottom = with_number(d, OP_AND, bottom, -(int64_t)d->c->vector_bytes);
    set_register(d, SP, bottom);
    return top;
}

// The registers are set last, since copying a byval argument may take a call of its own.
static void pass_arguments(const Plan *plan, const Datum *arguments) {
    Dag *d = plan->d;
    DagValue ***words = ARENA_NEW(d->arena, DagValue **, plan->count);
    for (unsigned i = 0; i < plan->count; i++) {
        const Parcel *parcel = &plan->arguments[i];
        if (parcel->byval_alignment)
            translate_transfer(d, "memcpy", outgoing(plan, parcel->byval_offset),
                               arguments[i].at[0], constant(d, I32, parcel->byval_bytes),
                               parcel->byval_alignment, false);
        else
            words[i] = pack(d, parcel, arguments[i]);
        LIST_EACH (p, parcel->pieces)
            if (p->on_stack)
                store_piece(d, p, words[i][p - parcel->pieces.items], outgoing(plan, p->place));
    }
    for (unsigned i = 0; i < plan->count; i++)
        LIST_EACH (p, plan->arguments[i].pieces)
            if (!p->on_stack)
                set_register(d, p->place, words[i][p - plan->arguments[i].pieces.items]);
}

// Gives the address of a result in memory, or NULL.
static DagValue *make_call(const Plan *plan, DagValue *callee, const Datum *arguments,
                           uint64_t result_bytes, unsigned result_alignment) {
    Dag *d = plan->d;
    unsigned spare = result_alignment - MIN(result_alignment, STACK_ALIGNMENT);
    DagValue *address =
        plan->returns_in_memory
            ? dag_slot(d, (FrameSlot){.size = result_bytes + spare, STACK_ALIGNMENT})
            : NULL;
    // The callee may count on more alignment than a slot has.
    if (address && spare)
        address = with_number(d, OP_AND, with_number(d, OP_ADD, address, spare),
                              -(int64_t)result_alignment);
    DagValue *top = make_room(plan);
    pass_arguments(plan, arguments);
    if (address)
        set_register(d, 0, address);
    hexagon_call(d, callee, plan->registers);
    if (top)
        set_register(d, SP, top);
    return address;
}

static DagValue *direct_callee(Dag *d, const OutputSymbol *symbol) {
    bool is_far = d->c->flags->pic && !symbol->is_local;
    return symbol_leaf(d, is_far ? symbol_relocated(d->c, symbol, "@PLT") : symbol, 0);
}

static bool can_leave_by(Translator *t, const Plan *plan) {
    DagOp extension = plan_own_result(t).result.extension;
    return !plan->stack_bytes && !plan->returns_in_memory &&
           !((IncomingArguments *)t->d->convention)->saved_registers &&
           (extension == OP_ANY_EXTEND || extension == plan->result.extension);
}

Datum hexagon_lower_call(Translator *t, LLVMValueRef call, bool may_leave) {
    Dag *d = t->d;
    LLVMValueRef function = LLVMGetCalledValue(call);
    if (LLVMIsAInlineAsm(function))
        return hexagon_lower_assembly(t, call);
    Plan plan = plan_signature(t, call);
    Datum *arguments = ARENA_NEW(d->arena, Datum, plan.count);
    for (unsigned i = 0; i < plan.count; i++)
        arguments[i] = operand_datum(t, call, i);
    bool is_direct = LLVMIsAGlobalValue(function) && !strstr(t->c->flags->features, "+long-calls");
    DagValue *callee =
        is_direct ? direct_callee(d, symbol_of(t->c, function)) : datum_of(t, function).at[0];
    if ((t->has_left = may_leave && can_leave_by(t, &plan))) {
        hexagon_check_guard(d, ((IncomingArguments *)d->convention)->guard);
        pass_arguments(&plan, arguments);
        if (is_direct && callee->symbol->kind == SYMBOL_GLOBAL) {
            dag_build(d, (DagValue){OP_TAIL_CALL, .in = {callee},
                                    .implicit = implicit_new(d, plan.registers, 0)});
        } else {
            set_register(d, R28, datum_of(t, function).at[0]);
            named_effect(d, "TAIL_CALL_TO_R28", implicit_new(d, plan.registers | UNIT(R28), 0));
        }
        return (Datum){0};
    }
    LLVMTypeRef type = LLVMTypeOf(call);
    DagValue *address =
        make_call(&plan, callee, arguments,
                  plan.returns_in_memory ? LLVMABISizeOfType(t->c->layout, type) : 0,
                  plan.returns_in_memory ? LLVMPreferredAlignmentOfType(t->c->layout, type) : 0);
    return address ? datum_load(t, type, address, STACK_ALIGNMENT, (DagAccess){0})
                   : unpack(d, &plan.result, read_registers(d, &plan.result));
}

static const TypeParts *scalar_form(Dag *d, Mode mode) {
    TypeParts *form = ARENA_NEW(d->arena, TypeParts, 1);
    if ((form->count = mode != 0))
        LIST_ADD(d->arena, form->members, (Member){mode, .count = 1});
    return form;
}

// Hexagon's runtime has its own names for these.
static const char *const RENAMED[] = {
    "__divsi3",  "__udivsi3", "__modsi3", "__umodsi3", "__divdi3", "__udivdi3", "__moddi3",
    "__umoddi3", "__adddf3",  "__subdf3", "__muldf3",  "__divdf3", "__divsf3",  NULL};

DagValue *hexagon_call_routine(Dag *d, const char *name, const DagValue *v) {
    Parcel parcels[MAX_INPUTS];
    Datum arguments[MAX_INPUTS];
    Plan plan = {d, .arguments = parcels};
    plan_result(&plan, scalar_form(d, v->mode));
    for (; plan.count < MAX_INPUTS && v->in[plan.count]; plan.count++) {
        parcels[plan.count] = plan_parcel(&plan, scalar_form(d, v->in[plan.count]->mode), false);
        parcels[plan.count].extension = OP_ZERO_EXTEND;
        arguments[plan.count] = datum_single(d, v->in[plan.count]);
    }
    if (g_strv_contains(RENAMED, name))
        name = arena_printf(d->arena, "__hexagon%s", name + 1);
    DagValue *address = make_call(&plan, direct_callee(d, symbol_external(d->c, name)), arguments,
                                  mode_bits(v->mode) / 8, STACK_ALIGNMENT);
    if (address)
        return load_scalar(d, address, STACK_ALIGNMENT, (DagAccess){.mode = v->mode});
    return v->mode ? unpack(d, &plan.result, read_registers(d, &plan.result)).at[0] : NULL;
}
