#include "verify/r600/isa/tolerance.h"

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
