// C++'s rules for integers: literals, promotion, conversion and the operators.
#include "backend/rules/cxx/cxx.h"

#include <errno.h>
#include <math.h>

static const IntegerType INT = {32, true};

static const struct Arithmetic {
    const char *mark;
    StepKind if_unsigned, if_signed;
    bool swapped, negated;
} ARITHMETIC[] = {
    {"+", STEP_ADD, STEP_ADD, false, false},
    {"-", STEP_SUBTRACT, STEP_SUBTRACT, false, false},
    {"*", STEP_MULTIPLY, STEP_MULTIPLY, false, false},
    {"/", STEP_UNSIGNED_DIVIDE, STEP_SIGNED_DIVIDE, false, false},
    {"%", STEP_UNSIGNED_REMAINDER, STEP_SIGNED_REMAINDER, false, false},
    {"&", STEP_AND, STEP_AND, false, false},
    {"|", STEP_OR, STEP_OR, false, false},
    {"^", STEP_XOR, STEP_XOR, false, false},
    {"==", STEP_EQUAL, STEP_EQUAL, false, false},
    {"!=", STEP_EQUAL, STEP_EQUAL, false, true},
    {"<", STEP_UNSIGNED_LESS, STEP_SIGNED_LESS, false, false},
    {">", STEP_UNSIGNED_LESS, STEP_SIGNED_LESS, true, false},
    {"<=", STEP_UNSIGNED_LESS, STEP_SIGNED_LESS, true, true},
    {">=", STEP_UNSIGNED_LESS, STEP_SIGNED_LESS, false, true},
};

CxxValue cxx_integer(const Step *step, bool is_signed) {
    return (CxxValue){OBJECT_INTEGER, step, .is_signed = is_signed};
}

CxxValue cxx_number(Compiler *compiler, unsigned bits, bool is_signed, uint64_t value) {
    return cxx_integer(step_constant(compiler->arena, bits, value), is_signed);
}

CxxValue cxx_unread(const char *text) {
    return (CxxValue){OBJECT_UNREAD, .text = text};
}

static CxxValue real_literal(Compiler *compiler, const char *text) {
    char *suffix;
    double real = g_ascii_strtod(text, &suffix);
    if (*suffix && g_ascii_strcasecmp(suffix, "f") != 0)
        return cxx_give_up(compiler);
    // Rounded twice, a literal could miss its nearest float.
    if (*suffix && (float)nextafter(real, 0) != (float)nextafter(real, 2 * real))
        return cxx_give_up(compiler);
    return (CxxValue){OBJECT_REAL, .real = *suffix ? (float)real : real};
}

CxxValue cxx_literal(Compiler *compiler, const char *written) {
    g_auto(GStrv) groups = g_strsplit(written, "'", -1);
    g_autofree char *text = g_strjoinv("", groups);
    if (strchr(text, '.'))
        return real_literal(compiler, text);
    bool is_binary = g_ascii_strncasecmp(text, "0b", 2) == 0;
    char *suffix;
    errno = 0;
    uint64_t value = g_ascii_strtoull(text + (is_binary ? 2 : 0), &suffix, is_binary ? 2 : 0);
    if (errno || strspn(suffix, "uUlL") != strlen(suffix))
        return cxx_give_up(compiler);
    bool is_unsigned = strpbrk(suffix, "uU"), is_decimal = text[0] != '0';
    if (is_decimal && !is_unsigned && value > INT64_MAX)
        return cxx_give_up(compiler);
    if (!strpbrk(suffix, "lL") && value <= (is_decimal && !is_unsigned ? INT32_MAX : UINT32_MAX))
        return cxx_number(compiler, 32, !is_unsigned && value <= INT32_MAX, value);
    return cxx_number(compiler, 64, !is_unsigned && value <= INT64_MAX, value);
}

const Step *cxx_unread_step(Compiler *compiler, unsigned width, const char *text) {
    Compiler *outermost = compiler->outermost;
    if (outermost->unread_position != outermost->position)
        outermost->unread_count = 0;
    outermost->unread_position = outermost->position;
    uint64_t place = (uint64_t)outermost->position << 32 | outermost->unread_count++;
    Step step = {STEP_UNREAD, width, .constant = place, .text = text ? text : "an expression"};
    return arena_copy(compiler->arena, &step, sizeof step);
}

static const Step *is_zero(Compiler *compiler, const Step *a) {
    return step_apply(compiler->arena, STEP_EQUAL, a, step_constant(compiler->arena, a->width, 0));
}

const Step *cxx_truth(Compiler *compiler, CxxValue object) {
    if (object.kind == OBJECT_NODE || (object.kind == OBJECT_INTEGER && object.step->width == 1))
        return object.step;
    if (object.kind == OBJECT_INTEGER)
        return step_not(compiler->arena, is_zero(compiler, object.step));
    if (object.kind == OBJECT_UNREAD && object.step)
        return object.step;
    return cxx_unread_step(compiler, 1, object.text);
}

