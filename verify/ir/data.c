// Checks a global's bytes in the object file against its initialiser.
#include "verify/ir/run.h"

static const uint8_t *bytes_at(const Section *section, uint32_t address) {
    return section->bytes ? section->bytes + (address - section->address) : NULL;
}

// Each gives the address of the first difference, or 0.
static uint32_t compare_zeros(const Section *section, uint32_t address, uint32_t size) {
    const uint8_t *bytes = bytes_at(section, address);
    for (uint32_t i = 0; bytes && i < size; i++)
        if (bytes[i])
            return address + i;
    return 0;
}

static uint32_t compare_leaf(Run *run, const Section *section, uint32_t address,
                             LLVMValueRef constant) {
    if (program_shape(run->program, LLVMTypeOf(constant))->problem ||
        constant_problem((Function *)run->function, constant))
        return 0;
    Value expected = constant_value(run, constant);
    g_autofree Term *actual = g_new(Term, expected.shape->count);
    shape_load(expected.shape, section_memory(run->terms, section),
               t_const(run->terms, POINTER_WIDTH, address), 1, actual);
    for (unsigned i = 0; i < expected.shape->count; i++)
        if (!t_is_true(expected.lanes[i].poison) && expected.lanes[i].bits != actual[i])
            return address;
    return 0;
}

static uint32_t compare(Run *run, const Section *section, uint32_t address, LLVMValueRef constant) {
    LLVMTypeRef type = LLVMTypeOf(constant);
    if (LLVMIsUndef(constant))
        return 0;
    if (LLVMIsNull(constant))
        return compare_zeros(section, address, LLVMStoreSizeOfType(run->program->layout, type));
    if (!type_member_count(type))
        return compare_leaf(run, section, address, constant);
    uint32_t differs = 0;
    for (unsigned i = 0; i < type_member_count(type) && !differs; i++) {
        uint64_t offset = 0;
        type_member(run->program->layout, type, i, &offset);
        differs = compare(run, section, address + offset, LLVMGetAggregateElement(constant, i));
    }
    return differs;
}

const char *ir_check_global(Function *function, const Object *global) {
    LLVMValueRef value = global->value;
    if (!LLVMIsAGlobalVariable(value) || LLVMIsDeclaration(value) ||
        LLVMGetLinkage(value) == LLVMAvailableExternallyLinkage)
        return NULL;
    Arena *arena = function->arena;
    const char *name = value_name(value);
    const Symbol *symbol = image_symbol(function->program->image, symbol_name(value));
    const Section *section = symbol->section;
    // Hand-written code may give no size.
    if (symbol->size && symbol->size < global->size)
        return arena_printf(arena, "@%s has %u bytes, and needs %u", name, symbol->size,
                            global->size);
    if (global->address % global->alignment)
        return arena_printf(arena, "@%s is not aligned to %u", name, global->alignment);
    LLVMValueRef initialiser = LLVMGetInitializer(value);
    if (!section && (LLVMIsNull(initialiser) || LLVMIsUndef(initialiser)))
        return NULL;
    if (!section || global->size > section->address + section->size - global->address)
        return arena_printf(arena, "the object file does not hold the bytes of @%s", name);
    if (!global->is_constant && !section->writable)
        return arena_printf(arena, "@%s is in the read-only section %s", name, section->name);

    const char *unlinked =
        image_unlinked_in(function->program->image, global->address, global->size);
    if (unlinked) {
        function->problem = unlinked;
        return NULL;
    }
    g_autoptr(Terms) terms = terms_new(NULL);
    Setting setting = {.terms = terms, .function = function, .refuting = true};
    Behaviour behaviour = {.setting = setting};
    Run run = {.terms = terms,
               .arena = terms_arena(terms),
               .program = function->program,
               .function = function,
               .setting = &setting,
               .behaviour = &behaviour};
    uint32_t differs = compare(&run, section, global->address, initialiser);
    if (!differs)
        return NULL;
    return arena_printf(arena, "the bytes of @%s differ from its initialiser at offset %u", name,
                        differs - global->address);
}
