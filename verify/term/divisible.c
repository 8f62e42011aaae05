// A test for a remainder of zero, in the form that compilers give it. Multiplying by the inverse of
// an odd divisor maps its multiples, and nothing else, to their quotients.
#include "verify/term/fold.h"

// Each step doubles the number of bits that are right.
static Bits inverse_of(Bits odd) {
    Bits inverse = odd;
    while (inverse * odd != 1)
        inverse *= 2 - inverse * odd;
    return inverse;
}

Term remainder_is_zero(Term a) {
    Term whole = a->op == OP_SLICE && !a->value ? a->args[0] : a;
    if ((whole->op != OP_UREM && whole->op != OP_SREM) || !t_is_const(whole->args[1]))
        return NULL;
    Term x = whole->args[0], divisor = whole->args[1];
    unsigned width = x->width;
    bool is_signed = whole->op == OP_SREM;
    Bits size = (is_signed && t_is_true(t_sign(divisor)) ? t_neg(divisor) : divisor)->value;
    if (bits_popcount(size) <= 1 || bits_length(size) > a->width)
        return NULL;
    unsigned twos = MIN(bits_trailing_zeros(size), MAX_WIDTH - 1);
    Bits below_zero = is_signed ? bits_mask(width - 1) / size : 0;
    Bits quotients = is_signed ? 2 * below_zero : bits_mask(width) / size;
    Term scaled =
        t_add(t_mul(x, t_like(x, inverse_of(size >> twos))), t_like(x, below_zero << twos));
    if (twos)
        scaled = t_concat(t_slice(scaled, 0, twos), term_above(scaled, twos));
    return RULE(t_ule(scaled, t_like(x, quotients)));
}
