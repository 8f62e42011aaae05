#include "verify/ir/library.h"

// clang-format off
static const Routine RUNTIME[] = {
    {"__divti3", "sdiv", 128, 128},      {"__udivti3", "udiv", 128, 128},
    {"__modti3", "srem", 128, 128},      {"__umodti3", "urem", 128, 128},
    {"__divdi3", "sdiv", 64, 64},        {"__udivdi3", "udiv", 64, 64},
    {"__moddi3", "srem", 64, 64},        {"__umoddi3", "urem", 64, 64},
    {"__multi3", "mul", 128, 128},
    {"__fixsfti", "fptosi", 32, 128},    {"__fixunssfti", "fptoui", 32, 128},
    {"__fixdfti", "fptosi", 64, 128},    {"__fixunsdfti", "fptoui", 64, 128},
    {"__floattisf", "sitofp", 128, 32},  {"__floatuntisf", "uitofp", 128, 32},
    {"__floattidf", "sitofp", 128, 64},  {"__floatuntidf", "uitofp", 128, 64},
    {"__extendhfsf2", "fpext", 16, 32},  {"__gnu_h2f_ieee", "fpext", 16, 32},
    {"__truncsfhf2", "fptrunc", 32, 16}, {"__gnu_f2h_ieee", "fptrunc", 32, 16},
    {"__extendhfdf2", "fpext", 16, 64},  {"__truncdfhf2", "fptrunc", 64, 16},
    {"__powisf2", "powi", 32, 32},       {"__powidf2", "powi", 64, 64},
    {"lroundf", "lround", 32, 32},       {"lround", "lround", 64, 32},
    {"llroundf", "llround", 32, 64},     {"llround", "llround", 64, 64},
    {"lrintf", "lrint", 32, 32},         {"lrint", "lrint", 64, 32},
    {"llrintf", "llrint", 32, 64},       {"llrint", "llrint", 64, 64},
    {0},
};

// Each is for double, and for float with an "f" after its name.
static const Routine MATH[] = {
    {.name = "fmod", "frem"},           {.name = "sqrt", "sqrt"},
    {.name = "fma", "fma"},             {.name = "fabs", "fabs"},
    {.name = "copysign", "copysign"},   {.name = "fmin", "minnum"},
    {.name = "fmax", "maxnum"},         {.name = "fminimum", "minimum"},
    {.name = "fmaximum", "maximum"},    {.name = "fminimum_num", "minimumnum"},
    {.name = "fmaximum_num", "maximumnum"},
    {.name = "floor", "floor"},         {.name = "ceil", "ceil"},
    {.name = "trunc", "ftrunc"},        {.name = "round", "round"},
    {.name = "roundeven", "roundeven"}, {.name = "rint", "rint"},
    {.name = "nearbyint", "nearbyint"}, {.name = "pow", "pow"},
    {.name = "sin", "sin"},             {.name = "cos", "cos"},
    {.name = "tan", "tan"},             {.name = "exp", "exp"},
    {.name = "exp2", "exp2"},           {.name = "log", "log"},
    {.name = "log2", "log2"},           {.name = "log10", "log10"},
    {.name = "asin", "asin"},           {.name = "acos", "acos"},
    {.name = "atan", "atan"},           {.name = "atan2", "atan2"},
    {.name = "sinh", "sinh"},           {.name = "cosh", "cosh"},
    {.name = "tanh", "tanh"},           {.name = "exp10", "exp10"},
    {.name = "ldexp", "ldexp"},
    {0},
};

static const PairRoutine PAIRS[] = {
    {"frexp", {"significand", "exponent"}, true},
    {"modf", {"fraction", "ftrunc"}, true},
    {"sincos", {"sin", "cos"}, false},
};
// clang-format on

const Routine *routine_find(const Routine *table, const char *name) {
    for (; table->name; table++)
        if (g_str_equal(table->name, name))
            return table;
    return NULL;
}

// The width of the floats that `name` takes if it is `base` for double or for float, else 0.
static unsigned math_width(const char *name, const char *base) {
    if (!g_str_has_prefix(name, base))
        return 0;
    const char *suffix = name + strlen(base);
    return !*suffix ? 64 : g_str_equal(suffix, "f") ? 32 : 0;
}

const PairRoutine *pair_routine_find(const char *name, unsigned *width) {
    for (size_t i = 0; i < G_N_ELEMENTS(PAIRS); i++)
        if ((*width = math_width(name, PAIRS[i].name)))
            return &PAIRS[i];
    return NULL;
}

bool library_find(const char *name, Routine *found) {
    const Routine *runtime = routine_find(RUNTIME, name);
    if (runtime) {
        *found = *runtime;
        return true;
    }
    for (const Routine *math = MATH; math->name; math++) {
        unsigned width = math_width(name, math->name);
        *found = (Routine){math->name, math->operation, width, width};
        if (width)
            return true;
    }
    return false;
}
