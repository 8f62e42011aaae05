#include "verify/solver/algebra/reading.h"

#include "verify/solver/algebra/floor.h"
#include "verify/term/fold.h"

PolynomialReading reading_start(Arena *arena, long work, Case this_case) {
    Ring *ring = ring_new(arena, work);
    return (PolynomialReading){ring, ring->numbers, arena_table(arena, NULL, NULL), this_case};
}

static Number power(const PolynomialReading *reading, unsigned exponent) {
    return number_power_of_two(reading->numbers, exponent);
}

static Polynomial *constant(const PolynomialReading *reading, Bits value) {
    return poly_constant(reading->ring, number_of(reading->numbers, value));
}

static Polynomial *minus(const PolynomialReading *reading, Polynomial *a, Polynomial *b) {
    return poly_add(reading->ring, a, reading->numbers->minus_one, b);
}

static Polynomial *above(const PolynomialReading *reading, Polynomial *a, unsigned low) {
    return poly_floor(reading->ring, a, power(reading, low));
}

static Polynomial *minus_multiple(const PolynomialReading *reading, Polynomial *a, Number factor,
                                  Polynomial *b) {
    return poly_add(reading->ring, a, number_negated(reading->numbers, factor), b);
}

static Polynomial *wrapped(const PolynomialReading *reading, Polynomial *a, unsigned width) {
    return minus_multiple(reading, a, power(reading, width), above(reading, a, width));
}

static Polynomial *sign_of(PolynomialReading *reading, Term a) {
    return above(reading, poly_read(reading, a), a->width - 1);
}

static Polynomial *signed_value(PolynomialReading *reading, Term a) {
    return minus_multiple(reading, poly_read(reading, a), power(reading, a->width),
                          sign_of(reading, a));
}

static Polynomial *less(const PolynomialReading *reading, Polynomial *a, Polynomial *b,
                        unsigned width) {
    return minus(reading, constant(reading, 0), above(reading, minus(reading, a, b), width));
}

static Polynomial *selected(const PolynomialReading *reading, Polynomial *bit, Polynomial *then,
                            Polynomial *otherwise) {
    return poly_add(reading->ring, otherwise, reading->numbers->one,
                    poly_multiply(reading->ring, bit, minus(reading, then, otherwise)));
}

static Polynomial *sum(PolynomialReading *reading, Term node) {
    Polynomial *total = constant(reading, node->value);
    for (unsigned i = 0; i < node->count; i += 2) {
        Bits factor = node->args[i + 1]->value;
        Polynomial *part = poly_read(reading, node->args[i]);
        total = factor > bits_sign_bit(node->width)
                    ? minus_multiple(reading, total,
                                     number_of(reading->numbers, -factor & bits_mask(node->width)),
                                     part)
                    : poly_add(reading->ring, total, number_of(reading->numbers, factor), part);
    }
    return wrapped(reading, total, node->width);
}

static Polynomial *concatenation(PolynomialReading *reading, Term node) {
    Polynomial *total = constant(reading, 0);
    for (unsigned i = 0, low = 0; i < node->count; low += node->args[i++]->width)
        total =
            poly_add(reading->ring, total, power(reading, low), poly_read(reading, node->args[i]));
    return total;
}

// Whether it is of conditions, or of a word and copies of a bit.
static bool is_masked(Term node) {
    return node->width == 1 ||
           (node->count == 2 && (node->args[0]->op == OP_FILL || node->args[1]->op == OP_FILL));
}

// The halves of a wide one are terms of their own, which the machine code multiplies.
static Polynomial *halves(PolynomialReading *reading, Term node) {
    if (node->width <= MACHINE_WIDTH)
        return NULL;
    Term low = t_slice(node, 0, MACHINE_WIDTH), high = term_above(node, MACHINE_WIDTH);
    if ((low->op == OP_SLICE && low->args[0] == node) ||
        (high->op == OP_SLICE && high->args[0] == node))
        return NULL;
    Polynomial *first = poly_read(reading, low);
    return poly_add(reading->ring, first, power(reading, MACHINE_WIDTH), poly_read(reading, high));
}

static Polynomial *bitwise(PolynomialReading *reading, Term node) {
    unsigned fill = node->args[1]->op == OP_FILL;
    Polynomial *result = poly_read(reading, node->args[!fill]),
               *ones = constant(reading, bits_mask(node->width));
    for (unsigned i = 0; i < node->count; i++) {
        if (i == !fill)
            continue;
        Polynomial *bit =
            poly_read(reading, node->width > 1 ? node->args[i]->args[0] : node->args[i]);
        result = node->op == OP_AND ? poly_multiply(reading->ring, bit, result)
                                    : selected(reading, bit, minus(reading, ones, result), result);
    }
    return result;
}

static bool is_signed_division(Term node) {
    return node->op == OP_SDIV || node->op == OP_SREM;
}

bool divides_by_constant(Term node) {
    return node->op >= OP_UDIV && node->op <= OP_SREM && t_is_const(node->args[1]) &&
           node->args[1]->value;
}