CxxValue cxx_convert(Compiler *compiler, CxxValue object, IntegerType type) {
    if (type.bits == 1)
        return cxx_integer(cxx_truth(compiler, object), false);
    if (object.kind != OBJECT_INTEGER)
        return cxx_integer(cxx_unread_step(compiler, type.bits, object.text), type.is_signed);
    return cxx_integer(step_resize(compiler->arena, object.step, type.bits, object.is_signed),
                       type.is_signed);
}

static IntegerType promoted(CxxValue a) {
    return a.step->width < INT.bits ? INT : (IntegerType){a.step->width, a.is_signed};
}

static IntegerType common_type(CxxValue a, CxxValue b) {
    IntegerType first = promoted(a), second = promoted(b);
    if (first.bits != second.bits)
        return first.bits > second.bits ? first : second;
    return (IntegerType){first.bits, first.is_signed && second.is_signed};
}

static const Step *is_negative(Compiler *compiler, const Step *a) {
    return step_apply(compiler->arena, STEP_SIGNED_LESS, a,
                      step_constant(compiler->arena, a->width, 0));
}

static const Step *exceeds_32_bits(Compiler *compiler, const Step *a) {
    Arena *arena = compiler->arena;
    const Step *cut = step_resize(arena, step_resize(arena, a, 32, true), 64, true);
    return step_not(arena, step_apply(arena, STEP_EQUAL, a, cut));
}

// For a 64-bit product this errs toward yes.
static const Step *overflows(Compiler *compiler, StepKind kind, const Step *a, const Step *b,
                             const Step *result) {
    Arena *arena = compiler->arena;
    if (a->width == 32)
        return exceeds_32_bits(compiler, step_apply(arena, kind, step_resize(arena, a, 64, true),
                                                    step_resize(arena, b, 64, true)));
    if (kind == STEP_MULTIPLY)
        return step_apply(arena, STEP_OR, exceeds_32_bits(compiler, a),
                          exceeds_32_bits(compiler, b));
    const Step *added = kind == STEP_ADD ? b : step_not(arena, b);
    return is_negative(compiler, step_apply(arena, STEP_AND, step_apply(arena, STEP_XOR, a, result),
                                            step_apply(arena, STEP_XOR, added, result)));
}

void cxx_undefined_if(Compiler *compiler, const Step *condition, const char *what) {
    Arena *arena = compiler->arena;
    const Step *reached = step_apply(arena, STEP_AND, compiler->called, compiler->active);
    Undefined undefined = {step_apply(arena, STEP_AND, reached, condition), what};
    g_array_append_val(compiler->outermost->undefined, undefined);
}

static void check_defined(Compiler *compiler, StepKind kind, bool is_signed, const Step *a,
                          const Step *b, const Step *result) {
    Arena *arena = compiler->arena;
    if (is_signed && kind <= STEP_MULTIPLY)
        cxx_undefined_if(compiler, overflows(compiler, kind, a, b, result), "a signed overflow");
    if (kind < STEP_UNSIGNED_DIVIDE || kind > STEP_SIGNED_REMAINDER)
        return;
    cxx_undefined_if(compiler, is_zero(compiler, b), "a division by zero");
    const Step *least = step_constant(arena, a->width, 1ULL << (a->width - 1));
    if (is_signed)
        cxx_undefined_if(compiler,
                         step_apply(arena, STEP_AND, step_apply(arena, STEP_EQUAL, a, least),
                                    is_zero(compiler, step_not(arena, b))),
                         "a signed overflow");
}

static CxxValue arithmetic(Compiler *compiler, const struct Arithmetic *row, CxxValue a,
                           CxxValue b) {
    IntegerType type = common_type(a, b);
    const Step *first = cxx_convert(compiler, row->swapped ? b : a, type).step;
    const Step *second = cxx_convert(compiler, row->swapped ? a : b, type).step;
    StepKind kind = type.is_signed ? row->if_signed : row->if_unsigned;
    const Step *result = step_apply(compiler->arena, kind, first, second);
    if (kind >= STEP_EQUAL)
        return cxx_integer(row->negated ? step_not(compiler->arena, result) : result, false);
    check_defined(compiler, kind, type.is_signed, first, second, result);
    return cxx_integer(result, type.is_signed);
}

// A signed value shifts as in C++20, and as in every compiler that builds LLVM.
static CxxValue shift(Compiler *compiler, bool is_left, CxxValue a, CxxValue b) {
    Arena *arena = compiler->arena;
    IntegerType type = promoted(a);
    const Step *amount = cxx_convert(compiler, b, (IntegerType){64, false}).step;
    StepKind right = type.is_signed ? STEP_ARITHMETIC_SHIFT : STEP_LOGICAL_SHIFT;
    const Step *result =
        step_apply(arena, is_left ? STEP_SHIFT_LEFT : right, cxx_convert(compiler, a, type).step,
                   step_resize(arena, amount, type.bits, false));
    const Step *too_far =
        step_apply(arena, STEP_UNSIGNED_LESS, step_constant(arena, 64, type.bits - 1), amount);
    cxx_undefined_if(compiler, too_far, "a shift by the width or more");
    return cxx_integer(result, type.is_signed);
}

