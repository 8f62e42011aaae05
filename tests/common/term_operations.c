#include "tests/common/term_dice.h"

#define BUILD(name, call)                                                                          \
    static Term build_##name(const TermStep *step) {                                               \
        const Term *a = step->args;                                                                \
        return call;                                                                               \
    }
#define MEANING(name)                                                                              \
    static Z3_ast mean_##name(Z3_context z3, G_GNUC_UNUSED const TermStep *step, const Z3_ast *a)

static unsigned reversal_unit(const TermStep *step) {
    return step->mode % 2 && step->args[0]->width % 8 == 0 ? 8 : 1;
}

BUILD(ite, t_ite(a[0], a[1], a[2]))
BUILD(slice, t_slice(a[0], step->low, step->width))
BUILD(zext, t_zext(a[0], step->width))
BUILD(sext, t_sext(a[0], step->width))
BUILD(reverse, t_reverse(a[0], reversal_unit(step)))
BUILD(divides,
      t_eq((step->mode % 2 ? t_srem : t_urem)(a[0], t_like(a[0], step->width)), t_like(a[0], 0)))
BUILD(fma, t_fma(a[0], a[1], a[2]))
BUILD(fround, t_fround(a[0], step->mode))
BUILD(fresize, t_fresize(a[0], step->width))
BUILD(from_int, t_float_from_int(a[0], step->mode % 2, step->width))
BUILD(to_int, t_float_to_int(a[0], step->mode % 2, step->width))
BUILD(quiet, t_ite(t_is_nan(a[0]), t_like(a[0], ~(Bits)1), a[0]))

// An operation on floats that are widened to doubles, with its result narrowed again.
static Term build_as_doubles(const TermStep *step) {
    static Term (*const operations[])(Term, Term) = {t_fadd, t_fmul, t_fdiv};
    Term wide =
        operations[step->mode % 3](t_fresize(step->args[0], 64), t_fresize(step->args[1], 64));
    return t_fresize(wide, step->args[0]->width);
}

static Z3_ast number(Z3_context z3, unsigned width, int value) {
    return Z3_mk_int(z3, value, Z3_mk_bv_sort(z3, width));
}

static Z3_ast is_set(Z3_context z3, Z3_ast a, unsigned bit) {
    return Z3_mk_eq(z3, Z3_mk_extract(z3, bit, bit, a), number(z3, 1, 1));
}

static Z3_sort float_sort(Z3_context z3, unsigned width) {
    return (width == 16   ? Z3_mk_fpa_sort_16
            : width == 32 ? Z3_mk_fpa_sort_32
                          : Z3_mk_fpa_sort_64)(z3);
}

static Z3_ast differs(Z3_context z3, Z3_ast a, Z3_ast b) {
    return Z3_mk_not(z3, Z3_mk_eq(z3, a, b));
}

MEANING(ite) {
    return Z3_mk_ite(z3, is_set(z3, a[0], 0), a[1], a[2]);
}

MEANING(slice) {
    return Z3_mk_extract(z3, step->low + step->width - 1, step->low, a[0]);
}

MEANING(zext) {
    return Z3_mk_extract(z3, step->width - 1, 0, Z3_mk_zero_ext(z3, step->width, a[0]));
}

MEANING(sext) {
    return Z3_mk_extract(z3, step->width - 1, 0, Z3_mk_sign_ext(z3, step->width, a[0]));
}

MEANING(reverse) {
    unsigned unit = reversal_unit(step);
    Z3_ast result = Z3_mk_extract(z3, unit - 1, 0, a[0]);
    for (unsigned low = unit; low < step->args[0]->width; low += unit)
        result = Z3_mk_concat(z3, result, Z3_mk_extract(z3, low + unit - 1, low, a[0]));
    return result;
}

static Z3_ast zeros_at_end(Z3_context z3, Z3_ast a, unsigned width, bool is_top) {
    Z3_ast count = number(z3, width, (int)width);
    for (unsigned i = width; i-- > 0;)
        count = Z3_mk_ite(z3, is_set(z3, a, is_top ? width - 1 - i : i), number(z3, width, (int)i),
                          count);
    return count;
}

MEANING(clz) {
    return zeros_at_end(z3, a[0], step->args[0]->width, true);
}

MEANING(ctz) {
    return zeros_at_end(z3, a[0], step->args[0]->width, false);
}

MEANING(popcount) {
    unsigned width = step->args[0]->width;
    Z3_ast count = number(z3, width, 0);
    for (unsigned i = 0; i < width; i++)
        count =
            Z3_mk_bvadd(z3, count, Z3_mk_zero_ext(z3, width - 1, Z3_mk_extract(z3, i, i, a[0])));
    return count;
}

MEANING(divides) {
    unsigned width = step->args[0]->width;
    Z3_ast divisor = number(z3, width, (int)step->width);
    return Z3_mk_eq(z3, (step->mode % 2 ? Z3_mk_bvsrem : Z3_mk_bvurem)(z3, a[0], divisor),
                    number(z3, width, 0));
}

