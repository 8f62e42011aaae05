#include "verify/hexagon/abi.h"

enum { WORD = 32, PAIR = 64, MIN_BYVAL_BYTES = 8, FIRST_PRESERVED = 16, LAST_PRESERVED = 27 };

Convention *convention_new(Program *program, const char *triple, const char *features) {
    Convention convention = {program, strstr(triple, "musl"), features && strstr(features, "+hvx"),
                             arena_table(program->arena, NULL, NULL)};
    return arena_copy(program->arena, &convention, sizeof convention);
}

static void add_lane_parts(GArray *parts, unsigned lane, unsigned width) {
    for (unsigned skip = 0; skip < width; skip += PAIR) {
        unsigned size = width <= WORD ? WORD : PAIR;
        Part part = {.width = size, .first = lane, .count = 1, .stride = size, .skip = skip};
        g_array_append_val(parts, part);
    }
}

static bool is_power_of_two(unsigned number) {
    return !(number & (number - 1));
}

// The ABI speaks only of C's types. The others travel as LLVM splits them into legal ones.
static bool add_field_parts(const Convention *convention, GArray *parts, const Field *field) {
    unsigned width = field->width, total = width * field->count;
    // Releases differ on half.
    if (field->is_float && width < WORD)
        return false;
    if (field->count == 1 && !(field->is_vector && width == 1)) {
        add_lane_parts(parts, field->first, width);
        return true;
    }
    if (width == 1) {
        Part mask = {.width = PAIR,
                     .first = field->first,
                     .count = field->count,
                     .stride = PAIR / field->count};
        g_array_append_val(parts, mask);
        return field->count > 1 && field->count <= 8 && is_power_of_two(field->count);
    }
    if (width < 8 || !is_power_of_two(width) ||
        (convention->has_hvx && (field->is_float || (total != WORD && total != PAIR))))
        return false;
    bool is_packed = !field->is_float && width <= WORD && total > WORD / 2 &&
                     (total <= PAIR || is_power_of_two(field->count));
    unsigned size = total <= WORD ? WORD : PAIR, step = is_packed ? size / width : 1;
    for (unsigned i = 0; i < field->count; i += step) {
        Part part = {.width = size,
                     .first = field->first + i,
                     .count = MIN(step, field->count - i),
                     .stride = width};
        if (is_packed)
            g_array_append_val(parts, part);
        else
            add_lane_parts(parts, part.first, width);
    }
    return true;
}

typedef struct Assigner {
    const Convention *convention;
    Signature *signature;
    unsigned next_register;
} Assigner;

static unsigned take_stack(Signature *signature, unsigned bytes, unsigned alignment) {
    unsigned offset = (signature->stack_bytes + alignment - 1) & -alignment;
    signature->stack_bytes = offset + bytes;
    return offset;
}

static void place_part(Assigner *a, Part *part, bool starts_even, bool needs_stack) {
    if (!needs_stack && (starts_even || part->width == PAIR))
        a->next_register += a->next_register % 2;
    part->on_stack = needs_stack || a->next_register >= HEX_ARGUMENT_REGISTERS;
    part->place = part->on_stack ? take_stack(a->signature, part->width / 8, part->width / 8)
                                 : a->next_register;
    a->next_register += part->on_stack ? 0 : part->width / WORD;
}

static Passing assign(Assigner *a, LLVMTypeRef type, bool needs_stack) {
    Program *program = a->convention->program;
    Passing passing = {.shape = program_shape(program, type),
                       .parts = arena_array(program->arena, sizeof(Part))};
    for (unsigned i = 0; i < passing.shape->field_count; i++) {
        guint first = passing.parts->len;
        if (!add_field_parts(a->convention, passing.parts, &passing.shape->fields[i])) {
            char *name = LLVMPrintTypeToString(type);
            a->signature->problem =
                arena_printf(program->arena, "the calling convention for %.80s", name);
            LLVMDisposeMessage(name);
        }
        for (guint k = first; k < passing.parts->len; k++) {
            Part *part = &g_array_index(passing.parts, Part, k);
            place_part(a, part, k == first && passing.parts->len > k + 1, needs_stack);
            // LLVM's caller and callee do not agree on its layout there.
            if (part->on_stack && passing.shape->fields[i].is_vector &&
                passing.shape->fields[i].width == 1)
                a->signature->problem = "the calling convention for a vector of i1 on the stack";
        }
    }
    return passing;
}

