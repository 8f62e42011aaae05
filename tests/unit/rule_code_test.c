// The C++ of predicates, against the C compiler that builds this test: on integers the two
// languages have the same rules.
#include "backend/rules/code.h"

#pragma GCC diagnostic ignored "-Wsign-compare"

// NOLINTBEGIN(bugprone-*): the cases are about conversions and precedence.
// clang-format off
#define CASES(X)                                                                                   \
    X(promotion, uint8_t v = Imm; return ~v < 0 && (v << 4) > 255;)                                \
    X(mixed_signs, int a = Imm; unsigned b = 5; return a < b;)                                     \
    X(wider_wins, int64_t a = Imm; unsigned b = 5; return a < b;)                                  \
    X(hex_is_unsigned, int a = Imm; return a == 0xffffffff;)                                       \
    X(decimal_is_signed, int a = Imm; return a + 4294967295 > 4294967294;)                                     \
    X(suffixes, return (Imm & ~0u) == (Imm & ~0ull) || Imm == 010;)                                \
    X(narrowing, int8_t v = Imm; int16_t w = Imm; return v == w;)                                  \
    X(to_bool, bool b = Imm & 6; return b + b == 2;)                                               \
    X(division, int v = Imm; return v / 8 * 8 + v % 8 == v && v % 8 < 0;)                          \
    X(shifts, int v = Imm; return v >> 28 == (unsigned)v >> 28;)                                   \
    X(negation, uint16_t v = Imm; uint32_t w = Imm; return -v < -7 || -w < 7;)                     \
    X(precedence, return (Imm & 1 | Imm >> 1 & 2 ^ 2) == 1 + 1 * 2;)                               \
    X(choice, int v = Imm; return (v & 1 ? v : 0u) > 100;)                                         \
    X(compound, uint8_t v = Imm; v += 200; v >>= 1; v ^= 3; return v > 60;)                        \
    X(branches, int v = Imm & 15; if (v > 8) { if (v & 1) return false; v = 0; }                   \
                else if (v == 3) v = 9; else { int v = 1; (void)v; } return v < 4;)
// clang-format on

#pragma GCC diagnostic ignored "-Wparentheses"
#define DEFINE(name, ...)                                                                          \
    static bool name(int64_t Imm) {                                                                \
        __VA_ARGS__                                                                                \
    }
CASES(DEFINE)

// LLVM's helpers, each beside what its documentation says.
#define HELPERS(X)                                                                                 \
    X(is_int, "isInt<8>(Imm)", Imm >= -128 && Imm <= 127)                                          \
    X(is_uint, "isUInt<8>(Imm)", Imm >= 0 && Imm <= 255)                                           \
    X(shifted, "isShiftedInt<4, 2>(Imm)", Imm >= -32 && Imm <= 28 && Imm % 4 == 0)                 \
    X(power, "isPowerOf2_32(Imm)", __builtin_popcount(Imm) == 1)                                   \
    X(logarithm, "Log2_32(Imm) == 7", (uint32_t)Imm >= 128 && (uint32_t)Imm < 256)                 \
    X(extension, "SignExtend64<8>(Imm) < -3", (int8_t)Imm < -3)                                    \
    X(zeros, "llvm::countr_zero(uint16_t(Imm)) == 16", (Imm & 0xffff) == 0)
#define DEFINE_HELPER(name, text, ...) DEFINE(name, return __VA_ARGS__;)
HELPERS(DEFINE_HELPER)
// NOLINTEND(bugprone-*)

#define ROW(name, ...) {#__VA_ARGS__, name},
#define HELPER_ROW(name, text, ...) {"return " text ";", name},
static const struct Case {
    const char *text;
    bool (*expected)(int64_t);
} TABLE[] = {CASES(ROW) HELPERS(HELPER_ROW)};

static const PatternNode IMMEDIATE = {NODE_OPERATION, .opcode = "ISD::Constant", .result_count = 1,
                                      .type = {.kind = TYPE_INTEGER, .bits = 64}};

typedef struct Answers {
    uint64_t value, unread;
} Answers;

static uint64_t ask(const Step *step, void *context) {
    const Answers *answers = context;
    return step->kind == STEP_VALUE ? answers->value : answers->unread;
}

// 0 or 1; or -1 if it turns on something unread.
static int run(const char *text, int64_t value) {
    g_autoptr(Arena) arena = arena_new();
    const CxxCode *code = code_compile(arena, text, CODE_INTEGER, &IMMEDIATE);
    uint64_t first = code_evaluate(code, ask, &(Answers){value, 0});
    return first == code_evaluate(code, ask, &(Answers){value, UINT64_MAX}) ? (int)first : -1;
}

static void test_agrees_with_c(void) {
    for (const struct Case *row = TABLE; row < TABLE + G_N_ELEMENTS(TABLE); row++) {
        unsigned seen = 0;
        for (unsigned shift = 0; shift < 64; shift++) {
            for (int delta = -4; delta <= 4; delta++) {
                uint64_t near = (1ULL << shift) + delta;
                int64_t value = (int64_t)(shift % 2 && delta % 3 ? -near : near);
                bool expected = row->expected(value);
                if (run(row->text, value) != expected)
                    g_test_fail_printf("%s on %" G_GINT64_FORMAT, row->text, value);
                seen |= 1 << expected;
            }
        }
        if (seen != 3)
            g_test_fail_printf("%s has one answer", row->text);
    }
}

