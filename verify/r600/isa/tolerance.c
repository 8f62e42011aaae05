#include "verify/r600/isa/tolerance.h"

#include "verify/term/ieee.h"
#include "verify/term/inputs.h"

#include <math.h>

// 2^(1/8) is below 1.091, log2(1 - 1/16) above -0.094, and a 64th of a turn below 0.099 radians.
static const ErrorBound WIDE_EXP_BOUND = {"the error of EXP_IEEE", 0.1, .absolute = 0x1p-119};
static const ErrorBound WIDE_LOG_BOUND = {"the error of LOG_IEEE", 0x1p-11, .absolute = 0.1};
static const ErrorBound WIDE_SIN_BOUND = {"the error of SIN", 0, .absolute = 0.11};
static const ErrorBound WIDE_COS_BOUND = {"the error of COS", 0, .absolute = 0.11};

// Each is wider than Direct3D asks of the chip, so that only a gross error is refuted. The least
// absolute error lets a result near zero be flushed.
const ErrorBound EXP_BOUND = {
    "the error of EXP_IEEE", 0x1p-12, 0x1p-120, {0, 0x1p-3, &WIDE_EXP_BOUND}};
const ErrorBound LOG_BOUND = {
    "the error of LOG_IEEE", 0x1p-12, 0x1p-12, {0x1p-4, 0, &WIDE_LOG_BOUND}};
const ErrorBound SIN_BOUND = {"the error of SIN", 0, 0x1p-8, {0, 0x1p-6, &WIDE_SIN_BOUND}};
const ErrorBound COS_BOUND = {"the error of COS", 0, 0x1p-8, {0, 0x1p-6, &WIDE_COS_BOUND}};
const ErrorBound DOT_BOUND = {"how DOT4 rounds", 0x1p-12, .absolute = 0x1p-120};
// A reciprocal or root may be off by as many units in the last place as a signed number of these
// bits holds.
enum { ERROR_BITS = 5 };
// RECIP_UINT may be off by its result shifted right this far, and by a few more.
enum { QUOTIENT_SHIFT = 16, QUOTIENT_UNITS = 2 };

Term tolerance_pick(Tolerance *tolerance, const char *reason, Term matters, Term likely,
                    const Term *operands, unsigned count) {
    if (t_is_false(matters))
        return likely;
    if (!tolerance->reason)
        tolerance->reason = reason;
    if (tolerance->mode == TOLERANCE_LIKELY)
        return likely;
    Terms *terms = t_owner(likely);
    Term any = tolerance->mode == TOLERANCE_CHOICE
                   ? t_choice(terms, t_width(likely), CHOICE_FIXED)
                   : t_apply(terms, reason, NULL, t_width(likely), operands, count);
    if (tolerance->picks)
        g_array_append_val(tolerance->picks, ((TolerancePick){any, reason}));
    return t_ite(matters, any, likely);
}

static Term is_denormal(Term value) {
    Term magnitude = t_fabs(value), least_normal = t_like(value, 1U << float_fraction_bits(32));
    return t_and(t_ult(magnitude, least_normal), t_ne(magnitude, t_like(value, 0)));
}

Term is_other_denormal(Term value, const GPtrArray *floats) {
    Term is_other = is_denormal(value);
    for (guint i = 0; i < floats->len && !t_is_false(is_other); i++)
        if (t_width(floats->pdata[i]) == t_width(value))
            is_other = t_and(is_other, t_ne(t_fabs(value), t_fabs(floats->pdata[i])));
    return is_other;
}

Term tolerance_flush(Tolerance *tolerance, Term value) {
    tolerance->has_floats = !tolerance->on_integers;
    if (tolerance->mode != TOLERANCE_INPUT || !tolerance->has_floats)
        return tolerance_pick(tolerance, DENORMAL_DOUBT, is_denormal(value), value, &value, 1);
    if (tolerance->floats)
        g_ptr_array_add(tolerance->floats, (void *)value);
    return value;
}

Term float_like(Term a, double value) {
    return t_like(a, float_encode(value, t_width(a)));
}

static Term is_finite(Term a) {
    return t_not(t_or(t_is_nan(a), t_is_infinite(a)));
}

Term tolerance_near(Tolerance *tolerance, const ErrorBound *bound, Term exact, Term size,
                    const Term *operands, unsigned count) {
    Term any = tolerance_pick(tolerance, bound->reason, t_bool(t_owner(exact), true), exact,
                              operands, count);
    if (tolerance->mode != TOLERANCE_CHOICE)
        return any;
    Term is_bounded = is_finite(size);
    for (unsigned i = 0; i < count; i++)
        is_bounded = t_and(is_bounded, t_not(is_denormal(operands[i])));
    Term margin = t_fadd(t_fmul(t_fabs(size), float_like(size, bound->relative)),
                         float_like(size, bound->absolute));
    Term is_near = t_and(t_fle(t_fsub(exact, margin), any), t_fle(any, t_fadd(exact, margin)));
    return t_ite(t_or(is_near, t_not(is_bounded)), any, exact);
}

// Any constant is sound. With each choice zero, it is the value that exact instructions give.
Term tolerance_settle(const Tolerance *tolerance, const ErrorBound **bound, Term *operand) {
    Term actual = *operand;
    if (tolerance->mode != TOLERANCE_CHOICE || !t_has_choice(actual))
        return t_bool(t_owner(actual), true);
    g_autoptr(Inputs) zeros = inputs_new(0);
    Bits bits = t_evaluate(actual, zeros);
    double usual = float_decode(bits, t_width(actual));
    double reach = (*bound)->drift.relative * fabs(usual) + (*bound)->drift.absolute;
    *operand = t_like(actual, bits);
    *bound = (*bound)->drift.wider;
    return t_and(t_flt(float_like(actual, usual - reach), actual),
                 t_flt(actual, float_like(actual, usual + reach)));
}

Term tolerance_near_quotient(Tolerance *tolerance, Term exact, Term divisor) {
    Term any = tolerance_pick(tolerance, "RECIP_UINT, whose error is not documented",
                              t_bool(t_owner(exact), true), exact, &divisor, 1);
    if (tolerance->mode != TOLERANCE_CHOICE)
        return any;
    Term margin = t_offset(t_lshr(exact, t_like(exact, QUOTIENT_SHIFT)), QUOTIENT_UNITS);
    Term distance = t_ite(t_ult(any, exact), t_sub(exact, any), t_sub(any, exact));
    return t_ite(t_or(t_ule(distance, margin), t_is_zero(divisor)), any, exact);
}

// Zeros, infinities and NaNs are exact.
Term tolerance_last_places(Tolerance *tolerance, const char *reason, Term exact, Term operand) {
    Term matters = t_and(is_finite(exact), t_not(t_is_zero(t_fabs(exact))));
    Term error = tolerance_pick(tolerance, reason, matters, t_const(t_owner(exact), ERROR_BITS, 0),
                                &operand, 1);
    return t_add(exact, t_sext(error, t_width(exact)));
}
