// Picks a module's target, and links its object.
#include "backend/llvm/cpus.h"
#include "verify/hexagon/target.h"
#include "verify/r600/target.h"
#include "verify/validate/check.h"

#include <llvm/Config/llvm-config.h>

static const Target *const TARGETS[] = {&HEXAGON_TARGET, &R600_TARGET};

struct Validator {
    Arena *arena;
    GHashTable *decoders; // by CPU and features
};

Validator *validator_new(void) {
    Arena *arena = arena_new();
    return arena_copy(arena, &(Validator){arena, arena_table(arena, g_str_hash, g_str_equal)},
                      sizeof(Validator));
}

void validator_free(Validator *validator) {
    if (validator)
        arena_free(validator->arena);
}

static const Target *target_named(const char *name) {
    for (size_t i = 0; i < G_N_ELEMENTS(TARGETS); i++)
        if (g_str_equal(name, TARGETS[i]->name))
            return TARGETS[i];
    g_assert_not_reached();
}

static void *decoder_for(Validator *validator, const Target *target, const CodegenFlags *flags) {
    g_autofree char *key = g_strjoin(" ", flags->cpu, flags->features, NULL);
    if (!g_hash_table_contains(validator->decoders, key))
        g_hash_table_insert(validator->decoders, arena_printf(validator->arena, "%s", key),
                            arena_own(validator->arena,
                                      target->decoder_new(flags->cpu, flags->features),
                                      target->decoder_free));
    return g_hash_table_lookup(validator->decoders, key);
}

static void release_bytes(void *bytes) {
    g_bytes_unref(bytes);
}

static Unit *link_for(Validator *validator, unsigned release, LLVMModuleRef module, GBytes *object,
                      const ValidateOptions *options, const CodegenFlags *flags, GError **error) {
    g_autoptr(Arena) arena = arena_new();
    Program *program = program_new(arena, module);
    program->switches = flags->switches;
    const Target *target = target_named(flags->target);
    CodegenFlags known = cpus_nearest_builtin(*flags);
    Unit unit = {.arena = arena,
                 .options = options,
                 .target = target,
                 .program = program,
                 .linked = target->link(decoder_for(validator, target, &known), program, object,
                                        flags->triple, known.features, release, error),
                 .cpu = g_intern_string(flags->cpu),
                 .features = g_intern_string(flags->features),
                 .knows_cpu = g_str_equal(known.cpu, flags->cpu),
                 .validator = validator,
                 .release = release,
                 .object = arena_own(arena, g_bytes_ref(object), release_bytes)};
    return unit.linked ? arena_copy(g_steal_pointer(&arena), &unit, sizeof unit) : NULL;
}

static unsigned release_of(const Backend *backend) {
    if (!backend)
        return LLVM_VERSION_MAJOR;
    return g_str_has_prefix(backend_version(backend), "native") ? NOT_LLVM
                                                                : backend_release(backend);
}

// Mostly all functions have the CPU and features of the first.
Unit *unit_new(Validator *validator, Backend *backend, LLVMModuleRef module, GBytes *object,
               const ValidateOptions *options, GError **error) {
    LLVMValueRef first = LLVMGetFirstFunction(module);
    while (first && LLVMIsDeclaration(first))
        first = LLVMGetNextFunction(first);
    CodegenFlags flags = first ? codegen_function_flags(&options->flags, first) : options->flags;
    Unit *unit = link_for(validator, release_of(backend), module, object, options, &flags, error);
    if (unit)
        unit->backend = backend;
    return unit;
}

void unit_forget_backend(Unit *unit) {
    unit->backend = NULL;
}

Unit *unit_for(Unit *unit, LLVMValueRef function) {
    CodegenFlags flags = codegen_function_flags(&unit->options->flags, function);
    while (!g_str_equal(unit->cpu, flags.cpu) || !g_str_equal(unit->features, flags.features)) {
        if (!unit->next)
            unit->next = link_for(unit->validator, unit->release, unit->program->module,
                                  unit->object, unit->options, &flags, NULL);
        // Whether an object links does not depend on these.
        g_assert(unit->next);
        unit = unit->next;
    }
    return unit;
}

void unit_free(Unit *unit) {
    for (Unit *next; unit; unit = next) {
        next = unit->next;
        arena_free(unit->arena);
    }
}

Disassembler target_disassembler(const char *target) {
    return target_named(target)->disassemble;
}

GPtrArray *modelled_opcodes(const char *target) {
    GPtrArray *opcodes = g_ptr_array_new();
    if (target_named(target)->modelled_opcodes)
        target_named(target)->modelled_opcodes(opcodes);
    return opcodes;
}

GPtrArray *unit_opcodes(Unit *unit, LLVMValueRef function) {
    GPtrArray *opcodes = g_ptr_array_new();
    g_autoptr(Arena) arena = arena_new();
    unit = unit_for(unit, function);
    if (unit->target->opcodes_of)
        unit->target->opcodes_of(unit->target->read_code(unit->linked, arena, function), opcodes);
    return opcodes;
}