static void test_unread(void) {
    g_assert_cmpint(run("return Imm > 3 && other(Imm);", 1), ==, 0);
    g_assert_cmpint(run("return Imm > 3 && other(Imm);", 4), ==, -1);
    g_assert_cmpint(run("if (Imm == 1) return true; for (;;) {} return false;", 1), ==, 1);
    g_assert_cmpint(run("if (Imm == 1) return true; for (;;) {} return false;", 2), ==, -1);
    g_assert_cmpint(run("int v = 0; change(v); return v == 0;", 1), ==, -1);
    g_assert_cmpint(run("int v = 0; v++; return v == 0;", 1), ==, -1);
    g_assert_cmpint(run("return (1 << Imm) == 0;", 32), ==, -1);
    g_assert_cmpint(run("return Imm + 1 < 0;", INT64_MAX), ==, -1);
    g_assert_cmpint(run("return (((", 1), ==, -1);
}

// What each text gives for one value: 0, 1, or -1 for unread.
static const struct RuleReading {
    const char *text;
    int64_t value;
    int expected;
} READINGS[] = {
    // Lines and tokens.
    {"// a \\\nreturn false;\nreturn true;", 0, 1},
    {"// a \\\r\nreturn false;\r\nreturn true;", 0, 1},
    {"/* a *\\\n/ return true; /* */ return false;", 0, 1},
    {"return Imm == 1\\\n0;", 10, 1},
    {"// a \\ \nreturn false;\nreturn true;", 0, -1},
    {"// a ?\?/\nreturn false;\nreturn true;", 0, -1},
    {"// a\rreturn false;\nreturn true;", 0, -1},
    {"return true; // \\", 0, -1},
    {"#if 0\nreturn false;\n#endif\nreturn true;", 0, -1},
    {"assert(1\n#define false true\n); return false;", 0, -1},
    {"assert(1\n%:define false true\n); return false;", 0, -1},
    {"assert(R\"(\"); return false; )\"); return true;", 0, -1},
    {"assert(Imm < 1'000); return true; assert('); return false;", 0, 1},
    {"return not (Imm) == 2 or compl Imm bitand 1;", 3, 0},
    {"if (Imm) throw Imm; return false;", 1, -1},
    {"assert(Imm = 1); return Imm;", 0, -1},
    // Literals, casts and helpers.
    {"return Imm == 0xff'ff;", 0xffff, 1},
    {"return 9223372036854775808 > -1;", 0, -1},
    {"return INT64_C(0xffffffffffffffff) > 0;", 0, 1},
    {"return UINT64_C(1 << 4) - 17 > 0;", 0, -1},
    {"return (uint8_t)(Word)-1000 > 0;", 0, -1},
    {"return abs(Imm) == 0;", 1LL << 32, -1},
    {"return std::abs(Imm) == 5;", -5, 1},
    {"return maskTrailingOnes<uint8_t>(Imm) == 7;", 3, 1},
    {"return maskTrailingOnes<uint32_t>(Imm) != 0;", 40, -1},
    // What is undefined spoils the whole answer, but only where it is evaluated.
    {"return Imm / -1 < 0;", INT64_MIN, -1},
    {"return Imm % -1 == 0;", INT64_MIN, -1},
    {"int v = 1 << Imm; return Imm < 32;", 40, -1},
    {"return 8 / Imm * 0 == 0;", 0, -1},
    {"return Imm < 32 && 1 << Imm;", 40, 0},
    {"return !Imm || 8 / Imm;", 0, 1},
    {"return Imm ? SignExtend64(1, Imm) : 1;", 0, 1},
    {"if (Imm > 31) return true; return 1 << Imm;", 40, 1},
    // Scopes and references.
    {"int v = 1; { int v = v; return v; }", 0, -1},
    {"int v = 1; return llvm::v;", 0, -1},
    {"int uint8_t = 3; return (uint8_t)-3;", 0, -1},
    {"int v = 0; const int &r = (v); v = 1; return r;", 0, -1},
    {"return change(Imm) ? Imm : Imm;", 0, -1},
    {"int v = 0; Changer c(v); return v;", 0, -1},
    {"int v = 0; auto r = std::ref(v); v = 0; int u = change(r); return v;", 0, -1},
    {"int v = 0; return (v == 0) | bool(change(v));", 0, -1},
    {"const int v = 0; return other(v) && v;", 0, 0},
};

static void test_exact_or_unread(void) {
    for (const struct RuleReading *row = READINGS; row < READINGS + G_N_ELEMENTS(READINGS); row++)
        if (run(row->text, row->value) != row->expected)
            g_test_fail_printf("%s gives %d", row->text, run(row->text, row->value));
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/rules/code/agrees-with-c", test_agrees_with_c);
    g_test_add_func("/rules/code/unread", test_unread);
    g_test_add_func("/rules/code/exact-or-unread", test_exact_or_unread);
    return g_test_run();
}
