// Operation legalisation for integers: what no rule selects, in terms of simpler operations.
#include "backend/native/dag/build.h"

static unsigned padded_width(unsigned bits) {
    return MAX(I32, 1U << g_bit_storage(bits - 1));
}

static DagValue *pair_of(Dag *d, DagValue *low, DagValue *high) {
    Mode mode = 2 * low->mode;
    return with_field(d, mode, convert(d, OP_ZERO_EXTEND, mode, low), high, low->mode);
}

// One on a register that is wider, or else on two halves.
static DagValue *expand_count(Dag *d, const DagValue *v) {
    unsigned bits = v->mode, padded = padded_width(bits), half = bits / 2;
    if (padded != bits) {
        DagValue *wide = convert(d, OP_ZERO_EXTEND, padded, v->in[0]);
        if (v->op == OP_CTTZ)
            wide = binary(d, OP_OR, wide, shifted(d, OP_SHL, constant(d, padded, 1), bits));
        DagValue *count = convert(d, OP_TRUNCATE, bits, unary(d, v->op, wide));
        return v->op == OP_CTLZ ? with_number(d, OP_SUB, count, padded - bits) : count;
    }
    if (bits == I32)
        return NULL;
    DagValue *first = bit_field(d, v->in[0], v->op == OP_CTLZ ? half : 0, half);
    DagValue *second = unary(d, v->op, bit_field(d, v->in[0], v->op == OP_CTLZ ? 0 : half, half));
    DagValue *count = unary(d, v->op, first), *sum = binary(d, OP_ADD, count, second);
    if (v->op != OP_CTPOP)
        sum = chosen(d, compared_to(d, EQUAL, first, 0), sum, count);
    return convert(d, OP_ZERO_EXTEND, bits, sum);
}

static DagValue *expand_reversal(Dag *d, const DagValue *v) {
    unsigned bits = v->mode, padded = padded_width(bits), half = bits / 2;
    if (padded != bits)
        return bit_field(d, unary(d, v->op, convert(d, OP_ANY_EXTEND, padded, v->in[0])),
                         padded - bits, bits);
    if (bits == I32)
        return NULL;
    DagValue *low = unary(d, v->op, bit_field(d, v->in[0], half, half));
    return pair_of(d, low, unary(d, v->op, bit_field(d, v->in[0], 0, half)));
}

// The amount is already less than the width.
static DagValue *expand_funnel(Dag *d, const DagValue *v) {
    DagValue *high = v->in[0], *low = v->in[1], *amount = v->in[2];
    bool is_left = v->op == OP_FSHL;
    DagValue *rest = binary(d, OP_SUB, constant(d, I32, v->mode - 1), amount);
    if (is_constant(amount) && high == low)
        return shifted(d, OP_ROTL, high, is_left ? amount->number : v->mode - amount->number);
    high = binary(d, OP_SHL, shifted(d, OP_SHL, high, !is_left), is_left ? amount : rest);
    low = binary(d, OP_SRL, shifted(d, OP_SRL, low, is_left), is_left ? rest : amount);
    return binary(d, OP_OR, high, low);
}

static DagValue *expand_rotation(Dag *d, const DagValue *v) {
    DagValue *left = binary(d, OP_SHL, v->in[0], v->in[1]);
    return binary(d, OP_OR, left, shifted(d, OP_SRL, v->in[0], v->mode - v->in[1]->number));
}

static DagValue *expand_high_product(Dag *d, const DagValue *v) {
    unsigned bits = v->mode, half = bits / 2;
    if (v->op != OP_MULHU || bits != I64)
        return NULL;
    DagValue *a[2], *b[2];
    for (unsigned i = 0; i < 2; i++) {
        a[i] = convert(d, OP_ZERO_EXTEND, bits, bit_field(d, v->in[0], i * half, half));
        b[i] = convert(d, OP_ZERO_EXTEND, bits, bit_field(d, v->in[1], i * half, half));
    }
    DagValue *carry = shifted(d, OP_SRL, binary(d, OP_MUL, a[0], b[0]), half);
    DagValue *first = binary(d, OP_ADD, carry, binary(d, OP_MUL, a[1], b[0]));
    carry = convert(d, OP_ZERO_EXTEND, bits, bit_field(d, first, 0, half));
    DagValue *second = binary(d, OP_ADD, carry, binary(d, OP_MUL, a[0], b[1]));
    carry = shifted(d, OP_SRL, first, half);
    carry = binary(d, OP_ADD, carry, shifted(d, OP_SRL, second, half));
    return binary(d, OP_ADD, carry, binary(d, OP_MUL, a[1], b[1]));
}

static DagValue *expand_extreme(Dag *d, const DagValue *v) {
    bool is_signed = v->op == OP_SMIN || v->op == OP_SMAX;
    DagValue *a = v->in[0], *b = v->in[1];
    if (v->mode < I32) {
        DagOp extension = is_signed ? OP_SIGN_EXTEND : OP_ZERO_EXTEND;
        a = convert(d, extension, I32, a);
        b = convert(d, extension, I32, b);
        return convert(d, OP_TRUNCATE, v->mode, binary(d, v->op, a, b));
    }
    DagValue *is_greater = compared(d, GREATER | (is_signed ? 0 : UNSIGNED), a, b);
    return v->op == OP_UMAX || v->op == OP_SMAX ? chosen(d, is_greater, a, b)
                                                : chosen(d, is_greater, b, a);
}

