// The features, how often a program has each, and the choice of the next operation.
#include "fuzz/gen/gen.h"
#include "support/error.h"

enum { MAX_ATTEMPTS = 12, MIN_FAMILIES = 2, RARE_PERCENT = 35, SLOW_PERCENT = 3 };

// clang-format off
static const struct FeatureRow {
    const char *name;
    unsigned percent; // of programs that have it
    bool open;        // a closed function never has it
    unsigned weight;  // among the program's families
    Emitter *emit;
} FEATURES[FEATURE_COUNT] = {
    [FEATURE_ARITHMETIC]       = {"arithmetic",       60, false, 10, emit_arithmetic},
    [FEATURE_DIVISION]         = {"division",         12, false,  3, emit_division},
    [FEATURE_INTRINSICS]       = {"intrinsics",       35, false,  7, emit_intrinsic},
    [FEATURE_FLOAT_ARITHMETIC] = {"float-arithmetic", 70, false,  8, emit_float_arithmetic},
    [FEATURE_COMPARES]         = {"compares",         50, false,  7, emit_compare},
    [FEATURE_CASTS]            = {"casts",            50, false,  6, emit_cast},
    [FEATURE_IDIOMS]           = {"idioms",           35, false,  7, emit_idiom},
    [FEATURE_LANES]            = {"lanes",            60, false,  7, emit_lanes},
    [FEATURE_AGGREGATES]       = {"aggregates",        5, false,  4, emit_aggregate},
    [FEATURE_MEMORY]           = {"memory",           30, false,  9, emit_access},
    [FEATURE_ADDRESSES]        = {"addresses",         5, true,   4, emit_address},
    [FEATURE_COPIES]           = {"copies",            4, false,  4, emit_copy},
    [FEATURE_ATOMICS]          = {"atomics",           3, false,  5, emit_atomic},
    [FEATURE_CALLS]            = {"calls",            10, true,   4, emit_call},
    [FEATURE_BRANCHES]         = {"branches",         20, false,  5, emit_branch},
    [FEATURE_LOOPS]            = {"loops",             9, false,  9, emit_loop},
    [FEATURE_FLOW]             = {"flow",              4, false,  6, emit_flow},
    [FEATURE_PRESSURE]         = {"pressure",          1, false,  4, emit_pressure},
    [FEATURE_HINTS]            = {"hints",             3, true,   4, emit_hint},
    [FEATURE_MACHINE]          = {"machine",           2, true,   5, emit_machine},
    [FEATURE_FLOATS]           = {.name = "floats",    .percent = 25},
    [FEATURE_HALVES]           = {.name = "halves",    .percent = 4},
    [FEATURE_ODD_TYPES]        = {.name = "odd-types", .percent = 12},
    [FEATURE_VECTORS]          = {.name = "vectors",   .percent = 35},
    [FEATURE_MASKS]            = {.name = "masks",     .percent = 35},
    [FEATURE_HVX]              = {.name = "hvx",       .percent = 100, .open = true},
    [FEATURE_FLAGS]            = {.name = "flags",     .percent = 25,  .open = true},
    [FEATURE_VOLATILE]         = {.name = "volatile",  .percent = 25},
    [FEATURE_UNALIGNED]        = {.name = "unaligned", .percent = 20},
    [FEATURE_TLS]              = {.name = "tls",       .percent = 8,   .open = true},
    [FEATURE_BUILTINS]         = {"builtins",          6, true,   9, emit_builtin},
    [FEATURE_ASSEMBLY]         = {"assembly",          2, true,   5, emit_assembly},
    [FEATURE_MASKED]           = {"masked",            2, true,   5, emit_masked},
    [FEATURE_FLOAT_FUNCTIONS]  = {"float-functions",   6, true,   4, emit_float_function},
    [FEATURE_FRAMES]           = {"frames",            2, true,   5, emit_frame},
};
// clang-format on

static bool add_feature(const char *name, uint64_t *features, GError **error) {
    g_autoptr(GString) known = g_string_new(NULL);
    for (Feature feature = 0; feature < FEATURE_COUNT; feature++) {
        if (g_str_equal(name, FEATURES[feature].name)) {
            *features |= 1ULL << feature;
            return true;
        }
        g_string_append_printf(known, "%s%s", feature ? ", " : "", FEATURES[feature].name);
    }
    return fail(error, "the generator has no feature '%s'; it has %s", name, known->str);
}

bool generate_parse_features(const char *list, uint64_t *features, GError **error) {
    g_auto(GStrv) names = g_strsplit(list, ",", -1);
    for (char **name = names; *name; name++)
        if (!add_feature(*name, features, error))
            return false;
    return true;
}

// Loops and pressure are slow to check, so they stay nearly as rare as they are.
static unsigned percent_of(const Gen *gen, Feature feature) {
    unsigned own = gen->target->percents[feature], usual = own ? own : FEATURES[feature].percent;
    bool is_slow = (FEATURE_BIT(LOOPS) | FEATURE_BIT(FLOW) | FEATURE_BIT(PRESSURE)) >> feature & 1;
    return gen->favours_rare ? MAX(usual, is_slow ? SLOW_PERCENT : RARE_PERCENT) : usual;
}

void gen_choose_features(Gen *gen) {
    unsigned families = 0;
    for (unsigned round = 0; round < MAX_ATTEMPTS && families < MIN_FAMILIES; round++) {
        gen->features = families = 0;
        for (Feature feature = 0; feature < FEATURE_COUNT; feature++) {
            const struct FeatureRow *row = &FEATURES[feature];
            if (!gen_chance(gen, percent_of(gen, feature)) ||
                (gen->options->excluded | gen->target->lacks) >> feature & 1 ||
                (row->open && gen->options->closed))
                continue;
            gen->features |= 1ULL << feature;
            families += row->emit != NULL;
        }
    }
    if (!gen_has(gen, FEATURE_HVX))
        gen->hvx_bytes = 0;
    // A spill of a vector realigns the frame, which little else does.
    if (gen->hvx_bytes && gen_chance(gen, 8))
        gen->features |= FEATURE_BIT(PRESSURE) & ~gen->options->excluded;
    // Few programs are for a CPU with vector floats, so those mostly use them.
    if (gen->hvx_bytes && gen->has_hvx_floats && gen_chance(gen, 60))
        gen->features |= 1ULL << FEATURE_FLOATS & ~gen->options->excluded;
}

void gen_step(Gen *gen) {
    unsigned weights[FEATURE_COUNT] = {0}, total = 0;
    for (Feature feature = 0; feature < FEATURE_COUNT; feature++)
        total += weights[feature] = gen_has(gen, feature) ? FEATURES[feature].weight : 0;
    LLVMValueRef x = gen_subject(gen);
    for (unsigned attempt = 0; total && attempt < MAX_ATTEMPTS; attempt++) {
        Feature family = random_weighted(gen->random, weights, FEATURE_COUNT, sizeof *weights);
        Emitter *own = gen->target->emitters[family];
        if ((own ? own : FEATURES[family].emit)(gen, x))
            return;
    }
    if (!emit_arithmetic(gen, x))
        emit_compare(gen, x);
}
