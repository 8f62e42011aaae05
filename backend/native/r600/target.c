// R600 for the native backend: its hooks and its list of passes.
#include "backend/native/r600/lower/lowering.h"

extern const char R600_RULES[];

static void compile_function(Dag *d) {
    d->convention = &(R600Function){.is_cayman = g_str_equal(d->c->flags->cpu, "cayman")};
    translate_function(d);
    remove_dead_values(d);
    r600_place_arrays(d);
    legalize_types(d);
    remove_dead_values(d);
    select_instructions(d);
    r600_insert(d);
    coalesce_copies(d);
    r600_gather_vectors(d);
    r600_schedule(d);
    r600_allocate_registers(d);
    r600_structurise(d);
    r600_encode(d);
}

static int has_feature(const CodegenFlags *flags, const char *question) {
    if (!g_str_equal(question, "hasFMA()"))
        return -1;
    return g_str_equal(flags->cpu, "cypress") || g_str_equal(flags->cpu, "cayman");
}

static DagValue *allocate_stack(Dag *d, G_GNUC_UNUSED DagValue *bytes,
                                G_GNUC_UNUSED unsigned alignment) {
    compilation_decline(d->c, "an alloca of variable size, or outside the entry block");
}

static void fence(Dag *d) {
    r600_build(d, "FENCE", NULL, NULL);
}

// Only undefined behaviour leads here.
static void trap(Dag *d) {
    r600_build(d, "RETURN", NULL, NULL);
}

static void lower_return(Translator *t, G_GNUC_UNUSED Datum result) {
    r600_build(t->d, "RETURN", NULL, NULL);
}

static const RegisterClass CLASSES[] = {{.name = "Channel", .width = 1}, {0}};
static const ComplexPattern COMPLEX_PATTERNS[] = {{0}};

const NativeTarget R600_NATIVE_TARGET = {
    .name = "r600",
    .rules = R600_RULES,
    .classes = CLASSES,
    .complex_patterns = COMPLEX_PATTERNS,
    .slot_alignment = UINT_MAX,
    .has_feature = has_feature,
    .read_traits = r600_read_traits,
    .compile_function = compile_function,
    .compile_data = r600_compile_tables,
    .assemble = r600_write_object,
    .receive_arguments = r600_receive_arguments,
    .lower_return = lower_return,
    .lower_call = r600_lower_call,
    .lower_intrinsic = r600_lower_intrinsic,
    .call_routine = r600_expand_routine,
    .address_of = r600_address_of,
    .allocate_stack = allocate_stack,
    .fence = fence,
    .trap = trap,
    .lower_atomic = r600_lower_atomic,
    .rebuild = r600_rebuild,
};