// Before any wrapping. A negative x over d, rounded up, is (x - 1) / d + 1.
static Polynomial *constant_quotient(PolynomialReading *reading, Term node) {
    Term a = node->args[0], b = node->args[1];
    if (!is_signed_division(node))
        return poly_floor(reading->ring, poly_read(reading, a),
                          number_of(reading->numbers, b->value));
    bool is_negative = bits_signed(b->value, b->width) < 0;
    Polynomial *sign = sign_of(reading, a);
    Polynomial *quotient =
        poly_add(reading->ring, sign, reading->numbers->one,
                 poly_floor(reading->ring, minus(reading, signed_value(reading, a), sign),
                            number_of(reading->numbers, (is_negative ? t_neg(b) : b)->value)));
    return is_negative ? minus(reading, constant(reading, 0), quotient) : quotient;
}

static Polynomial *residue(PolynomialReading *reading, Term node) {
    Term a = node->args[0], b = node->args[1];
    bool is_signed = is_signed_division(node);
    Polynomial *quotient = divides_by_constant(node)
                               ? constant_quotient(reading, node)
                               : poly_read(reading, (is_signed ? t_sdiv : t_udiv)(a, b));
    Polynomial *taken =
        poly_multiply(reading->ring, quotient, (is_signed ? signed_value : poly_read)(reading, b));
    return wrapped(reading, minus(reading, poly_read(reading, a), taken), node->width);
}

// Either reading gives the same low bits, and the smaller gives the tighter bounds.
static Polynomial *factor_value(PolynomialReading *reading, Term a) {
    unsigned width = term_signed_width(a);
    if (width >= term_unsigned_width(a))
        return poly_read(reading, a);
    Number half = power(reading, width - 1);
    return poly_within(reading->ring, signed_value(reading, a),
                       (Interval){number_negated(reading->numbers, half),
                                  number_of(reading->numbers, bits_mask(width - 1))});
}

static Polynomial *product(PolynomialReading *reading, Term a, Term b) {
    Polynomial *x = factor_value(reading, a), *y = factor_value(reading, b);
    Polynomial *exact = poly_multiply(reading->ring, x, y);
    if (!exact)
        exact =
            poly_multiply(reading->ring, poly_reduce(reading->ring, x, power(reading, a->width)),
                          poly_reduce(reading->ring, y, power(reading, a->width)));
    return wrapped(reading, exact, a->width);
}

static Polynomial *equality(PolynomialReading *reading, Term a, Term b) {
    Polynomial *x = poly_read(reading, a), *y = poly_read(reading, b);
    return minus(reading, minus(reading, constant(reading, 1), less(reading, x, y, a->width)),
                 less(reading, y, x, a->width));
}

static Polynomial *operation(PolynomialReading *reading, Term node) {
    if (!node->count)
        return NULL;
    Term a = node->args[0], b = node->args[node->count > 1];
    switch (node->op) {
    case OP_NOT:
        return minus(reading, constant(reading, bits_mask(node->width)), poly_read(reading, a));
    case OP_AND:
    case OP_XOR:
        return is_masked(node) ? bitwise(reading, node) : halves(reading, node);
    case OP_CONCAT:
        return concatenation(reading, node);
    case OP_SLICE:
        return wrapped(reading, above(reading, poly_read(reading, a), (unsigned)node->value),
                       node->width);
    case OP_FILL:
        return poly_scale(reading->ring, poly_read(reading, a),
                          number_of(reading->numbers, bits_mask(node->width)));
    case OP_SUM:
        return sum(reading, node);
    case OP_MUL:
        return product(reading, a, b);
    case OP_SHL:
        return t_is(a, 1) ? NULL : product(reading, a, t_shl(t_like(a, 1), b));
    case OP_UDIV:
    case OP_SDIV:
        return divides_by_constant(node)
                   ? wrapped(reading, constant_quotient(reading, node), node->width)
                   : NULL;
    case OP_UREM:
    case OP_SREM:
        return residue(reading, node);
    case OP_EQ:
        return equality(reading, a, b);
    case OP_ULT:
        return less(reading, poly_read(reading, a), poly_read(reading, b), a->width);
    case OP_SLT:
        return less(reading, signed_value(reading, a), signed_value(reading, b), a->width);
    case OP_ITE:
        return selected(reading, poly_read(reading, a), poly_read(reading, b),
                        poly_read(reading, node->args[2]));
    default:
        return NULL;
    }
}

Polynomial *poly_read(PolynomialReading *reading, Term term) {
    Polynomial *value = g_hash_table_lookup(reading->values, term);
    if (value || reading->ring->work < 0)
        return value;
    Facts facts = term_facts(term);
    if (term == reading->this_case.narrowed)
        facts = (Facts){.least = reading->this_case.least, .most = reading->this_case.most};
    Interval range = {number_of(reading->numbers, facts.least),
                      number_of(reading->numbers, facts.most)};
    if (!(value = poly_within(reading->ring, operation(reading, term), range)))
        value = poly_unknown(reading->ring, range, (Unknown){.term = term});
    g_hash_table_insert(reading->values, (gpointer)term, value);
    return value;
}