static Signature *begin_signature(Assigner *a, LLVMTypeRef result, unsigned count) {
    Arena *arena = a->convention->program->arena;
    Signature *signature = a->signature = ARENA_NEW(arena, Signature, 1);
    signature->result = assign(a, result, false);
    signature->result.in_memory = a->next_register > PAIR / WORD;
    // Some releases return a mask in registers and others in memory, in a layout of their own.
    for (unsigned i = 0; i < signature->result.shape->field_count; i++)
        if (signature->result.shape->fields[i].is_vector &&
            signature->result.shape->fields[i].width == 1)
            signature->problem = "the calling convention for a vector of i1 as a result";
    signature->stack_bytes = 0;
    a->next_register = signature->result.in_memory;
    signature->count = count;
    signature->arguments = ARENA_NEW(arena, Passing, count);
    return signature;
}

static Extension extension_at(Position position, const Shape *shape) {
    if (shape->count != 1 || shape->fields->is_vector)
        return EXTEND_NONE;
    return attribute_find(position, "signext")   ? EXTEND_SIGN
           : attribute_find(position, "zeroext") ? EXTEND_ZERO
                                                 : EXTEND_NONE;
}

static void assign_argument(Assigner *a, LLVMValueRef holder, unsigned index, bool needs_stack) {
    Passing *passing = &a->signature->arguments[index];
    Position position = parameter_of(holder, index);
    Extent extent;
    if (attribute_byval(a->convention->program, position, &extent)) {
        passing->in_memory = true;
        passing->offset =
            take_stack(a->signature, MAX(extent.size, MIN_BYVAL_BYTES), extent.alignment);
        if (extent.alignment > HEX_STACK_ALIGNMENT)
            a->signature->problem = "a byval argument aligned to more than 8";
        return;
    }
    LLVMValueRef value =
        LLVMIsAFunction(holder) ? LLVMGetParam(holder, index) : LLVMGetOperand(holder, index);
    *passing = assign(a, LLVMTypeOf(value), needs_stack);
    passing->extension = extension_at(position, passing->shape);
}

const Signature *abi_signature(Convention *convention, LLVMValueRef holder) {
    Signature *signature = g_hash_table_lookup(convention->signatures, holder);
    if (signature)
        return signature;
    bool is_call = !LLVMIsAFunction(holder);
    LLVMTypeRef type = is_call ? LLVMGetCalledFunctionType(holder) : LLVMGlobalGetValueType(holder);
    unsigned named = LLVMCountParamTypes(type);
    Assigner a = {.convention = convention};
    signature = begin_signature(&a, LLVMGetReturnType(type),
                                is_call ? LLVMGetNumArgOperands(holder) : named);
    signature->result.extension = extension_at(result_of(holder), signature->result.shape);
    for (unsigned i = 0; i < signature->count; i++)
        assign_argument(&a, holder, i, i >= named && !convention->is_musl);
    signature->registers = MIN(a.next_register, HEX_ARGUMENT_REGISTERS);
    unsigned kind = is_call ? LLVMGetInstructionCallConv(holder) : LLVMGetFunctionCallConv(holder);
    if (kind != LLVMCCallConv && kind != LLVMFastCallConv && kind != LLVMColdCallConv)
        signature->problem = "a calling convention other than ccc, fastcc and coldcc";
    g_hash_table_insert(convention->signatures, holder, signature);
    return signature;
}

const Signature *abi_routine_signature(Convention *convention, unsigned count, unsigned width,
                                       unsigned result_width) {
    LLVMContextRef context = LLVMGetModuleContext(convention->program->module);
    LLVMTypeRef operand = LLVMIntTypeInContext(context, width),
                result = LLVMIntTypeInContext(context, result_width);
    LLVMTypeRef type =
        LLVMFunctionType(result, (LLVMTypeRef[]){operand, operand, operand}, count, false);
    Signature *signature = g_hash_table_lookup(convention->signatures, type);
    if (signature)
        return signature;
    Assigner a = {.convention = convention};
    signature = begin_signature(&a, result, count);
    signature->result.extension = EXTEND_ZERO;
    for (unsigned i = 0; i < count; i++)
        signature->arguments[i] = assign(&a, operand, false);
    g_hash_table_insert(convention->signatures, type, signature);
    return signature;
}

bool abi_is_preserved(HexRegister reg) {
    return (reg >= FIRST_PRESERVED && reg <= LAST_PRESERVED) || reg == HEX_SP || reg == HEX_FP ||
           reg == HEX_UGP || reg == HEX_GP || reg == HEX_FRAMEKEY || reg == HEX_FRAMELIMIT;
}
