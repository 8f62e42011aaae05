// Takes a module through its backend, and validates a function that is compiled by itself.
#include "backend/llvm/api.h"
#include "backend/module.h"
#include "support/clock.h"
#include "verify/ir/program.h"
#include "verify/machine/object_file.h"
#include "verify/validate/validate.h"

static const double LEAST_COMPILE_SECONDS = 15, COMPILE_SECONDS_PER_PART = 0.01;
// A larger vector or integer is taken apart by every target.
enum { MAX_WHOLE_LANES = 128, MAX_WHOLE_BITS = 128, BITS_PER_PART = 8 };
enum { OPERANDS_PER_PART = 4, MAX_PARTS = 30000 };

static void give_symbol(LLVMValueRef global, unsigned *unnamed) {
    if (!*value_name(global)) {
        g_autofree char *name = g_strdup_printf("unnamed.%u", (*unnamed)++);
        LLVMSetValueName2(global, name, strlen(name));
    }
    if (LLVMGetLinkage(global) == LLVMPrivateLinkage)
        LLVMSetLinkage(global, LLVMInternalLinkage);
}

void validate_prepare(LLVMModuleRef module) {
    unsigned unnamed = 0;
    for (LLVMValueRef global = LLVMGetFirstGlobal(module); global;
         global = LLVMGetNextGlobal(global))
        give_symbol(global, &unnamed);
    for (LLVMValueRef function = LLVMGetFirstFunction(module); function;
         function = LLVMGetNextFunction(function))
        give_symbol(function, &unnamed);
}

static double type_parts(LLVMTypeRef type) {
    LLVMTypeKind kind = LLVMGetTypeKind(type);
    double parts = 0;
    if (kind == LLVMArrayTypeKind)
        parts = (double)LLVMGetArrayLength2(type) * type_parts(LLVMGetElementType(type));
    else if (kind == LLVMVectorTypeKind && LLVMGetVectorSize(type) > MAX_WHOLE_LANES)
        parts = LLVMGetVectorSize(type);
    else if (kind == LLVMIntegerTypeKind && LLVMGetIntTypeWidth(type) > MAX_WHOLE_BITS)
        parts = (double)LLVMGetIntTypeWidth(type) / BITS_PER_PART;
    else if (kind == LLVMStructTypeKind)
        for (unsigned i = 0; i < LLVMCountStructElementTypes(type) && parts < MAX_PARTS; i++)
            parts += type_parts(LLVMStructGetTypeAtIndex(type, i));
    return CLAMP(parts, 1, MAX_PARTS);
}

// About how many operations a backend makes of it: one load of [4000 x i32] is 4,000 loads.
static double instruction_parts(LLVMValueRef instruction) {
    int count = LLVMGetNumOperands(instruction);
    double parts = MAX(type_parts(LLVMTypeOf(instruction)), (double)count / OPERANDS_PER_PART);
    for (int i = 0; i < count; i++) {
        double own = type_parts(LLVMTypeOf(LLVMGetOperand(instruction, i)));
        parts = MAX(parts, own);
    }
    if (LLVMIsAMemIntrinsic(instruction) &&
        strstr(value_name(LLVMGetCalledValue(instruction)), ".inline.") &&
        LLVMIsAConstantInt(LLVMGetOperand(instruction, 2)))
        parts += (double)LLVMConstIntGetZExtValue(LLVMGetOperand(instruction, 2));
    return MIN(parts, MAX_PARTS);
}

double validate_size_seconds(LLVMModuleRef module) {
    double seconds = 0;
    for (LLVMValueRef function = LLVMGetFirstFunction(module); function;
         function = LLVMGetNextFunction(function))
        for (LLVMValueRef value = NULL; (value = instruction_after(function, value));)
            seconds += COMPILE_SECONDS_PER_PART * instruction_parts(value);
    return seconds;
}

