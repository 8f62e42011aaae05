#include "verify/hexagon/isa/float_steps.h"

#include "verify/hexagon/isa/float_values.h"

#define APPLY(name, evaluate, width, first, ...)                                                   \
    t_apply(t_owner(first), name, evaluate, width, (Term[]){first, __VA_ARGS__},                   \
            G_N_ELEMENTS(((Term[]){first, __VA_ARGS__})))

static const char scale_name[] = "sfrecipa.scale", factor_name[] = "dfmpyfix";

Term step_numerator(Term n, Term d) {
    return APPLY("sffixupn", value_numerator, 32, n, d);
}

Term step_denominator(Term n, Term d) {
    return APPLY("sffixupd", value_denominator, 32, n, d);
}

Term step_reciprocal(Term n, Term d) {
    return APPLY("sfrecipa", value_reciprocal, 32, n, d);
}

Term step_quotient_scale(Term n, Term d) {
    return APPLY(scale_name, value_quotient_scale, 8, n, d);
}

Term step_root(Term radicand) {
    return t_apply(t_owner(radicand), "sfinvsqrta", value_root, 32, &radicand, 1);
}

static Term plus(Term addend, Term a, Term b) {
    return APPLY("sfmpy.lib", value_fma_lib, 32, a, b, addend);
}

static Term minus(Term addend, Term a, Term b) {
    return plus(addend, t_fneg(a), b);
}

Term step_fma_lib(BuiltinCall *call) {
    return plus(call->arguments[2], call->arguments[0], call->arguments[1]);
}

// Whether the last step gets just what it would from two Newton steps toward `top` / `bottom`.
static bool ends_division(const Term *arguments, Term top, Term bottom) {
    Term n = step_numerator(top, bottom), d = step_denominator(top, bottom);
    Term one = t_like(n, 0x3f800000), zero = t_and(n, t_like(n, 0x80000000));
    Term rough = step_reciprocal(top, bottom);
    Term better = plus(rough, minus(one, d, rough), rough);
    Term best = plus(better, minus(one, d, better), better);
    Term estimate = plus(zero, n, better);
    Term quotient = plus(estimate, minus(n, d, estimate), best);
    return arguments[0] == minus(n, quotient, d) && arguments[1] == best &&
           arguments[2] == quotient;
}

Term step_fma_scaled(BuiltinCall *call) {
    const Term *arguments = call->arguments;
    Term n = t_apply_argument(arguments[3], scale_name, 0);
    Term d = t_apply_argument(arguments[3], scale_name, 1);
    if (n && ends_division(arguments, n, d)) {
        call->bus->assume(call->bus, "the sfrecipa sequence computes an IEEE division");
        return t_fdiv(n, d);
    }
    return t_apply(call->bus->terms, "sfmpy.scale", value_fma_scaled, 32, arguments, 4);
}

Term step_factor(Term a, Term b) {
    return APPLY(factor_name, value_factor, 64, a, b);
}

Term step_product_low(Term a, Term b) {
    return APPLY("dfmpyll", value_product_low, 64, a, b);
}

static Term product_middle(Term a, Term b, Term sum) {
    return APPLY("dfmpylh", value_product_middle, 64, a, b, sum);
}

Term step_product_middle(BuiltinCall *call) {
    return product_middle(call->arguments[0], call->arguments[1], call->arguments[2]);
}

static Term is_denormal(Term x) {
    return t_ult(t_offset(t_fabs(x), -1), t_like(x, bits_mask(52)));
}

// The last step takes a denormal factor for zero, unless the other is infinite.
static Term product_without_denormals(Term a, Term b) {
    Term product = t_fmul(a, b);
    Term finite = t_not(t_or(t_is_nan(product), t_is_infinite(product)));
    Term zero = t_and(t_xor(a, b), t_like(a, (Bits)1 << 63));
    return t_ite(t_and(finite, t_or(is_denormal(a), is_denormal(b))), zero, product);
}

Term step_product_high(BuiltinCall *call) {
    Term a = call->arguments[0], b = call->arguments[1], sum = call->arguments[2];
    if (t_is_const(sum) ||
        sum != product_middle(b, a, product_middle(a, b, step_product_low(a, b))))
        return APPLY("dfmpyhh", value_product_high, 64, a, b, sum);
    call->bus->assume(call->bus, "the dfmpy sequence computes an IEEE product");
    Term x = t_apply_argument(a, factor_name, 0), y = t_apply_argument(a, factor_name, 1);
    return x && b == step_factor(y, x) ? t_fmul(x, y) : product_without_denormals(a, b);
}
