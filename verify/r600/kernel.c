// Finds a function's program in the object, and what rules out checking it.
#include "verify/r600/kernel.h"

static const Flow *order_controls(const Microcode *code, Arena *arena) {
    g_autoptr(GArray) edges = g_array_new(false, false, sizeof(Edge));
    for (unsigned at = 0; at < code->controls->len; at++) {
        const Control *control = control_at(code, at);
        g_array_append_val(edges, ((Edge){at, control->next}));
        if (control->resume)
            g_array_append_val(edges, ((Edge){at, control->resume}));
    }
    return flow_new(arena, code->controls->len + 1, edges);
}

// The launch is modelled from the calling convention, so the object must ask for the same one.
static const char *stage_problem(const Kernel *kernel, const Entry *entry) {
    LLVMCallConv convention = LLVMGetFunctionCallConv(kernel->function);
    StageRegister expected = convention == LLVMAMDGPUPSCallConv   ? PIXEL_RESOURCES
                             : convention == LLVMAMDGPUVSCallConv ? VERTEX_RESOURCES
                             : convention == LLVMAMDGPUGSCallConv ? GEOMETRY_RESOURCES
                                                                  : COMPUTE_RESOURCES;
    bool is_vertex = expected == VERTEX_RESOURCES;
    // These chips have no stage for a kernel, and LLVM declares one as a vertex shader.
    if (is_before_evergreen(kernel->code))
        expected = expected == PIXEL_RESOURCES ? EARLIER_PIXEL_RESOURCES : EARLIER_VERTEX_RESOURCES;
    bool fetches_vertex = control_at(kernel->code, 0)->code == CODE_CALL_FS;
    if (entry->stage_register != expected)
        return "resources declared for another stage";
    if (fetches_vertex == is_vertex)
        return NULL;
    return fetches_vertex ? "CALL_FS outside a vertex shader" : "a vertex shader with no CALL_FS";
}

static bool mark_literal(Microcode *code, uint32_t offset) {
    FOR_EACH (Control, control, code->controls) {
        for (guint i = 0; control->groups && i < control->groups->len; i++) {
            Group *group = &g_array_index(control->groups, Group, i);
            uint32_t at = offset - WORD_BYTES * (group->address + group->count);
            if (at < DWORD * group->literal_count && at % DWORD == 0)
                return group->is_relocated[at / DWORD] = true;
        }
    }
    return false;
}

static const char *mark_relocations(Microcode *code, const R600Object *object, const Entry *entry) {
    FOR_EACH (uint32_t, place, object->relocated) {
        if (*place - entry->address >= entry->size)
            continue;
        if (!mark_literal(code, *place - entry->address))
            return "a relocation of something that is no literal";
        if (object->has_addresses_in_data)
            return "an address in a table";
    }
    return NULL;
}

// Any code will do for such a function, and LLVM gives it none.
static bool is_never_run(LLVMValueRef function) {
    LLVMValueRef at = instruction_after(function, NULL);
    while (!LLVMIsATerminatorInst(at) && !LLVMIsACallInst(at) &&
           !((LLVMIsALoadInst(at) || LLVMIsAStoreInst(at)) && LLVMGetVolatile(at)))
        at = LLVMGetNextInstruction(at);
    return LLVMIsAUnreachableInst(at);
}

static const char *read_program(Kernel *kernel, Arena *arena) {
    const R600Object *object = kernel->linked->object;
    const Entry *entry = r600_entry(object, symbol_name(kernel->function));
    if (!object->chip)
        return "a chip that the object does not name";
    if (!entry || entry->stage_register == NO_RESOURCES)
        return entry ? "a function that .AMDGPU.config does not describe"
                     : "a function with no symbol";
    Microcode *code = kernel->code = r600_decode(arena, object, entry);
    code->log = &kernel->machine.log;
    if (code->defect && is_never_run(kernel->function)) {
        kernel->code = microcode_empty(arena, object->chip);
        kernel->flow = order_controls(kernel->code, arena);
        return NULL;
    }
    if (code->defect_kind) {
        kernel->machine.malformed = code->defect;
        kernel->machine.malformed_kind = code->defect_kind;
        kernel->machine.malformed_at = code->defect_at;
    } else if (!code->defect) {
        kernel->flow = order_controls(code, arena);
    }
    if (code->defect)
        return code->defect;
    if (entry->resources.lds_bytes > LDS_BYTES)
        return "more LDS than the chip has";
    if (entry->address % CODE_ALIGNMENT)
        return "a program that does not start at a multiple of 256 bytes";
    const char *problem = stage_problem(kernel, entry);
    problem = problem ? problem : mark_relocations(code, object, entry);
    return problem ? problem : image_unlinked_in(object->image, entry->address, entry->size);
}

static bool is_float(LLVMValueRef value) {
    LLVMTypeRef type = LLVMTypeOf(value);
    LLVMTypeKind kind = LLVMGetTypeKind(
        LLVMGetTypeKind(type) == LLVMVectorTypeKind ? LLVMGetElementType(type) : type);
    return kind == LLVMHalfTypeKind || kind == LLVMBFloatTypeKind || kind == LLVMFloatTypeKind ||
           kind == LLVMDoubleTypeKind;
}

// A float that no instruction takes as an operand has no bearing on the result.
static bool has_floats(LLVMValueRef function) {
    for (LLVMValueRef at = NULL; (at = instruction_after(function, at));)
        for (int i = 0; i < LLVMGetNumOperands(at); i++)
            if (is_float(LLVMGetOperand(at, i)))
                return true;
    return false;
}

MachineCode *r600_read_code(void *linked, Arena *arena, LLVMValueRef function) {
    Kernel *kernel = ARENA_NEW(arena, Kernel, 1);
    *kernel = (Kernel){.linked = linked, .function = function, .is_shader = is_shader(function)};
    kernel->has_floats = has_floats(function);
    const char *problem = read_program(kernel, arena);
    kernel->machine.problem = problem ? problem : kernel_place_arguments(kernel, arena);
    return &kernel->machine;
}