static bool is_enumerator(CxxValue a) {
    return (a.kind == OBJECT_NAME || a.kind == OBJECT_ENUM) && strstr(a.text, "ISD::");
}

static unsigned enumeration_of(const char *name) {
    static const char *const MEMBERS[] = {":(NON_EXT|EXT|SEXT|ZEXT)LOAD$",
                                          ":(UNINDEXED|(PRE|POST)_(INC|DEC))$",
                                          ":SET([OU]?(EQ|NE|[GL][TE])|U?O|(TRUE|FALSE)2?)$"};
    unsigned i = 0;
    while (i < G_N_ELEMENTS(MEMBERS) && !g_regex_match_simple(MEMBERS[i], name, 0, 0))
        i++;
    return i;
}

// Two names may have one number if they are of different enumerations, or one marks a range.
static bool are_comparable(const char *a, const char *b) {
    static const char BOUND[] = "(^|[:_])(FIRST|LAST|BEGIN|START|END)(_|$)";
    return enumeration_of(a) == enumeration_of(b) && !g_regex_match_simple(BOUND, a, 0, 0) &&
           !g_regex_match_simple(BOUND, b, 0, 0);
}

// The name of the enumeration may stand between the namespace and the enumerator.
static bool is_same_enumerator(const char *a, const char *b) {
    return strncmp(a, b, strcspn(a, ":") + 1) == 0 && g_str_equal(strrchr(a, ':'), strrchr(b, ':'));
}

// NULL unless both are of a kind that can be compared, and no integers.
static const Step *are_equal(Compiler *compiler, CxxValue a, CxxValue b) {
    Arena *arena = compiler->arena;
    if (a.kind == OBJECT_TYPE && b.kind == OBJECT_TYPE && a.type.kind != TYPE_OPAQUE)
        return step_constant(arena, 1, type_equal(a.type, b.type));
    if ((a.kind == OBJECT_ENUM || b.kind == OBJECT_ENUM) && is_enumerator(a) && is_enumerator(b) &&
        are_comparable(a.text, b.text))
        return step_constant(arena, 1, is_same_enumerator(a.text, b.text));
    if (a.kind == OBJECT_APINT && b.kind == OBJECT_INTEGER)
        return step_apply(arena, STEP_EQUAL, step_resize(arena, a.step, 64, false),
                          cxx_convert(compiler, b, (IntegerType){64, false}).step);
    return NULL;
}

CxxValue cxx_binary(Compiler *compiler, const char *mark, CxxValue a, CxxValue b) {
    if (a.kind != OBJECT_INTEGER || b.kind != OBJECT_INTEGER) {
        bool is_test = g_str_equal(mark, "==") || g_str_equal(mark, "!=");
        const Step *equal = is_test ? are_equal(compiler, a, b) : NULL;
        if (!equal)
            return cxx_unread(a.text ? a.text : b.text);
        return cxx_integer(mark[0] == '!' ? step_not(compiler->arena, equal) : equal, false);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(ARITHMETIC); i++)
        if (g_str_equal(ARITHMETIC[i].mark, mark))
            return arithmetic(compiler, &ARITHMETIC[i], a, b);
    return shift(compiler, g_str_equal(mark, "<<"), a, b);
}

CxxValue cxx_unary(Compiler *compiler, const char *mark, CxxValue a) {
    Arena *arena = compiler->arena;
    if (mark[0] == '!' && a.kind != OBJECT_APINT)
        return cxx_integer(step_not(arena, cxx_truth(compiler, a)), false);
    if (a.kind == OBJECT_REAL && strchr("+-", mark[0]))
        return (CxxValue){OBJECT_REAL, .type = a.type, .real = mark[0] == '-' ? -a.real : a.real};
    if (a.kind == OBJECT_APINT && strchr("~-", mark[0])) {
        const Step *from = step_constant(arena, a.step->width, mark[0] == '~' ? UINT64_MAX : 0);
        return (CxxValue){OBJECT_APINT, .step = step_apply(arena, STEP_SUBTRACT, from, a.step)};
    }
    if (a.kind != OBJECT_INTEGER)
        return cxx_unread(a.text);
    a = cxx_convert(compiler, a, promoted(a));
    if (mark[0] == '~')
        return cxx_integer(step_not(arena, a.step), a.is_signed);
    return mark[0] == '-' ? cxx_binary(compiler, "-", cxx_number(compiler, 32, true, 0), a) : a;
}

CxxValue cxx_choose(Compiler *compiler, const Step *condition, CxxValue a, CxxValue b) {
    if (a.kind != b.kind || (a.kind != OBJECT_INTEGER && a.kind != OBJECT_IMMEDIATE))
        return cxx_unread(a.text ? a.text : b.text);
    if (a.step->width != b.step->width || a.is_signed != b.is_signed) {
        if (a.kind == OBJECT_IMMEDIATE)
            return cxx_unread("constants of two types");
        IntegerType type = common_type(a, b);
        a = cxx_convert(compiler, a, type);
        b = cxx_convert(compiler, b, type);
    }
    a.step = step_select(compiler->arena, condition, a.step, b.step);
    a.is_target &= b.is_target;
    return a;
}
