// The functions of LLVM's MathExtras.h and APInt that predicates use, written in the subset itself.
#include "backend/rules/cxx/cxx.h"

typedef struct Function {
    const char *names; // between blanks
    const char *definition;
} Function;

// Template arguments come first. A type argument is passed as a zero of that type.
static const Function FUNCTIONS[] = {
    {" isInt isIntN ", "bool(unsigned n, int64_t x) {"
                       "return n >= 64 || (n == 0 ? x == 0 : SignExtend64(x, n) == x); }"},
    {" isUInt isUIntN ", "bool(unsigned n, uint64_t x) { return n >= 64 || x >> n == 0; }"},
    {" isShiftedInt ", "bool(unsigned n, unsigned s, int64_t x) {"
                       "return isIntN(n + s, x) && (x & ((1ull << s) - 1)) == 0; }"},
    {" isShiftedUInt ", "bool(unsigned n, unsigned s, uint64_t x) {"
                        "return isUIntN(n + s, x) && (x & ((1ull << s) - 1)) == 0; }"},
    {" isPowerOf2_32 ", "bool(uint32_t x) { return x && !(x & (x - 1)); }"},
    {" isPowerOf2_64 ", "bool(uint64_t x) { return x && !(x & (x - 1)); }"},
    {" has_single_bit ", "bool(auto x) { return popcount(x) == 1; }"},
    {" isMask_32 ", "bool(uint32_t x) { return x && !(x & (x + 1)); }"},
    {" isMask_64 ", "bool(uint64_t x) { return x && !(x & (x + 1)); }"},
    {" isShiftedMask_32 ", "bool(uint32_t x) { return x && isMask_32(x | (x - 1)); }"},
    {" isShiftedMask_64 ", "bool(uint64_t x) { return x && isMask_64(x | (x - 1)); }"},
    {" Log2_32 ", "unsigned(uint32_t x) { return 31u - countl_zero(x); }"},
    {" Log2_64 ", "unsigned(uint64_t x) { return 63u - countl_zero(x); }"},
    {" Log2_32_Ceil ", "unsigned(uint32_t x) { return 32u - countl_zero(x - 1); }"},
    {" Log2_64_Ceil ", "unsigned(uint64_t x) { return 64u - countl_zero(x - 1); }"},
    {" Lo_32 ", "uint32_t(uint64_t x) { return x; }"},
    {" Hi_32 ", "uint32_t(uint64_t x) { return x >> 32; }"},
    {" INT64_C ", "auto(auto x) { return x + 0ll; }"},
    {" UINT64_C ", "uint64_t(uint64_t x) { return x; }"},
    {" abs ", "auto(auto x) { return x < 0 ? -x : +x; }"},
    {" min ", "auto(auto a, auto b) { return b < a ? b : a; }"},
    {" max ", "auto(auto a, auto b) { return a < b ? b : a; }"},
    {" SignExtend32 ",
     "int32_t(uint32_t x, unsigned n) { return int32_t(x << (32 - n)) >> (32 - n); }"},
    {" SignExtend64 ",
     "int64_t(uint64_t x, unsigned n) { return int64_t(x << (64 - n)) >> (64 - n); }"},
    {" SignExtend32<> ", "int32_t(unsigned n, uint32_t x) { return SignExtend32(x, n); }"},
    {" SignExtend64<> ", "int64_t(unsigned n, uint64_t x) { return SignExtend64(x, n); }"},
    {" maskTrailingOnes ",
     "auto(auto type, unsigned n) {"
     "type = ~0ull; type = n == 0 ? 0 : type >> (popcount(type) - n); return type; }"},
};

static const struct BitCount {
    const char *names;
    StepKind kind;
    bool inverted, is_signed;
} BIT_COUNTS[] = {
    {" countl_zero ", STEP_LEADING_ZEROS, false, true},
    {" countr_zero ", STEP_TRAILING_ZEROS, false, true},
    {" countl_one ", STEP_LEADING_ZEROS, true, true},
    {" countr_one ", STEP_TRAILING_ZEROS, true, true},
    {" popcount ", STEP_COUNT_ONES, false, true},
    {" countLeadingZeros ", STEP_LEADING_ZEROS, false, false},
    {" countTrailingZeros ", STEP_TRAILING_ZEROS, false, false},
    {" countLeadingOnes ", STEP_LEADING_ZEROS, true, false},
    {" countTrailingOnes ", STEP_TRAILING_ZEROS, true, false},
    {" countPopulation ", STEP_COUNT_ONES, false, false},
};

// Methods get the value zero-extended, sign-extended, and its width.
#define METHOD(type, more, body) type "(uint64_t z, int64_t s, unsigned w" more ") {" body "}"

