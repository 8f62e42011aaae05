#include "verify/r600/isa/leeway.h"

Term leeway_pick(Leeway *leeway, const char *reason, Term matters, Term likely,
                 const Term *operands, unsigned count) {
    if (t_is_false(matters))
        return likely;
    if (!leeway->reason)
        leeway->reason = reason;
    if (leeway->mode == LEEWAY_LIKELY)
        return likely;
    Terms *terms = t_owner(likely);
    Term any = leeway->mode == LEEWAY_CHOICE
                   ? t_choice(terms, t_width(likely), CHOICE_FIXED)
                   : t_apply(terms, reason, NULL, t_width(likely), operands, count);
    if (leeway->picks)
        g_array_append_val(leeway->picks, ((LeewayPick){any, reason}));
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

Term leeway_flush(Leeway *leeway, Term value) {
    leeway->has_floats = !leeway->on_integers;
    if (leeway->mode != LEEWAY_INPUT || !leeway->has_floats)
        return leeway_pick(leeway, DENORMAL_DOUBT, is_denormal(value), value, &value, 1);
    if (leeway->floats)
        g_ptr_array_add(leeway->floats, (void *)value);
    return value;
}
