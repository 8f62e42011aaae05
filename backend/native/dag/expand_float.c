// Operation legalisation for floats: by integer operations, at a wider type, or by the runtime.
#include "backend/native/dag/build.h"

// Those of libm take an "f" for float. The others are compiler-rt's, and end in "sf3" or "df3".
// clang-format off
static const char *const ROUTINES[OP_COUNT] = {
    [OP_FADD] = "__add",  [OP_FSUB] = "__sub",  [OP_FMUL] = "__mul",    [OP_FDIV] = "__div",
    [OP_FREM] = "fmod",   [OP_FMA] = "fma",     [OP_FSQRT] = "sqrt",    [OP_FMINNUM] = "fmin",
    [OP_FMAXNUM] = "fmax", [OP_FFLOOR] = "floor", [OP_FCEIL] = "ceil",  [OP_FTRUNC] = "trunc",
    [OP_FROUND] = "round", [OP_FRINT] = "rint", [OP_FROUNDEVEN] = "roundeven",
    [OP_FSIN] = "sin",    [OP_FCOS] = "cos",    [OP_FNEARBYINT] = "nearbyint",
    [OP_FTAN] = "tan",    [OP_FPOW] = "pow",    [OP_FEXP] = "exp",      [OP_FEXP2] = "exp2",
    [OP_FLOG] = "log",    [OP_FLOG2] = "log2",  [OP_FLOG10] = "log10",
};
// clang-format on

static char letter(Mode mode) {
    return mode == F16 ? 'h' : mode == F32 ? 's' : 'd';
}

static DagValue *expand_sign(Dag *d, const DagValue *v) {
    DagValue *bits = as_integer(d, v->in[0]), *sign = sign_bit(d, bits->mode);
    bits = v->op == OP_FNEG ? binary(d, OP_XOR, bits, sign)
                            : binary(d, OP_AND, bits, inverted(d, sign));
    if (v->op == OP_FCOPYSIGN)
        bits = binary(d, OP_OR, bits, binary(d, OP_AND, as_integer(d, v->in[1]), sign));
    return bitcast(d, v->mode, bits);
}

// A float has bits enough that rounding twice does no harm, but an fma needs a double.
static DagValue *expand_half(Dag *d, const DagValue *v) {
    Mode wide = v->op == OP_FMA ? F64 : F32;
    DagValue wider = value_outline(v);
    for (unsigned i = 0; i < MAX_INPUTS && v->in[i]; i++)
        if (v->in[i]->mode == F16)
            wider.in[i] = convert(d, OP_FP_EXTEND, wide, v->in[i]);
    if (v->mode != F16)
        return dag_build(d, wider);
    wider.mode = wide;
    return convert(d, OP_FP_ROUND, F16, dag_build(d, wider));
}

static DagValue *expand_comparison(Dag *d, const DagValue *v) {
    DagValue *a = v->in[0], *b = v->in[1];
    Relation relation = v->number;
    if (!relation)
        return constant(d, I1, 0);
    if (!dag_is_legal(d, a->mode))
        compilation_decline(d->c, "arithmetic on a double");
    if (relation == ORDERED || (relation > UNORDERED))
        return inverted(d, compared(d, relation ^ (ORDERED | UNORDERED), a, b));
    if (relation == UNEQUAL) {
        DagValue *is_greater = compared(d, GREATER, a, b);
        return binary(d, OP_OR, is_greater, compared(d, LESS, a, b));
    }
    return relation & LESS ? compared(d, relation_swapped(relation), b, a) : NULL;
}

// Here -0 is less than +0. The sum of the operands is a NaN that has been quieted.
static DagValue *expand_extreme(Dag *d, const DagValue *v) {
    DagValue *a = v->in[0], *b = v->in[1], *bits = as_integer(d, a);
    bool is_least = v->op == OP_FMINIMUM || v->op == OP_FMINIMUMNUM;
    DagValue *tie =
        bitcast(d, v->mode, binary(d, is_least ? OP_OR : OP_AND, bits, as_integer(d, b)));
    DagValue *result = chosen(d, compared(d, is_least ? LESS : GREATER, a, b), a, b);
    result = chosen(d, compared(d, EQUAL, a, b), tie, result);
    DagValue *nan = binary(d, OP_FADD, a, b);
    if (v->op == OP_FMINIMUM || v->op == OP_FMAXIMUM)
        return chosen(d, compared(d, UNORDERED, a, b), nan, result);
    DagValue *without_b = chosen(d, compared(d, UNORDERED, a, a), nan, a);
    return chosen(d, compared(d, UNORDERED, b, b), without_b, result);
}

static DagValue *expand_conversion(Dag *d, const DagValue *v) {
    DagValue *a = v->in[0];
    bool is_signed = v->op == OP_SINT_TO_FP || v->op == OP_FP_TO_SINT;
    bool to_float = mode_is_float(v->mode);
    unsigned bits = to_float ? a->mode : v->mode;
    unsigned padded = bits <= I32 ? I32 : bits <= I64 ? I64 : WIDEST_ROUTINE;
    if (bits > WIDEST_ROUTINE)
        compilation_decline(d->c, "a conversion between a float and more than %d bits", padded);
    if (bits != padded && to_float)
        return convert(d, v->op, v->mode,
                       convert(d, is_signed ? OP_SIGN_EXTEND : OP_ZERO_EXTEND, padded, a));
    if (bits != padded)
        return convert(d, OP_TRUNCATE, bits, convert(d, v->op, padded, a));
    char size = bits == I32 ? 's' : bits == I64 ? 'd' : 't';
    const char *name = to_float ? arena_printf(d->arena, "__float%s%ci%cf", is_signed ? "" : "un",
                                               size, letter(v->mode))
                                : arena_printf(d->arena, "__fix%s%cf%ci", is_signed ? "" : "uns",
                                               letter(a->mode), size);
    return dag_call_routine(d, name, v);
}

static DagValue *expand_resize(Dag *d, const DagValue *v) {
    DagValue *a = v->in[0];
    if (a->mode == F16 && v->mode == F64)
        return convert(d, OP_FP_EXTEND, F64, convert(d, OP_FP_EXTEND, F32, a));
    const char *name =
        arena_printf(d->arena, "__%s%cf%cf2", v->op == OP_FP_ROUND ? "trunc" : "extend",
                     letter(a->mode), letter(v->mode));
    return dag_call_routine(d, name, v);
}

DagValue *dag_expand_float(Dag *d, const DagValue *v) {
    if (v->op == OP_FNEG || v->op == OP_FABS || v->op == OP_FCOPYSIGN)
        return expand_sign(d, v);
    if (v->op == OP_FP_EXTEND || v->op == OP_FP_ROUND)
        return expand_resize(d, v);
    if (v->mode == F16 || v->in[0]->mode == F16)
        return expand_half(d, v);
    if (v->op == OP_SETCC)
        return expand_comparison(d, v);
    if (v->op >= OP_FMINIMUM && v->op <= OP_FMAXIMUMNUM)
        return expand_extreme(d, v);
    if (v->op >= OP_UINT_TO_FP && v->op <= OP_FP_TO_SINT)
        return expand_conversion(d, v);
    const char *stem = ROUTINES[v->op];
    if (!stem)
        return NULL;
    return dag_call_routine(d,
                            stem[0] == '_'
                                ? arena_printf(d->arena, "%s%cf3", stem, letter(v->mode))
                                : arena_printf(d->arena, "%s%s", stem, v->mode == F32 ? "f" : ""),
                            v);
}