static const Function INTEGER_METHODS[] = {
    {" getZExtValue ", METHOD("uint64_t", "", "return z;")},
    {" getSExtValue ", METHOD("int64_t", "", "return s;")},
    {" getBitWidth ", METHOD("unsigned", "", "return w;")},
    {" isZero isNullValue ", METHOD("bool", "", "return z == 0;")},
    {" isOne ", METHOD("bool", "", "return z == 1;")},
    {" isAllOnes isAllOnesValue ", METHOD("bool", "", "return s == -1;")},
    {" isNegative ", METHOD("bool", "", "return s < 0;")},
    {" isNonNegative ", METHOD("bool", "", "return s >= 0;")},
    {" isStrictlyPositive ", METHOD("bool", "", "return s > 0;")},
    {" isPowerOf2 ", METHOD("bool", "", "return isPowerOf2_64(z);")},
    {" isMask ", METHOD("bool", "", "return isMask_64(z);")},
    {" logBase2 ", METHOD("unsigned", "", "return Log2_64(z);")},
    {" isIntN ", METHOD("bool", ", unsigned n", "return isUIntN(n, z);")},
    {" isSignedIntN ", METHOD("bool", ", unsigned n", "return n && isIntN(n, s);")},
    {" ult ", METHOD("bool", ", auto x", "return z < x;")},
    {" ugt ", METHOD("bool", ", auto x", "return z > x;")},
    {" ule ", METHOD("bool", ", auto x", "return z <= x;")},
    {" uge ", METHOD("bool", ", auto x", "return z >= x;")},
};

static const Function FLOAT_METHODS[] = {
    {" isZero ", METHOD("bool", "", "return z << (65 - w) == 0;")},
    {" isNegative ", METHOD("bool", "", "return s < 0;")},
    {" isPosZero ", METHOD("bool", "", "return z == 0;")},
    {" isNegZero ", METHOD("bool", "", "return z == 1ull << (w - 1);")},
};

static const struct Constant {
    const char *name;
    IntegerType type;
    uint64_t value;
} CONSTANTS[] = {
    {"true", {1, false}, 1},
    {"false", {1, false}, 0},
    {"AMDGPUSubtarget::R600", {32, true}, GENERATION_R600},
    {"AMDGPUSubtarget::R700", {32, true}, GENERATION_R700},
    {"AMDGPUSubtarget::EVERGREEN", {32, true}, GENERATION_EVERGREEN},
    {"AMDGPUSubtarget::NORTHERN_ISLANDS", {32, true}, GENERATION_NORTHERN_ISLANDS},
    {"INT8_MIN", {32, true}, INT8_MIN},
    {"INT8_MAX", {32, true}, INT8_MAX},
    {"UINT8_MAX", {32, true}, UINT8_MAX},
    {"INT16_MIN", {32, true}, INT16_MIN},
    {"INT16_MAX", {32, true}, INT16_MAX},
    {"UINT16_MAX", {32, true}, UINT16_MAX},
    {"INT_MIN", {32, true}, INT32_MIN},
    {"INT_MAX", {32, true}, INT32_MAX},
    {"UINT_MAX", {32, false}, UINT32_MAX},
    {"INT32_MIN", {32, true}, INT32_MIN},
    {"INT32_MAX", {32, true}, INT32_MAX},
    {"UINT32_MAX", {32, false}, UINT32_MAX},
    {"INT64_MIN", {64, true}, INT64_MIN},
    {"INT64_MAX", {64, true}, INT64_MAX},
    {"UINT64_MAX", {64, false}, UINT64_MAX},
};

static bool is_among(const char *name, const char *names) {
    g_autofree char *padded = g_strconcat(" ", name, " ", NULL);
    return strstr(names, padded);
}

static const char *find(const Function *table, size_t count, const char *name) {
    for (size_t i = 0; i < count; i++)
        if (is_among(name, table[i].names))
            return table[i].definition;
    return NULL;
}

bool cxx_is_template(const char *name) {
    return is_among(name,
                    " isInt isUInt isShiftedInt isShiftedUInt SignExtend32 SignExtend64 "
                    "maskTrailingOnes countl_zero countr_zero countl_one countr_one popcount ");
}

bool cxx_constant(Compiler *compiler, const char *name, CxxValue *result) {
    for (size_t i = 0; i < G_N_ELEMENTS(CONSTANTS); i++) {
        const struct Constant *row = &CONSTANTS[i];
        if (g_str_equal(row->name, name)) {
            *result = cxx_number(compiler, row->type.bits, row->type.is_signed, row->value);
            return true;
        }
    }
    if (!g_str_has_prefix(name, "MVT::"))
        return false;
    *result = (CxxValue){OBJECT_TYPE, .type = type_named(name + strlen("MVT::")), .text = name};
    return result->type.kind != TYPE_OPAQUE;
}

