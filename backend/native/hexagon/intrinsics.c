// The intrinsics that reach the frame, the stack and Hexagon's own instructions.
#include "backend/native/hexagon/hexagon.h"

enum { MAX_FRAME_DEPTH = 1024, MUSL_VA_LIST_BYTES = 12 };

static DagValue *word_at(Dag *d, DagValue *address, unsigned offset) {
    return load_scalar(d, with_number(d, OP_ADD, address, offset), 4, (DagAccess){.mode = POINTER});
}

static void store_word(Dag *d, DagValue *value, DagValue *address, unsigned offset) {
    store_scalar(d, value, with_number(d, OP_ADD, address, offset), 4, (DagAccess){0});
}

// For musl the list holds the next saved register, the end of those, and the next stack argument.
static DagValue *start_arguments(Translator *t, LLVMValueRef call) {
    Dag *d = t->d;
    const IncomingArguments *convention = d->convention;
    DagValue *list = operand_scalar(t, call, 0), *saved = convention->saved_registers;
    DagValue *stack =
        dag_slot(d, (FrameSlot){SLOT_INCOMING, .offset = (convention->named_stack_bytes + 3) & -4});
    if (saved) {
        store_word(d, with_number(d, OP_ADD, saved, 4 * convention->first_unnamed_register), list,
                   0);
        store_word(d, with_number(d, OP_ADD, saved, 4 * ARGUMENT_REGISTERS), list, 4);
    }
    store_word(d, stack, list, saved ? 8 : 0);
    return NULL;
}

static DagValue *copy_arguments(Translator *t, LLVMValueRef call) {
    DagValue *to = operand_scalar(t, call, 0), *from = operand_scalar(t, call, 1);
    translate_transfer(t->d, "memcpy", to, from,
                       constant(t->d, I32, is_musl(t->c) ? MUSL_VA_LIST_BYTES : 4), 4, false);
    return NULL;
}

static DagValue *save_stack(Translator *t, G_GNUC_UNUSED LLVMValueRef call) {
    return get_register(t->d, POINTER, SP);
}

static DagValue *restore_stack(Translator *t, LLVMValueRef call) {
    set_register(t->d, SP, operand_scalar(t, call, 0));
    return NULL;
}

// A frame's record holds its caller's frame pointer, and then its return address.
static DagValue *frame_address(Translator *t, LLVMValueRef call) {
    uint64_t depth = unsigned_number(operand_scalar(t, call, 0));
    if (depth > MAX_FRAME_DEPTH)
        compilation_decline(t->c, "a frame that is more than %d calls up", MAX_FRAME_DEPTH);
    t->d->needs_frame = true;
    DagValue *frame = get_register(t->d, POINTER, FP);
    while (depth--)
        frame = word_at(t->d, frame, 0);
    return frame;
}

// A record's copy is scrambled with the frame key.
static DagValue *return_address(Translator *t, LLVMValueRef call) {
    if (LLVMIsNull(LLVMGetOperand(call, 0)))
        return ((const IncomingArguments *)t->d->convention)->return_address;
    return word_at(t->d, frame_address(t, call), 4);
}

static DagValue *exception_return(Translator *t, LLVMValueRef call) {
    Dag *d = t->d;
    d->needs_frame = t->has_left = true;
    store_word(d, operand_scalar(t, call, 1), get_register(d, POINTER, FP), 4);
    set_register(d, R28, operand_scalar(t, call, 0));
    named_effect(d, "EH_RETURN", implicit_new(d, UNIT(R28) | UNIT(LR), 0));
    return NULL;
}

static DagValue *keep_symbol(Translator *t, LLVMValueRef call) {
    unsigned length = 0;
    const char *name = LLVMGetMDString(LLVMGetOperand(call, 0), &length);
    name = arena_printf(t->d->arena, "%.*s", length, name ? name : "");
    if (!*name || strpbrk(name, "\"\\@\n"))
        compilation_decline(t->c, "llvm.reloc.none of an empty or unusual name");
    g_string_append_printf(t->c->constants, "\t.p2align 2\n\t.word \"%s\"\n", name);
    return NULL;
}

static DagValue *steady_counter(Translator *t, G_GNUC_UNUSED LLVMValueRef call) {
    if (!t->c->target->has_feature(t->c->flags, "hasV62Ops()"))
        compilation_decline(t->c, "llvm.readsteadycounter before hexagonv62");
    return named(t->d, "READ_TIMER", I64, NULL, NULL);
}

// One that has no function is the instruction, with as many of the call's operands as it takes.
// clang-format off
static const struct Row {
    const char *name;
    DagValue *(*lower)(Translator *t, LLVMValueRef call);
    const char *instruction;
} ROWS[] = {
    {"va_start",          start_arguments,  NULL},
    {"va_copy",           copy_arguments,   NULL},
    {"stacksave",         save_stack,       NULL},
    {"stackrestore",      restore_stack,    NULL},
    {"frameaddress",      frame_address,    NULL},
    {"returnaddress",     return_address,   NULL},
    {"eh.return.i32",     exception_return, NULL},
    {"reloc.none",        keep_symbol,      NULL},
    {"readsteadycounter", steady_counter,   NULL},
    {"readcyclecounter",  NULL, "READ_CYCLES"},
    {"debugtrap",         NULL, "BREAKPOINT"},
    {"prefetch",          NULL, "PREFETCH"},
    {"hexagon.prefetch",  NULL, "PREFETCH"},
    {"hexagon.L2.loadrb.pbr",  NULL, "LOADB_REVERSED"},
    {"hexagon.L2.loadrub.pbr", NULL, "LOADUB_REVERSED"},
    {"hexagon.L2.loadrh.pbr",  NULL, "LOADH_REVERSED"},
    {"hexagon.L2.loadruh.pbr", NULL, "LOADUH_REVERSED"},
    {"hexagon.L2.loadri.pbr",  NULL, "LOADW_REVERSED"},
    {"hexagon.L2.loadrd.pbr",  NULL, "LOADD_REVERSED"},
};
// clang-format on

// A bit-reversed load also gives its pointer plus its step.
static Datum as_instruction(Translator *t, LLVMValueRef call, const char *instruction) {
    Dag *d = t->d;
    Datum result = datum_new(d, form_of(t, LLVMTypeOf(call))->count);
    DagValue *first = LLVMGetNumArgOperands(call) ? operand_scalar(t, call, 0) : NULL;
    if (first && result.count == 2) {
        named(d, "SET_M0", 0, operand_scalar(t, call, 1), NULL);
        result.at[1] = binary(d, OP_ADD, first, operand_scalar(t, call, 1));
    }
    DagValue *value = named(d, instruction, result.count ? lane_mode_of(t, call) : 0, first, NULL);
    if (result.count)
        result.at[0] = value;
    return result;
}

bool hexagon_lower_intrinsic(Translator *t, LLVMValueRef call, const char *name, Datum *result) {
    for (const struct Row *row = ROWS; row < ROWS + G_N_ELEMENTS(ROWS); row++) {
        if (row->name[0] != name[0] || !g_str_equal(row->name, name))
            continue;
        DagValue *value = row->lower ? row->lower(t, call) : NULL;
        if (value || !row->lower)
            *result = value ? datum_single(t->d, value) : as_instruction(t, call, row->instruction);
        return true;
    }
    return false;
}