// The least number if `a` is negative, else the greatest.
static DagValue *signed_limit(Dag *d, DagValue *a) {
    DagValue *greatest = inverted(d, sign_bit(d, a->mode));
    return binary(d, OP_XOR, shifted(d, OP_SRA, a, a->mode - 1), greatest);
}

static DagValue *expand_saturation(Dag *d, const DagValue *v) {
    DagValue *a = v->in[0], *b = v->in[1];
    if (v->op == OP_UADDSAT)
        return binary(d, OP_ADD, binary(d, OP_UMIN, a, inverted(d, b)), b);
    if (v->op == OP_USUBSAT)
        return binary(d, OP_SUB, binary(d, OP_UMAX, a, b), b);
    if (v->op == OP_USHLSAT || v->op == OP_SSHLSAT) {
        DagValue *result = binary(d, OP_SHL, a, b);
        DagValue *back = binary(d, v->op == OP_SSHLSAT ? OP_SRA : OP_SRL, result, b);
        DagValue *limit = v->op == OP_SSHLSAT ? signed_limit(d, a) : constant(d, v->mode, -1);
        return chosen(d, compared(d, EQUAL, back, a), result, limit);
    }
    DagValue *result = binary(d, v->op == OP_SADDSAT ? OP_ADD : OP_SUB, a, b);
    DagValue *should_fall = compared_to(d, v->op == OP_SADDSAT ? LESS : GREATER, b, 0);
    DagValue *overflows = binary(d, OP_XOR, should_fall, compared(d, LESS, result, a));
    return chosen(d, overflows, signed_limit(d, a), result);
}

static DagValue *expand_comparison(Dag *d, const DagValue *v) {
    DagValue *a = v->in[0], *b = v->in[1];
    Relation relation = v->number, order = relation & ORDERED;
    if (a->mode == I1) {
        DagOp extension = relation & UNSIGNED ? OP_ZERO_EXTEND : OP_SIGN_EXTEND;
        a = convert(d, extension, I32, a);
        return compared(d, relation, a, convert(d, extension, I32, b));
    }
    if (order == EQUAL || order == GREATER)
        return NULL;
    DagValue *opposite = order == LESS || order == (GREATER | EQUAL)
                             ? compared(d, (relation & UNSIGNED) | GREATER, b, a)
                             : compared(d, relation ^ ORDERED, a, b);
    if (order == LESS)
        return opposite;
    DagValue *truth = mode_lanes(v->mode) ? convert(d, OP_SPLAT, v->mode, constant(d, I32, -1))
                                          : constant(d, I1, -1);
    return binary(d, OP_XOR, opposite, truth);
}

static DagValue *expand_boolean(Dag *d, const DagValue *v) {
    DagValue *a = v->in[0], *b = v->in[1];
    switch (v->op) {
    case OP_ADD:
    case OP_SUB:
        return binary(d, OP_XOR, a, b);
    case OP_MUL:
        return binary(d, OP_AND, a, b);
    case OP_SHL:
    case OP_SRL:
    case OP_SRA:
        return a;
    case OP_SELECT:
        if (is_number(b, -1))
            return binary(d, OP_OR, a, v->in[2]);
        b = binary(d, OP_AND, a, b);
        return binary(d, OP_OR, b, binary(d, OP_AND, inverted(d, a), v->in[2]));
    default:
        return NULL;
    }
}

static DagValue *expand_select(Dag *d, const DagValue *v) {
    if (!mode_is_integer(v->mode)) {
        DagValue *a = as_integer(d, v->in[1]);
        return bitcast(d, v->mode, chosen(d, v->in[0], a, as_integer(d, v->in[2])));
    }
    return NULL;
}

DagValue *dag_expand_integer(Dag *d, const DagValue *v) {
    DagValue *a = v->in[0], *result = v->mode == I1 ? expand_boolean(d, v) : NULL;
    if (result)
        return result;
    switch (v->op) {
    case OP_SETCC:
        return expand_comparison(d, v);
    case OP_SELECT:
        return expand_select(d, v);
    case OP_ANY_EXTEND:
        return convert(d, OP_ZERO_EXTEND, v->mode, a);
    case OP_SIGN_INREG:
        return shifted(d, OP_SRA, shifted(d, OP_SHL, a, v->mode - v->number), v->mode - v->number);
    case OP_MULHU:
        return expand_high_product(d, v);
    case OP_UDIV ... OP_SREM:
        return dag_expand_division(d, v);
    case OP_UMIN ... OP_SMAX:
        return expand_extreme(d, v);
    case OP_ABS:
        result = negated(d, a);
        return chosen(d, compared_to(d, LESS, a, 0), result, a);
    case OP_UADDSAT ... OP_SSHLSAT:
        return expand_saturation(d, v);
    case OP_ROTL:
        return expand_rotation(d, v);
    case OP_FSHL ... OP_FSHR:
        return expand_funnel(d, v);
    case OP_CTLZ ... OP_CTPOP:
        return expand_count(d, v);
    case OP_BSWAP ... OP_BITREVERSE:
        return expand_reversal(d, v);
    default:
        return NULL;
    }
}
