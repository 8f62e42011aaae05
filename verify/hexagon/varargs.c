// Variable arguments lie in two locals: those that came on the stack, and under musl those that
// came in registers, which the function must save somewhere. A va_list points into them.
#include "verify/hexagon/varargs.h"

#include "verify/hexagon/dialect.h"

enum { WORD_BYTES = 4, STACK_VARARGS_BYTES = 1024, MUSL_LIST_WORDS = 3 };

static const Signature *signature_of(const Function *function) {
    return abi_signature(hex_convention_of(function), function->value);
}

// They are the only locals that no value stands for.
static const Object *area(const Function *function, unsigned number) {
    for (guint i = 0; i < function->locals->len; i++) {
        const Object *local = function->locals->pdata[i];
        if (!local->value && !number--)
            return local;
    }
    return NULL;
}

const Object *hex_stack_varargs(const Function *function) {
    return area(function, 0);
}

static const Object *register_varargs(const Function *function) {
    return area(function, 1);
}

static bool starts_list(LLVMValueRef function) {
    for (LLVMValueRef value = NULL; (value = instruction_after(function, value));)
        if (LLVMIsACallInst(value) &&
            g_str_has_prefix(value_name(LLVMGetCalledValue(value)), "llvm.va_start"))
            return true;
    return false;
}

void varargs_add_areas(Function *function) {
    if (!LLVMIsFunctionVarArg(LLVMGlobalGetValueType(function->value)) ||
        !starts_list(function->value))
        return;
    Object *passed = function_add_local(function, NULL, STACK_VARARGS_BYTES, WORD_BYTES);
    passed->is_incoming = passed->is_cut = true;
    if (!hex_convention_of(function)->is_musl)
        return;
    const Signature *signature = signature_of(function);
    unsigned bytes = WORD_BYTES * (HEX_ARGUMENT_REGISTERS - signature->registers);
    Object *saved = function_add_local(function, NULL, bytes, bytes ? HEX_STACK_ALIGNMENT : 1);
    saved->is_incoming = true;
    saved->skew = bytes % HEX_STACK_ALIGNMENT;
}

bool hex_may_move_named(const Function *function) {
    return hex_convention_of(function)->is_musl &&
           LLVMIsFunctionVarArg(LLVMGlobalGetValueType(function->value)) &&
           signature_of(function)->registers < HEX_ARGUMENT_REGISTERS;
}

// Wherever a byval parameter now lies, it has the bytes that the caller put on the stack.
static void move_named(Run *run) {
    const Signature *signature = signature_of(run->function);
    const Layout *layout = run->setting->layout;
    for (unsigned i = 0; i < signature->count; i++) {
        const Object *byval =
            g_hash_table_lookup(run->program->objects, LLVMGetParam(run->function->value, i));
        if (!byval)
            continue;
        Span span = span_of(run->behaviour, byval);
        Term *memory = &run->path->slots[local_slot(byval) + LOCAL_MEMORY + PLANE_BITS];
        *memory = t_copy(*memory, span.start, span.size, *memory,
                         t_moved(run->terms, layout->stack,
                                 layout->stack_pointer + signature->arguments[i].offset));
    }
}

void varargs_save_registers(Run *run) {
    if (hex_may_move_named(run->function))
        move_named(run);
    const Object *saved = register_varargs(run->function);
    for (unsigned offset = 0; saved && offset < saved->size; offset += WORD_BYTES) {
        HexRegister reg = signature_of(run->function)->registers + offset / WORD_BYTES;
        Term word = t_var(run->terms, hex_register_name(reg), POINTER_WIDTH, HINT_NOISE);
        Term *memory = &run->path->slots[local_slot(saved) + LOCAL_MEMORY + PLANE_BITS];
        *memory = t_store(*memory, t_offset(pointer_to(run, saved).bits, offset), word);
        note_given_register(run, hex_register_name(reg), word);
    }
}

static Value new_list(Run *run, const Node *node) {
    LLVMTypeRef pointer = LLVMTypeOf(LLVMGetOperand(node->value, 0));
    unsigned words = hex_convention_of(run->function)->is_musl ? MUSL_LIST_WORDS : 1;
    return value_new(run->terms, program_shape(run->program, LLVMArrayType2(pointer, words)));
}

