// How the driver launches a kernel or a shader.
#include "verify/ir/attributes.h"
#include "verify/r600/kernel.h"

enum { FIRST_ARGUMENT = LAUNCH_LOCAL_ID * DIMENSIONS * DWORD };

const char *const LAUNCH_NAMES[LAUNCH_COUNT][DIMENSIONS] = {
    {"ngroups.x", "ngroups.y", "ngroups.z"},
    {"global.size.x", "global.size.y", "global.size.z"},
    {"local.size.x", "local.size.y", "local.size.z"},
    {"tidig.x", "tidig.y", "tidig.z"},
    {"tgid.x", "tgid.y", "tgid.z"},
};

bool is_shader(LLVMValueRef function) {
    static const unsigned STAGES[] = {
        LLVMAMDGPUVSCallConv, LLVMAMDGPUGSCallConv, LLVMAMDGPUPSCallConv, LLVMAMDGPUCSCallConv,
        LLVMAMDGPUHSCallConv, LLVMAMDGPULSCallConv, LLVMAMDGPUESCallConv};
    for (size_t i = 0; i < G_N_ELEMENTS(STAGES); i++)
        if (LLVMGetFunctionCallConv(function) == STAGES[i])
            return true;
    return false;
}

static const char *parameter_problem(const Kernel *kernel, unsigned index, const Shape *shape) {
    Position position = parameter_of(kernel->function, index);
    if (shape->problem)
        return shape->problem;
    if (attribute_find(position, "byref") || attribute_find(position, "byval"))
        return "an argument that is passed by reference";
    for (unsigned i = 0; i < shape->field_count; i++)
        if (shape->fields[i].is_vector && shape->fields[i].width % 8)
            return "an argument whose lanes are not whole bytes";
    bool fills_register = shape->field_count == 1 && shape->count == CHANNELS &&
                          shape->widths[0] == DWORD_BITS && attribute_find(position, "inreg");
    return kernel->is_shader && !fills_register
               ? "a shader's argument that is not an inreg vector of four dwords"
               : NULL;
}

// Arguments are aligned from the first of them, not from the start of the buffer.
const char *kernel_place_arguments(Kernel *kernel, Arena *arena) {
    Program *program = kernel->linked->program;
    unsigned count = LLVMCountParams(kernel->function);
    kernel->offsets = ARENA_NEW(arena, uint32_t, count);
    uint64_t end = 0;
    for (unsigned i = 0; i < count; i++) {
        LLVMTypeRef type = LLVMTypeOf(LLVMGetParam(kernel->function, i));
        const char *problem = parameter_problem(kernel, i, program_shape(program, type));
        if (problem)
            return problem;
        uint64_t alignment = LLVMABIAlignmentOfType(program->layout, type);
        end = (end + alignment - 1) & -alignment;
        kernel->offsets[i] = FIRST_ARGUMENT + end;
        end += LLVMABISizeOfType(program->layout, type);
        if (is_image(kernel->function, i))
            end += DWORD * (IMAGE_SIZE_DWORDS + IMAGE_FORMAT_DWORDS);
    }
    kernel->implicit_start = kernel->is_shader ? 0 : FIRST_ARGUMENT + ((end + DWORD - 1) & -DWORD);
    return end > BUFFER_BYTES / 2 ? "more than 32 KiB of arguments" : NULL;
}

// A size that a work-group can have, given the sizes before it.
static Term possible_size(Terms *terms, unsigned dimension) {
    Term product = t_const(terms, DWORD_BITS, 1), limit = t_like(product, MAX_GROUP_SIZE),
         size = NULL;
    for (unsigned i = 0; i <= dimension; i++) {
        size = t_var(terms, LAUNCH_NAMES[LAUNCH_LOCAL_SIZE][i], DWORD_BITS, HINT_INTEGER);
        Term fits = t_and(t_ult(t_offset(size, -1), limit), t_ule(t_mul(product, size), limit));
        size = t_ite(fits, size, t_like(size, 1));
        product = t_mul(product, size);
    }
    return size;
}

// Only an alloca in the LDS needs the numbers to fit each other, and the solver is slower if they
// must.
Term launch_value(const Kernel *kernel, Terms *terms, Launch launch, unsigned dimension) {
    Term value = t_var(terms, LAUNCH_NAMES[launch][dimension], DWORD_BITS, HINT_INTEGER);
    if (launch == LAUNCH_LOCAL_SIZE && kernel->has_scratch)
        return possible_size(terms, dimension);
    if (launch != LAUNCH_LOCAL_ID)
        return value;
    value = t_and(value, t_like(value, MAX_GROUP_SIZE - 1));
    return kernel->has_scratch
               ? t_ite(t_ult(value, possible_size(terms, dimension)), value, t_like(value, 0))
               : value;
}

// An integer that is marked as extended fills the room that its type takes.
static Term pass_argument(const Kernel *kernel, Term memory, unsigned index, Value value) {
    g_autofree Term *lanes = g_new(Term, value.shape->count + 1);
    for (unsigned i = 0; i < value.shape->count; i++)
        lanes[i] = value.lanes[i].bits;
    Program *program = kernel->linked->program;
    LLVMTypeRef type = LLVMTypeOf(LLVMGetParam(kernel->function, index));
    Position position = parameter_of(kernel->function, index);
    bool is_signed = attribute_find(position, "signext");
    if (LLVMGetTypeKind(type) == LLVMIntegerTypeKind &&
        (is_signed || attribute_find(position, "zeroext"))) {
        unsigned width = 8 * LLVMABISizeOfType(program->layout, type);
        lanes[0] = t_extend(value.lanes[0].bits, width, is_signed);
        value.shape = program_shape(program, LLVMIntTypeInContext(LLVMGetTypeContext(type), width));
    }
    uint32_t offset = kernel->offsets[index];
    return shape_store(value.shape, memory,
                       t_const(t_owner(memory), DWORD_BITS, buffer_address(0) + offset),
                       MIN(offset & -offset, DWORD), lanes, NULL);
}

Term kernel_enter(const Kernel *kernel, const Value *arguments, Term memory, Term *registers) {
    Terms *terms = t_owner(memory);
    unsigned declared = kernel->code->resources.registers,
             count = LLVMCountParams(kernel->function);
    for (unsigned i = 0; i < CHANNELS * declared; i++) {
        unsigned number = i / CHANNELS, channel = i % CHANNELS;
        if (kernel->is_shader && number < count)
            registers[i] = arguments[number].lanes[channel].bits;
        else if (!kernel->is_shader && number < LAUNCH_COUNT - LAUNCH_LOCAL_ID &&
                 channel < DIMENSIONS)
            registers[i] = launch_value(kernel, terms, LAUNCH_LOCAL_ID + number, channel);
        else
            registers[i] =
                t_var(terms, arena_printf(terms_arena(terms), "T%u.%c", number, "XYZW"[channel]),
                      DWORD_BITS, HINT_NOISE);
    }
    for (unsigned i = 0; !kernel->is_shader && i < FIRST_ARGUMENT / DWORD; i++)
        memory = t_store(memory, t_const(terms, DWORD_BITS, buffer_address(0) + DWORD * i),
                         launch_value(kernel, terms, i / DIMENSIONS, i % DIMENSIONS));
    for (unsigned i = 0; !kernel->is_shader && i < count; i++)
        memory = pass_argument(kernel, memory, i, arguments[i]);
    return memory;
}
