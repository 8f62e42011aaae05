#include "verify/solver/algebra/polynomial.h"

enum { MAX_DEGREE = 64 / UNKNOWN_BITS };

static guint poly_hash(gconstpointer key) {
    const Polynomial *a = key;
    uint64_t hash = 0;
    for (const Monomial *at = a->monomials; at < a->monomials + a->count; at++)
        hash = bits_mix(hash + at->unknowns, mpz_get_ui(at->factor) + mpz_sgn(at->factor));
    return (guint)hash;
}

static gboolean poly_equal(gconstpointer first, gconstpointer second) {
    const Polynomial *a = first, *b = second;
    bool is_same = a->count == b->count;
    for (unsigned i = 0; is_same && i < a->count; i++)
        is_same = a->monomials[i].unknowns == b->monomials[i].unknowns &&
                  !mpz_cmp(a->monomials[i].factor, b->monomials[i].factor);
    return is_same;
}

Ring *ring_new(Arena *arena, long work) {
    Ring ring = {numbers_new(arena), arena_table(arena, poly_hash, poly_equal),
                 arena_array(arena, sizeof(Unknown)), .work = work};
    g_array_set_size(ring.unknowns, 1);
    return arena_copy(arena, &ring, sizeof ring);
}

static Interval monomial_range(Ring *ring, Monomial monomial) {
    Interval range = {monomial.factor, monomial.factor};
    for (uint64_t rest = monomial.unknowns; rest; rest >>= UNKNOWN_BITS) {
        Interval next = ring_unknown(ring, rest & MAX_UNKNOWN).self->range;
        range = range.least == range.most ? interval_scale(ring->numbers, next, range.least)
                                          : interval_multiply(ring->numbers, range, next);
    }
    return range;
}

static Polynomial *add_polynomial(Ring *ring, Polynomial shape) {
    Arena *arena = ring->numbers->arena;
    shape.monomials = arena_copy(arena, shape.monomials, shape.count * sizeof(Monomial));
    Polynomial *added = arena_copy(arena, &shape, sizeof shape);
    g_hash_table_add(ring->polynomials, added);
    return added;
}

Polynomial *poly_of(Ring *ring, const Monomial *monomials, unsigned count) {
    Monomial kept[MAX_MONOMIALS];
    Polynomial shape = {0, kept, {ring->numbers->zero, ring->numbers->zero}};
    if ((ring->work -= count) < 0)
        return NULL;
    for (unsigned i = 0; i < count; i++) {
        if (shape.count == MAX_MONOMIALS)
            return NULL;
        if (mpz_sgn(monomials[i].factor))
            kept[shape.count++] = monomials[i];
    }
    Polynomial *known = g_hash_table_lookup(ring->polynomials, &shape);
    if (known)
        return known;
    for (unsigned i = 0; i < shape.count; i++)
        shape.range = interval_add(ring->numbers, shape.range, monomial_range(ring, kept[i]));
    return add_polynomial(ring, shape);
}

Polynomial *poly_constant(Ring *ring, Number value) {
    return poly_of(ring, &(Monomial){0, value}, 1);
}

Polynomial *poly_unknown(Ring *ring, Interval range, Unknown unknown) {
    if (!mpz_cmp(range.least, range.most))
        return poly_constant(ring, range.least);
    if (ring->unknowns->len > MAX_UNKNOWN)
        return NULL;
    Monomial alone = {ring->unknowns->len, ring->numbers->one};
    unknown.self = add_polynomial(ring, (Polynomial){1, &alone, range});
    g_array_append_val(ring->unknowns, unknown);
    return unknown.self;
}

Polynomial *poly_within(Ring *ring, Polynomial *a, Interval range) {
    if (!a)
        return NULL;
    a->range =
        (Interval){number_max(a->range.least, range.least), number_min(a->range.most, range.most)};
    return mpz_cmp(a->range.least, a->range.most) ? a : poly_constant(ring, a->range.least);
}

Polynomial *poly_add(Ring *ring, Polynomial *a, Number factor, Polynomial *b) {
    if (!a || !b)
        return NULL;
    Numbers *numbers = ring->numbers;
    Monomial merged[2 * MAX_MONOMIALS];
    unsigned count = 0, i = 0;
    for (const Monomial *at = b->monomials; at < b->monomials + b->count; at++) {
        while (i < a->count && a->monomials[i].unknowns < at->unknowns)
            merged[count++] = a->monomials[i++];
        Number sum = number_by(numbers, mpz_mul, at->factor, factor);
        if (i < a->count && a->monomials[i].unknowns == at->unknowns)
            sum = number_by(numbers, mpz_add, sum, a->monomials[i++].factor);
        merged[count++] = (Monomial){at->unknowns, sum};
    }
    while (i < a->count)
        merged[count++] = a->monomials[i++];
    return poly_within(ring, poly_of(ring, merged, count),
                       interval_add(numbers, a->range, interval_scale(numbers, b->range, factor)));
}

Polynomial *poly_offset(Ring *ring, Polynomial *a, Number constant) {
    return mpz_sgn(constant) ? poly_add(ring, a, ring->numbers->one, poly_constant(ring, constant))
                             : a;
}

Polynomial *poly_scale(Ring *ring, Polynomial *a, Number factor) {
    return poly_add(ring, poly_constant(ring, ring->numbers->zero), factor, a);
}

static bool is_bit(const Ring *ring, uint64_t number) {
    Interval range = ring_unknown(ring, number).self->range;
    return !mpz_sgn(range.least) && !mpz_cmp_ui(range.most, 1);
}

// False if the degree is too high.
static bool multiply_unknowns(const Ring *ring, uint64_t a, uint64_t b, uint64_t *product) {
    *product = 0;
    for (unsigned degree = 0; a || b; degree++) {
        uint64_t x = a & MAX_UNKNOWN, y = b & MAX_UNKNOWN;
        bool takes_x = x && (!y || x <= y);
        if (degree == MAX_DEGREE)
            return false;
        *product |= (takes_x ? x : y) << UNKNOWN_BITS * degree;
        if (takes_x)
            a >>= UNKNOWN_BITS;
        if (!takes_x || (x == y && is_bit(ring, x)))
            b >>= UNKNOWN_BITS;
    }
    return true;
}

static int compare_monomials(const void *first, const void *second) {
    const Monomial *a = first, *b = second;
    return (a->unknowns > b->unknowns) - (a->unknowns < b->unknowns);
}

Polynomial *poly_multiply(Ring *ring, Polynomial *a, Polynomial *b) {
    Monomial products[4 * MAX_MONOMIALS];
    if (!a || !b || a->count * b->count > G_N_ELEMENTS(products))
        return NULL;
    unsigned count = a->count * b->count, distinct = 0;
    for (unsigned i = 0; i < count; i++) {
        Monomial x = a->monomials[i / b->count], y = b->monomials[i % b->count];
        products[i].factor = number_by(ring->numbers, mpz_mul, x.factor, y.factor);
        if (!multiply_unknowns(ring, x.unknowns, y.unknowns, &products[i].unknowns))
            return NULL;
    }
    qsort(products, count, sizeof *products, compare_monomials);
    for (unsigned i = 0; i < count; i++) {
        if (distinct && products[distinct - 1].unknowns == products[i].unknowns)
            products[distinct - 1].factor = number_by(
                ring->numbers, mpz_add, products[distinct - 1].factor, products[i].factor);
        else
            products[distinct++] = products[i];
    }
    return poly_within(ring, poly_of(ring, products, distinct),
                       interval_multiply(ring->numbers, a->range, b->range));
}