static Value run_list_start(Run *run, const Node *node) {
    Value list = new_list(run, node);
    const Object *saved = register_varargs(run->function);
    if (saved) {
        list.lanes[0] = list.lanes[1] = pointer_to(run, saved);
        list.lanes[1].bits = t_offset(list.lanes[1].bits, saved->size);
    }
    list.lanes[list.shape->count - 1] = pointer_to(run, hex_stack_varargs(run->function));
    memory_write(run, node->value, 0, list, WORD_BYTES);
    return no_value(node);
}

static Value run_list_copy(Run *run, const Node *node) {
    Value list = memory_read(run, node->value, 1, new_list(run, node).shape, WORD_BYTES);
    Term to = operand(run, node, 0).lanes[0].bits, from = operand(run, node, 1).lanes[0].bits;
    Term size = t_like(to, (uint64_t)list.shape->count * WORD_BYTES);
    undefined_if(run, t_and(t_ne(to, from), range_overlaps(to, size, from, size)),
                 "va_copy between lists that overlap in part");
    memory_write(run, node->value, 0, list, WORD_BYTES);
    return no_value(node);
}

static Value run_list_end(G_GNUC_UNUSED Run *run, const Node *node) {
    return no_value(node);
}

static Lane advanced(Lane pointer, unsigned alignment, unsigned bytes) {
    Term bits = pointer.bits;
    if (alignment > WORD_BYTES)
        bits = t_and(t_offset(bits, alignment - 1), t_like(bits, -(Bits)alignment));
    pointer.bits = t_offset(bits, bytes);
    return pointer;
}

// Under musl, what does not fit among the saved registers comes from the stack, and so does all
// that follows it.
static Value run_next_argument(Run *run, const Node *node) {
    Value list = memory_read(run, node->value, 0, new_list(run, node).shape, WORD_BYTES);
    unsigned bytes = MAX(node->shape->bytes, WORD_BYTES), last = list.shape->count - 1;
    Lane *next = &list.lanes[0], *on_stack = &list.lanes[last], place = advanced(*next, bytes, 0);
    if (last) {
        Term overflows = t_ugt(t_offset(place.bits, bytes), list.lanes[1].bits);
        undefined_if(run, t_or(next->poison, list.lanes[1].poison),
                     "va_arg of a list that was not started");
        place = lane_ite(overflows, advanced(*on_stack, bytes, 0), place);
        *on_stack = lane_ite(overflows, advanced(place, 1, bytes), *on_stack);
    }
    *next = advanced(place, 1, bytes);
    memory_write(run, node->value, 0, list, WORD_BYTES);
    // A narrow integer came as a word, whose other bits are open.
    bool is_narrow = node->shape->widths[0] * node->shape->count < POINTER_WIDTH;
    LLVMTypeRef word = LLVMInt32TypeInContext(LLVMGetTypeContext(node->shape->type));
    Site site = {node->value, node->value, place, t_bool(run->terms, true), bytes};
    Value value =
        memory_read_at(run, &site, is_narrow ? program_shape(run->program, word) : node->shape);
    if (!is_narrow)
        return value;
    return scalar_value(run, node, lanes_slice(value.lanes, 0, node->shape->widths[0]));
}

// Whether it travels in one word or one pair.
static bool is_one_slot(const Shape *shape) {
    if (shape->field_count != 1 || type_member_count(shape->type))
        return false;
    const Field *field = shape->fields;
    unsigned bits = field->width * field->count;
    if (field->count == 1 && !field->is_float && bits < POINTER_WIDTH)
        return true;
    return (bits == POINTER_WIDTH || bits == 2 * POINTER_WIDTH) &&
           (field->count == 1 || (!field->is_float && field->width >= 8));
}

bool varargs_decode(Function *function, Node *node, const char *name) {
    const struct {
        const char *name;
        Handler handler;
        bool applies;
    } meanings[] = {
        {"va_start", run_list_start, hex_stack_varargs(function)},
        {"va_copy", run_list_copy, true},
        {"va_end", run_list_end, true},
        {"va_arg", run_next_argument, is_one_slot(node->shape)},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(meanings); i++) {
        if (meanings[i].applies && g_str_equal(name, meanings[i].name)) {
            node->handler = meanings[i].handler;
            return true;
        }
    }
    return false;
}
