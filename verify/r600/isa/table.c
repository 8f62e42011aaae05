// Finds rows, and holds the meanings that rows of several kinds share.
#include "verify/r600/isa/isa.h"

static const AluOp *const TABLES[] = {INTEGER_OPS, FLOAT_OPS, LDS_OPS};

const AluOp *alu_op_find(unsigned code) {
    for (size_t i = 0; i < G_N_ELEMENTS(TABLES); i++)
        for (const AluOp *op = TABLES[i]; op->name; op++)
            if (op->code == code)
                return op;
    return NULL;
}

const AluOp *alu_op_named(const char *name) {
    for (size_t i = 0; i < G_N_ELEMENTS(TABLES); i++)
        for (const AluOp *op = TABLES[i]; op->name; op++)
            if (g_str_equal(op->name, name))
                return op;
    return NULL;
}

Term alu_binary(const Operands *x) {
    return x->op->binary(x->in[0], x->in[1]);
}

static Term compare(const Operands *x, Term a, Term b) {
    if (!x->op->is_float)
        return x->op->binary(a, b);
    return x->op->binary(tolerance_flush(x->tolerance, a), tolerance_flush(x->tolerance, b));
}

Term alu_compare(const Operands *x) {
    return compare(x, x->in[0], x->in[1]);
}

Term alu_mask(const Operands *x) {
    return t_sext(alu_compare(x), DWORD_BITS);
}

Term alu_select(const Operands *x) {
    return t_ite(compare(x, x->in[0], t_like(x->in[0], 0)), x->in[1], x->in[2]);
}

Term alu_extreme(const Operands *x) {
    return t_ite(alu_compare(x), x->in[0], x->in[1]);
}

Term alu_modify(const AluOp *op, Tolerance *tolerance, Term value, bool is_absolute, bool negates) {
    Term modified = is_absolute ? t_fabs(value) : value;
    modified = negates ? t_fneg(modified) : modified;
    Term operands[] = {value, modified};
    return tolerance_pick(tolerance, "a float modifier of an integer instruction",
                          t_bool(t_owner(value), !op->is_float && (is_absolute || negates)),
                          modified, operands, G_N_ELEMENTS(operands));
}

Term alu_scale(Tolerance *tolerance, Term value, unsigned scale, bool clamps) {
    static const uint32_t FACTORS[] = {FLOAT_ONE, 0x40000000, 0x40800000, 0x3f000000};
    if (scale)
        value = tolerance_flush(
            tolerance, t_fmul(tolerance_flush(tolerance, value), t_like(value, FACTORS[scale])));
    if (!clamps)
        return value;
    value = tolerance_flush(tolerance, value);
    Term zero = t_like(value, 0), one = t_like(value, FLOAT_ONE);
    Term clamped = t_ite(t_flt(zero, value), t_ite(t_flt(value, one), value, one), zero);
    Term keeps = tolerance_pick(tolerance, "how a NaN or -0 is clamped",
                                t_or(t_is_nan(value), t_eq(value, t_fneg(zero))),
                                t_bool(t_owner(value), false), &value, 1);
    return t_ite(keeps, value, clamped);
}
