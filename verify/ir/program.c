#include "verify/ir/program.h"

// Origins are far from small numbers and from all ones, so a piece of one is not another.
enum { FIRST_ORIGIN = 0x5a000000 };
// What an external array of unstated length is taken to hold in tests.
enum { UNSIZED_BYTES = 64 * 1024 };

static const Space WHOLE_MEMORY = {.exists = true};
static const Dialect PLAIN_DIALECT = {.spaces = &WHOLE_MEMORY, .space_count = 1};

Program *program_new(Arena *arena, LLVMModuleRef module) {
    Program *program = ARENA_NEW(arena, Program, 1);
    *program = (Program){.arena = arena,
                         .module = module,
                         .layout = LLVMGetModuleDataLayout(module),
                         .dialect = &PLAIN_DIALECT,
                         .shapes = arena_table(arena, NULL, NULL),
                         .objects = arena_table(arena, NULL, NULL),
                         .ranges = arena_table(arena, NULL, NULL),
                         .origins = arena_pointers(arena)};
    return program;
}

const Space *program_space(const Program *program, unsigned number) {
    const Dialect *dialect = program->dialect;
    return number < dialect->space_count && dialect->spaces[number].exists
               ? &dialect->spaces[number]
               : NULL;
}

static const Shape *check_spaces(Program *program, const Shape *shape) {
    for (unsigned i = 0; i < shape->field_count; i++) {
        const Field *field = &shape->fields[i];
        if (!field->is_pointer || program_space(program, field->space))
            continue;
        Shape refused = {
            .type = shape->type,
            .problem = arena_printf(program->arena, "a pointer to address space %u", field->space)};
        return arena_copy(program->arena, &refused, sizeof refused);
    }
    return shape;
}

const Shape *program_shape(Program *program, LLVMTypeRef type) {
    const Shape *shape = g_hash_table_lookup(program->shapes, type);
    if (!shape) {
        shape = check_spaces(program, shape_new(program->arena, program->layout, type));
        g_hash_table_insert(program->shapes, type, (void *)shape);
    }
    return shape;
}

const char *value_name(LLVMValueRef value) {
    size_t length = 0;
    const char *name = LLVMGetValueName2(value, &length);
    return length ? name : "";
}

const char *symbol_name(LLVMValueRef global) {
    const char *name = value_name(global);
    // A leading byte 1 asks for the rest to be used as it is.
    return name[0] == 1 ? name + 1 : name;
}

LLVMValueRef instruction_after(LLVMValueRef function, LLVMValueRef previous) {
    if (previous && LLVMGetNextInstruction(previous))
        return LLVMGetNextInstruction(previous);
    LLVMBasicBlockRef block = previous ? LLVMGetNextBasicBlock(LLVMGetInstructionParent(previous))
                                       : LLVMGetFirstBasicBlock(function);
    return block ? LLVMGetFirstInstruction(block) : NULL;
}

LLVMValueRef program_lookup(const Program *program, const char *symbol) {
    g_autofree char *verbatim = g_strconcat("\1", symbol, NULL);
    const char *names[] = {symbol, verbatim};
    LLVMValueRef found = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(names) && !found; i++) {
        found = LLVMGetNamedFunction(program->module, names[i]);
        found = found ? found : LLVMGetNamedGlobal(program->module, names[i]);
        found =
            found ? found : LLVMGetNamedGlobalAlias(program->module, names[i], strlen(names[i]));
    }
    return found;
}

const Symbol *program_definition(const Program *program, LLVMValueRef global) {
    return symbol_definition(image_symbol(program->image, symbol_name(global)));
}

static bool ends_in_empty_array(LLVMTypeRef type) {
    while (LLVMGetTypeKind(type) == LLVMStructTypeKind && LLVMCountStructElementTypes(type))
        type = LLVMStructGetTypeAtIndex(type, LLVMCountStructElementTypes(type) - 1);
    return LLVMGetTypeKind(type) == LLVMArrayTypeKind && !LLVMGetArrayLength2(type);
}

bool is_defined_here(LLVMValueRef global) {
    return !LLVMIsDeclaration(global) && LLVMGetLinkage(global) != LLVMAvailableExternallyLinkage;
}

LLVMValueRef alias_base(LLVMValueRef global) {
    while (LLVMIsAGlobalAlias(global) || LLVMIsAConstantExpr(global))
        global = LLVMGetOperand(global, 0);
    return LLVMIsAGlobalValue(global);
}

bool is_interposable(LLVMValueRef global) {
    LLVMLinkage linkage = LLVMGetLinkage(global);
    return linkage == LLVMWeakAnyLinkage || linkage == LLVMLinkOnceAnyLinkage ||
           linkage == LLVMCommonLinkage;
}

bool program_sees_through(const Program *program, LLVMValueRef value) {
    return LLVMIsAGlobalAlias(value) && !(program->image->regions && is_interposable(value));
}

// Through an alias the object's own definition is reached, whichever the linker takes.
static bool has_equal_copies(const Program *program, LLVMValueRef global) {
    LLVMLinkage linkage = LLVMGetLinkage(global);
    bool has = (linkage == LLVMWeakODRLinkage || linkage == LLVMLinkOnceODRLinkage) &&
               !LLVMIsAGlobalAlias(global);
    for (LLVMValueRef alias = LLVMGetFirstGlobalAlias(program->module); alias && has;
         alias = LLVMGetNextGlobalAlias(alias))
        has = alias_base(alias) != global;
    return has;
}

