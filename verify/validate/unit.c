// Picks a module's target, and links its object.
#include "verify/hexagon/target.h"
#include "verify/r600/target.h"
#include "verify/validate/check.h"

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

Unit *unit_new(Validator *validator, LLVMModuleRef module, GBytes *object,
               const ValidateOptions *options, GError **error) {
    g_autoptr(Arena) arena = arena_new();
    Program *program = program_new(arena, module);
    const CodegenFlags *flags = &options->flags;
    const Target *target = target_named(flags->target);
    Unit unit = {arena, options, target, program,
                 target->link(decoder_for(validator, target, flags), program, object, flags->triple,
                              flags->features, error)};
    return unit.linked ? arena_copy(g_steal_pointer(&arena), &unit, sizeof unit) : NULL;
}

void unit_free(Unit *unit) {
    if (unit)
        arena_free(unit->arena);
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
    if (unit->target->opcodes_of)
        unit->target->opcodes_of(unit->target->read_code(unit->linked, arena, function), opcodes);
    return opcodes;
}