MEANING(fma) {
    return Z3_mk_fpa_fma(z3, Z3_mk_fpa_rne(z3), a[0], a[1], a[2]);
}

MEANING(fsqrt) {
    return Z3_mk_fpa_sqrt(z3, Z3_mk_fpa_rne(z3), a[0]);
}

MEANING(fround) {
    Z3_ast modes[] = {Z3_mk_fpa_rne(z3), Z3_mk_fpa_rna(z3), Z3_mk_fpa_rtp(z3), Z3_mk_fpa_rtn(z3),
                      Z3_mk_fpa_rtz(z3)};
    return Z3_mk_fpa_round_to_integral(z3, modes[step->mode], a[0]);
}

MEANING(fresize) {
    return Z3_mk_fpa_to_fp_float(z3, Z3_mk_fpa_rne(z3), a[0], float_sort(z3, step->width));
}

MEANING(from_int) {
    Z3_ast wide = (step->mode % 2 ? Z3_mk_sign_ext : Z3_mk_zero_ext)(z3, 2, a[0]);
    return Z3_mk_fpa_to_fp_signed(z3, Z3_mk_fpa_rne(z3), wide, float_sort(z3, step->width));
}

// Clamped as a double to what fits in a wider integer, then clamped as an integer.
MEANING(to_int) {
    unsigned width = step->width, wide = width + 3;
    Z3_sort sort = float_sort(z3, 64);
    Z3_ast limit = Z3_mk_fpa_numeral_double(z3, 2 * (double)bits_sign_bit(width), sort);
    Z3_ast x = Z3_mk_fpa_to_fp_float(z3, Z3_mk_fpa_rne(z3), a[0], sort);
    x = Z3_mk_ite(z3, Z3_mk_fpa_gt(z3, x, limit), limit, x);
    x = Z3_mk_ite(z3, Z3_mk_fpa_lt(z3, x, Z3_mk_fpa_neg(z3, limit)), Z3_mk_fpa_neg(z3, limit), x);
    Z3_ast n = Z3_mk_fpa_to_sbv(z3, Z3_mk_fpa_rtz(z3), x, wide);
    Z3_ast most = Z3_mk_bvlshr(z3, number(z3, wide, -1), number(z3, wide, 3 + (int)step->mode % 2));
    Z3_ast least = step->mode % 2 ? Z3_mk_bvnot(z3, most) : number(z3, wide, 0);
    n = Z3_mk_ite(z3, Z3_mk_bvsgt(z3, n, most), most,
                  Z3_mk_ite(z3, Z3_mk_bvslt(z3, n, least), least, n));
    return Z3_mk_ite(z3, Z3_mk_fpa_is_nan(z3, a[0]), number(z3, width, 0),
                     Z3_mk_extract(z3, width - 1, 0, n));
}

MEANING(quiet) {
    return Z3_mk_ite(z3, Z3_mk_fpa_is_nan(z3, a[0]), number(z3, step->args[0]->width, -2),
                     Z3_mk_fpa_to_ieee_bv(z3, a[0]));
}

MEANING(as_doubles) {
    static Z3_ast (*const operations[])(Z3_context, Z3_ast, Z3_ast,
                                        Z3_ast) = {Z3_mk_fpa_add, Z3_mk_fpa_mul, Z3_mk_fpa_div};
    Z3_ast even = Z3_mk_fpa_rne(z3), x = Z3_mk_fpa_to_fp_float(z3, even, a[0], float_sort(z3, 64)),
           y = Z3_mk_fpa_to_fp_float(z3, even, a[1], float_sort(z3, 64));
    return Z3_mk_fpa_to_fp_float(z3, even, operations[step->mode % 3](z3, even, x, y),
                                 Z3_get_sort(z3, a[0]));
}

