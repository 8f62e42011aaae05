// What the driver gives a kernel or a shader, and where variables lie. The conventions are LLVM's.
#include "backend/native/r600/lower/lowering.h"

enum { FIRST_ARGUMENT = 36, LDS_BYTES = 32 * 1024 };

static bool is_shader(LLVMValueRef function) {
    switch (LLVMGetFunctionCallConv(function)) {
    case LLVMAMDGPUVSCallConv ... LLVMAMDGPUCSCallConv:
    case LLVMAMDGPUHSCallConv:
    case LLVMAMDGPULSCallConv:
    case LLVMAMDGPUESCallConv:
        return true;
    default:
        return false;
    }
}

static void receive_vectors(Translator *t, Datum *arguments) {
    Dag *d = t->d;
    unsigned count = program_of(d)->input_registers = LLVMCountParams(d->function);
    if (count > REGISTERS)
        decline_registers(d, "arguments");
    for (unsigned i = 0; i < count; i++) {
        const TypeParts *form = form_of(t, LLVMTypeOf(LLVMGetParam(d->function, i)));
        if (form->members.count != 1 || form->count != CHANNELS ||
            mode_bits(form->members.items->lane) != I32 ||
            !attribute_at(d->function, i + 1, "inreg"))
            compilation_decline(t->c, "a shader's argument that is no inreg vector of four dwords");
        arguments[i] = datum_new(d, CHANNELS);
        for (unsigned k = 0; k < CHANNELS; k++)
            arguments[i].at[k] = get_register(d, form->members.items->lane, CHANNELS * i + k);
    }
}

// Arguments are aligned from the first of them, not from the start of the buffer.
static void receive_constants(Translator *t, Datum *arguments) {
    Dag *d = t->d;
    Lowering *lowering = lowering_of(d);
    program_of(d)->input_registers = G_N_ELEMENTS(lowering->ids);
    for (unsigned i = 0; i < G_N_ELEMENTS(lowering->ids); i++)
        for (unsigned k = 0; k < DIMENSIONS; k++)
            lowering->ids[i][k] = get_register(d, I32, CHANNELS * i + k);
    uint64_t end = 0;
    for (unsigned i = 0; i < LLVMCountParams(d->function); i++) {
        LLVMTypeRef type = LLVMTypeOf(LLVMGetParam(d->function, i));
        if (attribute_at(d->function, i + 1, "byref") || attribute_at(d->function, i + 1, "byval"))
            compilation_decline(t->c, "an argument that is passed by reference");
        form_of(t, type);
        uint64_t alignment = LLVMABIAlignmentOfType(t->c->layout, type);
        uint64_t offset = FIRST_ARGUMENT + aligned(end, alignment);
        end = offset - FIRST_ARGUMENT + LLVMABISizeOfType(t->c->layout, type);
        if (FIRST_ARGUMENT + end > BUFFER_BYTES)
            compilation_decline(t->c, "more than 64 KiB of arguments");
        arguments[i] =
            datum_load(t, type, constant(d, POINTER, offset), alignment_at(DWORD, offset),
                       (DagAccess){.space = SPACE_ARGUMENTS});
    }
    lowering->implicit_arguments = FIRST_ARGUMENT + aligned(end, DWORD);
}

typedef struct Variable {
    LLVMValueRef global;
    uint64_t size, alignment;
} Variable;

static bool is_named_in(LLVMValueRef value, LLVMValueRef function) {
    for (LLVMUseRef use = LLVMGetFirstUse(value); use; use = LLVMGetNextUse(use)) {
        LLVMValueRef user = LLVMGetUser(use);
        if (LLVMIsAInstruction(user)
                ? LLVMGetBasicBlockParent(LLVMGetInstructionParent(user)) == function
                : !LLVMIsAGlobalValue(user) && is_named_in(user, function))
            return true;
    }
    return false;
}

static int most_aligned_first(const void *a, const void *b) {
    const Variable *x = a, *y = b;
    size_t length = 0;
    if (x->alignment != y->alignment || x->size != y->size)
        return (x->alignment != y->alignment ? x->alignment > y->alignment : x->size > y->size) ? -1
                                                                                                : 1;
    return strcmp(LLVMGetValueName2(x->global, &length), LLVMGetValueName2(y->global, &length));
}

// Each is aligned to its size, up to that of a vector.
static void place_variables(Dag *d) {
    Compilation *c = d->c;
    LIST(Variable) variables = {0};
    for (LLVMValueRef g = LLVMGetFirstGlobal(c->module); g; g = LLVMGetNextGlobal(g)) {
        if (space_of(g) != SPACE_LOCAL || !is_named_in(g, d->function))
            continue;
        LLVMTypeRef type = LLVMGlobalGetValueType(g);
        if (LLVMIsDeclaration(g) || !LLVMIsUndef(LLVMGetInitializer(g)))
            compilation_decline(c, "a variable in the LDS that is external, or has a first value");
        Variable v = {g, LLVMABISizeOfType(c->layout, type), LLVMGetAlignment(g)};
        v.alignment = v.alignment ? v.alignment : LLVMABIAlignmentOfType(c->layout, type);
        while (v.alignment < MIN(v.size, VECTOR_BYTES))
            v.alignment *= 2;
        LIST_ADD(d->arena, variables, v);
    }
    if (variables.count)
        qsort(variables.items, variables.count, sizeof(Variable), most_aligned_first);
    GHashTable *offsets = lowering_of(d)->variables = arena_table(d->arena, NULL, NULL);
    uint64_t end = 0;
    LIST_EACH (v, variables) {
        end = aligned(end, v->alignment);
        g_hash_table_insert(offsets, v->global, GUINT_TO_POINTER(end));
        if (v->size > LDS_BYTES || (end += v->size) > LDS_BYTES)
            compilation_decline(c, "more than 32 KiB of variables in the LDS");
    }
    program_of(d)->lds_bytes = end;
}

void r600_receive_arguments(Translator *t, Datum *arguments) {
    Dag *d = t->d;
    R600Function *program = program_of(d);
    program->lowering = ARENA_NEW(d->arena, Lowering, 1);
    if (form_of(t, LLVMGetReturnType(LLVMGlobalGetValueType(d->function)))->count)
        compilation_decline(t->c, "a function that returns a value");
    if ((program->is_shader = is_shader(d->function)))
        receive_vectors(t, arguments);
    else
        receive_constants(t, arguments);
}

DagValue *r600_address_of(Dag *d, const OutputSymbol *symbol) {
    LLVMValueRef global = symbol->global;
    bool is_variable = global && LLVMIsAGlobalVariable(global);
    if (is_variable && space_of(global) == SPACE_LOCAL && !program_of(d)->is_shader) {
        if (!lowering_of(d)->variables)
            place_variables(d);
        return constant(d, POINTER,
                        GPOINTER_TO_UINT(g_hash_table_lookup(lowering_of(d)->variables, global)));
    }
    if (!is_variable || space_of(global) != SPACE_CONSTANT || LLVMIsDeclaration(global))
        compilation_decline(d->c,
                            "the address of %s, which is no table or variable of a kernel's LDS",
                            symbol->name);
    return symbol_leaf(d, symbol, 0);
}
