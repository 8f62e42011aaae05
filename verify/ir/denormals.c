// What "denormal-fp-math" lets an operation do. The attribute says that the environment may flush,
// and no target here can be told to. So code that flushes is right, and so is code that does not.
#include "verify/ir/arith.h"

enum { SINGLE = 32 };
// In a mask of llvm.is.fpclass.
enum { NEGATIVE_SUBNORMAL = 4, NEGATIVE_ZERO, POSITIVE_ZERO, POSITIVE_SUBNORMAL };

// Under "dynamic", code must work in an environment that keeps denormals too.
static Flush flush_named(const char *name) {
    return g_str_equal(name, "preserve-sign")   ? FLUSH_KEEPS_SIGN
           : g_str_equal(name, "positive-zero") ? FLUSH_TO_POSITIVE
                                                : FLUSH_NEVER;
}

DenormalMode denormal_mode_parse(const char *text) {
    g_auto(GStrv) words = g_strsplit(text ? text : "", ",", 2);
    if (!words[0])
        return (DenormalMode){0};
    return (DenormalMode){flush_named(words[0]), flush_named(words[words[1] && *words[1]])};
}

static DenormalMode mode_for(const Arith *arith, Term value) {
    return t_width(value) == SINGLE ? arith->denormals.single : arith->denormals.other;
}

static Term is_denormal(Term value) {
    return float_in_classes(value, 1U << NEGATIVE_SUBNORMAL | 1U << POSITIVE_SUBNORMAL);
}

static Term sign_alone(Term value) {
    return t_and(value, t_like(value, bits_sign_bit(t_width(value))));
}

static Term perhaps(Arith *arith, Term when, Term replacement, Term value) {
    return t_ite(choose(arith->chooser, when, t_like(when, 0)), replacement, value);
}

static Term perhaps_flushed(Arith *arith, Flush flush, Term value) {
    if (flush == FLUSH_NEVER)
        return value;
    return perhaps(arith, is_denormal(value),
                   flush == FLUSH_KEEPS_SIGN ? sign_alone(value) : t_like(value, 0), value);
}

Term denormal_operand(Arith *arith, Term value) {
    return perhaps_flushed(arith, mode_for(arith, value).input, value);
}

Term denormal_result(Arith *arith, Term value) {
    return perhaps_flushed(arith, mode_for(arith, value).output, value);
}

static Term perhaps_normal(Arith *arith, Term when, Term value) {
    if (mode_for(arith, value).input == FLUSH_NEVER)
        return value;
    Term least = t_like(value, (Bits)1 << float_fraction_bits(t_width(value)));
    return perhaps(arith, when, t_or(sign_alone(value), least), value);
}

Term denormal_compared(Arith *arith, Term value) {
    return perhaps_normal(arith, is_denormal(value), value);
}

Term denormal_classified(Arith *arith, Term value, unsigned mask) {
    unsigned like_zero = 0;
    if ((mask >> NEGATIVE_SUBNORMAL & 1) == (mask >> NEGATIVE_ZERO & 1))
        like_zero |= 1U << NEGATIVE_SUBNORMAL;
    if ((mask >> POSITIVE_SUBNORMAL & 1) == (mask >> POSITIVE_ZERO & 1))
        like_zero |= 1U << POSITIVE_SUBNORMAL;
    return perhaps_normal(arith, float_in_classes(value, like_zero), value);
}