#define BINARY(name, weight, meaning)                                                              \
    {#name, FORM_SAME, 2, weight, .binary = t_##name, .z3_binary = (meaning)}
#define OTHER(name, form, count, weight)                                                           \
    {#name, form, count, weight, .other = build_##name, .z3_other = mean_##name}
#define COUNTING(name) {#name, FORM_SAME, 1, 1, .unary = t_##name, .z3_other = mean_##name}
#define ROUNDED(name)                                                                              \
    {"f" #name, FORM_FLOAT, 2, 2, .binary = t_f##name, .z3_rounded = Z3_mk_fpa_##name}

const TermOperation term_operations[] = {
    {"not", FORM_SAME, 1, 3, .unary = t_not, .z3_unary = Z3_mk_bvnot},
    {"neg", FORM_SAME, 1, 1, .unary = t_neg, .z3_unary = Z3_mk_bvneg},
    BINARY(and, 4, Z3_mk_bvand),
    BINARY(or, 4, Z3_mk_bvor),
    BINARY(xor, 3, Z3_mk_bvxor),
    BINARY(add, 4, Z3_mk_bvadd),
    BINARY(sub, 3, Z3_mk_bvsub),
    BINARY(mul, 3, Z3_mk_bvmul),
    BINARY(udiv, 1, Z3_mk_bvudiv),
    BINARY(sdiv, 1, Z3_mk_bvsdiv),
    BINARY(urem, 1, Z3_mk_bvurem),
    BINARY(srem, 1, Z3_mk_bvsrem),
    BINARY(shl, 2, Z3_mk_bvshl),
    BINARY(lshr, 2, Z3_mk_bvlshr),
    BINARY(ashr, 2, Z3_mk_bvashr),
    BINARY(eq, 3, Z3_mk_eq),
    BINARY(ne, 1, differs),
    BINARY(ult, 2, Z3_mk_bvult),
    BINARY(ule, 1, Z3_mk_bvule),
    BINARY(slt, 2, Z3_mk_bvslt),
    BINARY(sle, 1, Z3_mk_bvsle),
    COUNTING(clz),
    COUNTING(ctz),
    COUNTING(popcount),
    {"concat", FORM_CONCAT, 2, 4, .binary = t_concat, .z3_binary = Z3_mk_concat},
    OTHER(reverse, FORM_SAME, 1, 1),
    OTHER(divides, FORM_SAME, 1, 1),
    OTHER(ite, FORM_ITE, 3, 4),
    OTHER(slice, FORM_SLICE, 1, 4),
    OTHER(zext, FORM_RESIZE, 1, 3),
    OTHER(sext, FORM_RESIZE, 1, 3),
    ROUNDED(add),
    ROUNDED(sub),
    ROUNDED(mul),
    ROUNDED(div),
    {"fsqrt", FORM_FLOAT, 1, 1, .unary = t_fsqrt, .z3_other = mean_fsqrt},
    {"feq", FORM_FLOAT, 2, 1, .binary = t_feq, .z3_binary = Z3_mk_fpa_eq},
    {"flt", FORM_FLOAT, 2, 1, .binary = t_flt, .z3_binary = Z3_mk_fpa_lt},
    {"fle", FORM_FLOAT, 2, 1, .binary = t_fle, .z3_binary = Z3_mk_fpa_leq},
    {"is_nan", FORM_FLOAT, 1, 1, .unary = t_is_nan, .z3_unary = Z3_mk_fpa_is_nan},
    {"is_infinite", FORM_FLOAT, 1, 1, .unary = t_is_infinite, .z3_unary = Z3_mk_fpa_is_infinite},
    OTHER(fma, FORM_FLOAT, 3, 2),
    OTHER(fround, FORM_FLOAT, 1, 2),
    OTHER(quiet, FORM_FLOAT, 1, 2),
    OTHER(as_doubles, FORM_FLOAT, 2, 1),
    OTHER(fresize, FORM_REFORMAT, 1, 4),
    OTHER(from_int, FORM_TO_FLOAT, 1, 2),
    OTHER(to_int, FORM_FLOAT_TO, 1, 2),
};
const unsigned term_operation_count = G_N_ELEMENTS(term_operations);

Term step_build(const TermStep *step) {
    const TermOperation *operation = step->operation;
    if (operation->unary)
        return operation->unary(step->args[0]);
    return operation->binary ? operation->binary(step->args[0], step->args[1])
                             : operation->other(step);
}

Z3_ast step_in_z3(Z3_context z3, const TermStep *step, const Z3_ast *args) {
    const TermOperation *op = step->operation;
    Z3_ast a[3] = {NULL};
    for (unsigned i = 0; i < op->count; i++)
        a[i] = op->form < FORM_FLOAT || op->form == FORM_TO_FLOAT
                   ? args[i]
                   : Z3_mk_fpa_to_fp_bv(z3, args[i], float_sort(z3, step->args[i]->width));
    Z3_ast result = op->z3_unary     ? op->z3_unary(z3, a[0])
                    : op->z3_binary  ? op->z3_binary(z3, a[0], a[1])
                    : op->z3_rounded ? op->z3_rounded(z3, Z3_mk_fpa_rne(z3), a[0], a[1])
                                     : op->z3_other(z3, step, a);
    Z3_sort_kind kind = Z3_get_sort_kind(z3, Z3_get_sort(z3, result));
    if (kind == Z3_BOOL_SORT)
        return Z3_mk_ite(z3, result, number(z3, 1, 1), number(z3, 1, 0));
    if (kind == Z3_BV_SORT)
        return result;
    Z3_ast bits = Z3_mk_fpa_to_ieee_bv(z3, result);
    return Z3_mk_ite(z3, Z3_mk_fpa_is_nan(z3, result), Z3_mk_int(z3, -1, Z3_get_sort(z3, bits)),
                     bits);
}