static bool count_bits(Compiler *compiler, const char *name, const Step *value, bool is_method,
                       CxxValue *result) {
    Arena *arena = compiler->arena;
    for (size_t i = 0; i < G_N_ELEMENTS(BIT_COUNTS); i++) {
        const struct BitCount *row = &BIT_COUNTS[i];
        if (is_among(name, row->names)) {
            value =
                step_apply(arena, row->kind, row->inverted ? step_not(arena, value) : value, NULL);
            *result =
                cxx_integer(step_resize(arena, value, 32, false), row->is_signed && !is_method);
            return true;
        }
    }
    return false;
}

static bool is_constant(CxxValue object) {
    return object.kind == OBJECT_INTEGER && object.step->kind == STEP_CONSTANT;
}

static bool call_on_llvm_types(const char *name, const Arguments *arguments, CxxValue *result) {
    CxxValue first = arguments->items[0], second = arguments->items[1];
    if (g_str_equal(name, "SDValue") && first.kind == OBJECT_NODE && is_constant(second) &&
        !second.step->constant)
        *result = first;
    else if (g_str_equal(name, "MVT::getIntegerVT") && is_constant(first) &&
             __builtin_popcountll(first.step->constant) == 1 && first.step->constant <= 128)
        *result = (CxxValue){OBJECT_TYPE, .type = type_integer(first.step->constant)};
    else if (g_str_equal(name, "SDLoc"))
        *result = cxx_unread(name);
    else if (g_str_equal(name, "APFloat::IEEEsingle") || g_str_equal(name, "APFloat::IEEEdouble"))
        *result =
            (CxxValue){OBJECT_TYPE, .type = type_named(strstr(name, "single") ? "f32" : "f64")};
    else if (g_str_equal(name, "APFloat::getZero") && first.kind == OBJECT_TYPE &&
             (arguments->count == 1 || is_constant(second)))
        *result = (CxxValue){OBJECT_REAL, .type = first.type,
                             .real = second.step && second.step->constant ? -0.0 : 0.0};
    else
        return false;
    return true;
}

bool cxx_call(Compiler *compiler, const char *name, const Arguments *arguments, CxxValue *result) {
    g_autofree char *overload = g_strconcat(name, arguments->is_template ? "<>" : "", NULL);
    const char *definition = find(FUNCTIONS, G_N_ELEMENTS(FUNCTIONS), overload);
    definition = definition ? definition : find(FUNCTIONS, G_N_ELEMENTS(FUNCTIONS), name);
    if (definition)
        return cxx_run(compiler, definition, arguments, result);
    if (call_on_llvm_types(name, arguments, result))
        return true;
    CxxValue first = arguments->items[0];
    if (first.kind != OBJECT_INTEGER || arguments->count != 1u + arguments->is_template)
        return false;
    IntegerType type = {first.step->width, first.is_signed};
    CxxValue value = cxx_convert(compiler, arguments->items[arguments->count - 1], type);
    return count_bits(compiler, name, value.step, false, result);
}

static bool is_exactly(Compiler *compiler, const Step *value, double real, CxxValue *result) {
    union {
        float real;
        uint32_t bits;
    } single = {(float)real};
    union {
        double real;
        uint64_t bits;
    } wide = {real};
    uint64_t bits = value->width == 32 ? single.bits : wide.bits;
    const Step *constant = step_constant(compiler->arena, value->width, bits);
    *result = cxx_integer(step_apply(compiler->arena, STEP_EQUAL, value, constant), false);
    return value->width == 32 || value->width == 64;
}

bool cxx_number_method(Compiler *compiler, CxxValue self, const char *name,
                       const Arguments *arguments, CxxValue *result) {
    Arena *arena = compiler->arena;
    bool is_float = self.kind == OBJECT_APFLOAT;
    CxxValue first = arguments->items[0];
    // An APFloat of another format is not converted, as a double is.
    if (is_float && g_str_equal(name, "isExactlyValue") && first.kind == OBJECT_REAL)
        return (!first.type.bits || first.type.bits == self.step->width) &&
               is_exactly(compiler, self.step, first.real, result);
    if (is_among(name, is_float ? " getValueAPF bitcastToAPInt " : " getAPIntValue ")) {
        *result = (CxxValue){name[0] == 'b' ? OBJECT_APINT : self.kind, .step = self.step};
        return true;
    }
    if (!is_float && count_bits(compiler, name, self.step, true, result))
        return true;
    const char *definition = is_float ? find(FLOAT_METHODS, G_N_ELEMENTS(FLOAT_METHODS), name)
                                      : find(INTEGER_METHODS, G_N_ELEMENTS(INTEGER_METHODS), name);
    Arguments all = {.items = {cxx_integer(step_resize(arena, self.step, 64, false), false),
                               cxx_integer(step_resize(arena, self.step, 64, true), true),
                               cxx_number(compiler, 32, false, self.step->width), first},
                     .count = 3 + arguments->count};
    return definition && cxx_run(compiler, definition, &all, result);
}