static bool is_data(LLVMValueRef global) {
    return LLVMIsAGlobalVariable(alias_base(global));
}

static Extent extent_of(const Program *program, LLVMValueRef global) {
    Extent extent = {.size = 4, .alignment = 4};
    if (!global)
        return extent;
    extent.may_be_null = LLVMGetLinkage(global) == LLVMExternalWeakLinkage;
    bool has_copies = has_equal_copies(program, global);
    extent.may_be_copied = has_copies && is_data(global) && LLVMIsGlobalConstant(global);
    extent.may_be_overridden = is_interposable(global) || (has_copies && !extent.may_be_copied);
    if (LLVMIsAFunction(global))
        extent.alignment = MAX(extent.alignment, LLVMGetAlignment(global));
    if (!is_data(global))
        return extent;
    LLVMTypeRef type = LLVMGlobalGetValueType(global);
    bool sized = LLVMTypeIsSized(type);
    uint64_t size = sized ? LLVMABISizeOfType(program->layout, type) : 0;
    uint32_t natural = sized ? LLVMABIAlignmentOfType(program->layout, type) : 1;
    extent.may_be_larger = LLVMIsDeclaration(global) || is_interposable(global);
    if (LLVMIsDeclaration(global) && (!size || ends_in_empty_array(type)))
        extent.usual_growth = UNSIZED_BYTES;
    extent.size = MIN(size, UINT32_MAX);
    extent.alignment = natural;
    if (LLVMGetAlignment(alias_base(global)))
        extent.alignment = LLVMGetAlignment(alias_base(global));
    if (LLVMIsAGlobalAlias(global))
        extent.alignment = MIN(extent.alignment, natural);
    extent.is_thread_local = LLVMIsThreadLocal(alias_base(global));
    return extent;
}

Extent program_extent(void *program, const char *name) {
    return extent_of(program, program_lookup(program, name));
}

Object *program_add_object(Program *program, LLVMValueRef value, uint32_t size,
                           uint32_t alignment) {
    Object *object = ARENA_NEW(program->arena, Object, 1);
    *object = (Object){.value = value,
                       .origin = FIRST_ORIGIN + program->origins->len,
                       .size = size,
                       .alignment = alignment};
    g_ptr_array_add(program->origins, object);
    if (value)
        g_hash_table_insert(program->objects, value, object);
    return object;
}

const Object *program_object_of(const Program *program, Bits origin) {
    Bits index = origin - FIRST_ORIGIN;
    return index < program->origins->len ? program->origins->pdata[index] : NULL;
}

static void mark_undefined(Program *program, Object *object, uint64_t offset,
                           LLVMValueRef constant) {
    LLVMTypeRef type = LLVMTypeOf(constant);
    if (LLVMIsUndef(constant)) {
        if (!object->undefined_bytes)
            object->undefined_bytes = arena_alloc(program->arena, object->size);
        if (offset < object->size)
            memset(object->undefined_bytes + offset, 0xff,
                   MIN(LLVMStoreSizeOfType(program->layout, type), object->size - offset));
    } else if (LLVMIsAConstantStruct(constant) || LLVMIsAConstantArray(constant)) {
        for (int i = 0; i < LLVMGetNumOperands(constant); i++) {
            uint64_t inner = 0;
            type_member(program->layout, type, i, &inner);
            mark_undefined(program, object, offset + inner, LLVMGetOperand(constant, i));
        }
    } else if (LLVMIsAConstantVector(constant)) {
        uint64_t bits = LLVMSizeOfTypeInBits(program->layout, LLVMGetElementType(type));
        for (int i = 0; bits % 8 == 0 && i < LLVMGetNumOperands(constant); i++)
            mark_undefined(program, object, offset + i * bits / 8, LLVMGetOperand(constant, i));
    }
}

const Object *program_global(Program *program, LLVMValueRef global) {
    Object *object = g_hash_table_lookup(program->objects, global);
    if (object)
        return object;
    Extent extent = extent_of(program, global);
    const Symbol *symbol = image_symbol(program->image, symbol_name(global));
    bool elsewhere = LLVMIsDeclaration(global) || LLVMIsAFunction(global) ||
                     LLVMGetLinkage(global) == LLVMAvailableExternallyLinkage;
    if (!symbol && elsewhere)
        symbol = image_declare(program->image, symbol_name(global), extent);
    if (!symbol)
        return NULL;
    object = program_add_object(program, global,
                                extent.size + (symbol->region ? 0 : extent.usual_growth),
                                extent.alignment);
    const Space *space = program_space(program, LLVMGetPointerAddressSpace(LLVMTypeOf(global)));
    object->address = symbol->address;
    object->base = space ? space->base : 0;
    object->is_constant =
        !is_data(global) || (LLVMIsAGlobalVariable(global) && LLVMIsGlobalConstant(global));
    const Section *section = symbol->section;
    if (LLVMIsAGlobalVariable(global) && object->is_constant && !elsewhere && section &&
        section->bytes && object->size <= section->size)
        mark_undefined(program, object, 0, LLVMGetInitializer(global));
    return object;
}
