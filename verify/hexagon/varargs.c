// Variable arguments lie in two locals: those that came on the stack, and under musl those that
// came in registers, which the function must save somewhere. A va_list points into them.
#include "verify/hexagon/varargs.h"

#include "verify/hexagon/inline/assembly.h"
#include "verify/hexagon/inline/intrinsic.h"

enum { WORD_BYTES = 4, STACK_VARARGS_BYTES = 1024, MUSL_LIST_WORDS = 3 };

typedef struct HexDialect {
    Dialect dialect;
    Convention *convention;
} HexDialect;

static Convention *convention_of(const Function *function) {
    return ((const HexDialect *)function->program->dialect)->convention;
}

static const Signature *signature_of(const Function *function) {
    return abi_signature(convention_of(function), function->value);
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

static void add_areas(Function *function) {
    if (!LLVMIsFunctionVarArg(LLVMGlobalGetValueType(function->value)) ||
        !starts_list(function->value))
        return;
    Object *passed = function_add_local(function, NULL, STACK_VARARGS_BYTES, WORD_BYTES);
    passed->is_incoming = passed->is_cut = true;
    if (!convention_of(function)->is_musl)
        return;
    const Signature *signature = signature_of(function);
    unsigned bytes = WORD_BYTES * (HEX_ARGUMENT_REGISTERS - signature->registers);
    Object *saved = function_add_local(function, NULL, bytes, bytes ? HEX_STACK_ALIGNMENT : 1);
    saved->is_incoming = true;
    saved->skew = bytes % HEX_STACK_ALIGNMENT;
    // LLVM then moves the named ones, and the model has them where the caller put them.
    if (bytes && signature->stack_bytes)
        function->problem = "variable arguments in registers after named ones on the stack";
}

static void save_registers(Run *run) {
    const Object *saved = register_varargs(run->function);
    for (unsigned offset = 0; saved && offset < saved->size; offset += WORD_BYTES) {
        HexRegister reg = signature_of(run->function)->registers + offset / WORD_BYTES;
        Term word = t_var(run->terms, hex_register_name(reg), POINTER_WIDTH, HINT_NOISE);
        Term *memory = &run->path->slots[local_slot(saved) + LOCAL_MEMORY + PLANE_BITS];
        *memory = t_store(*memory, t_offset(pointer_to(run, saved).bits, offset), word);
        g_array_append_val(run->behaviour->givens,
                           ((Given){hex_register_name(reg), word, "registers"}));
    }
}

static Value new_list(Run *run, const Node *node) {
    LLVMTypeRef pointer = LLVMTypeOf(LLVMGetOperand(node->value, 0));
    unsigned words = convention_of(run->function)->is_musl ? MUSL_LIST_WORDS : 1;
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

static Value run_return_address(Run *run, const Node *node) {
    return scalar_value(run, node,
                        lane_of(t_moved(run->terms, run->setting->layout->caller, RETURN_ADDRESS)));
}

static bool decode_intrinsic(Function *function, Node *node, const char *name) {
    LLVMValueRef first = LLVMGetOperand(node->value, 0);
    const struct {
        const char *name;
        Handler handler;
        bool applies;
    } meanings[] = {
        {"va_start", run_list_start, hex_stack_varargs(function)},
        {"va_copy", run_list_copy, true},
        {"va_end", run_list_end, true},
        {"returnaddress", run_return_address, LLVMIsAConstantInt(first) && LLVMIsNull(first)},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(meanings); i++) {
        if (meanings[i].applies && g_str_equal(name, meanings[i].name)) {
            node->handler = meanings[i].handler;
            return true;
        }
    }
    return g_str_has_prefix(name, "hexagon.") &&
           intrinsic_decode(function, node, name + strlen("hexagon."));
}

const Dialect *hex_dialect_new(Convention *convention) {
    HexDialect own = {*convention->program->dialect, convention};
    own.dialect.decode_intrinsic = decode_intrinsic;
    own.dialect.decode_assembly = assembly_decode;
    own.dialect.add_locals = add_areas;
    own.dialect.enter = save_registers;
    own.dialect.checks_every_access = true;
    return arena_copy(convention->program->arena, &own, sizeof own);
}