double validate_compile_seconds(const ValidateOptions *options, LLVMModuleRef module) {
    return MAX(options->timeout_seconds, LEAST_COMPILE_SECONDS) + validate_size_seconds(module);
}

// A backend may inline and drop the other linkages, and an assembler keeps no .L label.
static bool needs_symbol(LLVMValueRef function) {
    LLVMLinkage linkage = LLVMGetLinkage(function);
    return !LLVMIsDeclaration(function) && *symbol_name(function) &&
           !g_str_has_prefix(symbol_name(function), ".L") &&
           (linkage == LLVMExternalLinkage || linkage == LLVMWeakAnyLinkage ||
            linkage == LLVMWeakODRLinkage);
}

static const char *missing_function(const ObjectFile *object, LLVMModuleRef module) {
    g_autoptr(GHashTable) defined = g_hash_table_new(g_str_hash, g_str_equal);
    for (unsigned i = 0; i < object->symbol_count; i++)
        if (object->symbols[i].defined)
            g_hash_table_add(defined, (char *)object->symbols[i].name);
    for (LLVMValueRef f = LLVMGetFirstFunction(module); f; f = LLVMGetNextFunction(f))
        if (needs_symbol(f) && !g_hash_table_contains(defined, symbol_name(f)))
            return value_name(f);
    return NULL;
}

// It is valid ELF, which we cannot read: the count of sections stands in the first of them.
static bool has_too_many_sections(GBytes *output) {
    size_t size = 0;
    const Elf32_Ehdr *header = g_bytes_get_data(output, &size);
    return size > SHN_LORESERVE * sizeof(Elf32_Shdr) && !header->e_shnum && header->e_shoff;
}

static Compiled bad_object(const char *signature, char *reason) {
    return (Compiled){COMPILE_CRASHED, .reason = reason, .signature = g_strdup(signature)};
}

Compiled validate_compile(Backend *backend, const CodegenFlags *flags, LLVMModuleRef module,
                          double timeout_seconds) {
    Compiled compiled = backend_compile(backend, flags, module, OUTPUT_OBJECT, timeout_seconds);
    if (compiled.status != COMPILE_OK || has_too_many_sections(compiled.output))
        return compiled;
    g_autoptr(Arena) arena = arena_new();
    g_autoptr(GError) error = NULL;
    ObjectFile object;
    bool is_r600 = g_str_equal(flags->target, "r600");
    const char *missing = NULL;
    if (object_read(arena, compiled.output, is_r600 ? EM_AMDGPU : EM_QDSP6,
                    is_r600 ? "R600" : "Hexagon", &object, &error) &&
        !(missing = missing_function(&object, module)))
        return compiled;
    bool is_empty = !g_bytes_get_size(compiled.output);
    compiled_clear(&compiled);
    if (missing)
        return bad_object(BAD_OBJECT ", which lacks a function",
                          g_strdup_printf("the backend's object does not define @%s", missing));
    return bad_object(BAD_OBJECT,
                      g_strconcat("the backend claims success, but wrote no object: ",
                                  is_empty ? "its output is empty" : error->message, NULL));
}

Result *validate_function(Validator *validator, Backend *backend, LLVMValueRef function,
                          const ValidateOptions *options, const char *location) {
    double start = clock_seconds();
    validate_prepare(LLVMGetGlobalParent(function));
    const char *name = value_name(function);
    g_auto(LLVMModuleRef) module = module_isolate(function);
    g_auto(Compiled) compiled = validate_compile(backend, &options->flags, module,
                                                 validate_compile_seconds(options, module));
    if (compiled.status != COMPILE_OK)
        return validate_failure(&compiled, name, location, start);
    g_autoptr(GError) error = NULL;
    g_autoptr(Unit) unit = unit_new(validator, backend, module, compiled.output, options, &error);
    Result *result = unit ? unit_validate(unit, LLVMGetNamedFunction(module, name), location)
                          : validate_link_failure(error, name, location);
    result_time(result, start);
    return result;
}
