#include "verify/solver/algebra/floor.h"

enum { MAX_DEPTH = 40, MAX_ELIMINATED = 12 };

typedef struct Floor {
    Polynomial *dividend;
    Number divisor;
} Floor;

static guint floor_hash(gconstpointer key) {
    const Floor *floor = key;
    return (guint)bits_mix((uintptr_t)floor->dividend, mpz_sizeinbase(floor->divisor, 2));
}

static gboolean floor_equal(gconstpointer first, gconstpointer second) {
    const Floor *a = first, *b = second;
    return a->dividend == b->dividend && !mpz_cmp(a->divisor, b->divisor);
}

static bool is_power_of_two(Number a) {
    return mpz_popcount(a) == 1;
}

static bool is_floor(const Ring *ring, Monomial monomial) {
    return monomial.unknowns && monomial.unknowns <= MAX_UNKNOWN &&
           ring_unknown(ring, monomial.unknowns).dividend;
}

static Number constant_of(const Ring *ring, const Polynomial *a) {
    return a->count > poly_terms(a) ? a->monomials[0].factor : ring->numbers->zero;
}

static Polynomial *without(Ring *ring, Polynomial *a, Monomial monomial) {
    return poly_add(ring, a, ring->numbers->minus_one, poly_of(ring, &monomial, 1));
}

// Its values are its constant plus multiples of what its factors have in common.
static Polynomial *on_multiples(Ring *ring, Polynomial *a) {
    Numbers *numbers = ring->numbers;
    Number step = numbers->zero, constant = constant_of(ring, a);
    for (unsigned i = a->count - poly_terms(a); i < a->count; i++)
        step = number_by(numbers, mpz_gcd, step, a->monomials[i].factor);
    Number up =
        number_by(numbers, mpz_mod, number_by(numbers, mpz_sub, constant, a->range.least), step);
    Number down =
        number_by(numbers, mpz_mod, number_by(numbers, mpz_sub, a->range.most, constant), step);
    return poly_within(ring, a,
                       (Interval){number_by(numbers, mpz_add, a->range.least, up),
                                  number_by(numbers, mpz_sub, a->range.most, down)});
}

// floor(q / d) is (q - r) / d for some r below d. Each step keeps a * scale = rest + slack.
Polynomial *poly_tighten(Ring *ring, Polynomial *a) {
    Numbers *numbers = ring->numbers;
    Polynomial *rest = a;
    Number scale = numbers->one;
    Interval slack = {numbers->zero, numbers->zero};
    for (unsigned step = 0; step < MAX_ELIMINATED && a && poly_terms(a); step++) {
        unsigned end = rest->count;
        while (end && !is_floor(ring, rest->monomials[end - 1]))
            end--;
        if (!end)
            break;
        Monomial latest = rest->monomials[end - 1];
        Unknown floor = ring_unknown(ring, latest.unknowns);
        rest = poly_add(ring, poly_scale(ring, without(ring, rest, latest), floor.divisor),
                        latest.factor, floor.dividend);
        if (!rest)
            break;
        Interval lost = {number_by(numbers, mpz_sub, numbers->one, floor.divisor), numbers->zero};
        slack = interval_add(numbers, interval_scale(numbers, slack, floor.divisor),
                             interval_scale(numbers, lost, latest.factor));
        scale = number_by(numbers, mpz_mul, scale, floor.divisor);
        Interval scaled = interval_add(numbers, rest->range, slack);
        a = poly_within(ring, a,
                        (Interval){number_by(numbers, mpz_cdiv_q, scaled.least, scale),
                                   number_by(numbers, mpz_fdiv_q, scaled.most, scale)});
    }
    return rest != a && a && poly_terms(a) ? on_multiples(ring, a) : a;
}

// a = divisor * `*whole` + the result, whose constant is not negative.
static Polynomial *split(Ring *ring, Polynomial *a, Number divisor, Polynomial **whole) {
    Numbers *numbers = ring->numbers;
    Number bias = number_by(numbers, mpz_fdiv_q, number_by(numbers, mpz_sub, divisor, numbers->one),
                            number_power_of_two(numbers, 1));
    Monomial parts[MAX_MONOMIALS];
    for (unsigned i = 0; i < a->count; i++) {
        parts[i] = a->monomials[i];
        Number biased =
            number_by(numbers, mpz_add, parts[i].factor, parts[i].unknowns ? bias : numbers->zero);
        parts[i].factor = number_by(numbers, mpz_fdiv_q, biased, divisor);
    }
    *whole = poly_of(ring, parts, a->count);
    return poly_add(ring, a, number_negated(numbers, divisor), *whole);
}

Polynomial *poly_reduce(Ring *ring, Polynomial *a, Number modulus) {
    Polynomial *whole;
    return a ? split(ring, a, modulus, &whole) : NULL;
}

static Interval floor_range(Ring *ring, Floor floor) {
    return (Interval){
        number_by(ring->numbers, mpz_fdiv_q, floor.dividend->range.least, floor.divisor),
        number_by(ring->numbers, mpz_fdiv_q, floor.dividend->range.most, floor.divisor)};
}

// d - 1 - a, whose floor over d is minus that of a.
static Polynomial *mirrored(Ring *ring, Floor floor) {
    Numbers *numbers = ring->numbers;
    return poly_add(ring,
                    poly_constant(ring, number_by(numbers, mpz_sub, floor.divisor, numbers->one)),
                    numbers->minus_one, floor.dividend);
}

// Each rule gives the floor in other terms, or NULL.
static Polynomial *with_positive_lead(Ring *ring, Floor floor) {
    Numbers *numbers = ring->numbers;
    const Polynomial *a = floor.dividend;
    Number constant = constant_of(ring, a);
    // Half the divisor is its own negative. If several factors are all that, the constant may
    // decide.
    bool mirrors = ring->halves_down && poly_terms(a) > 1 &&
                   mpz_cmp(number_by(numbers, mpz_add, constant, constant), floor.divisor) >= 0;
    for (unsigned i = a->count; i-- > a->count - poly_terms(a);) {
        Number factor = a->monomials[i].factor;
        if (mpz_cmp(number_by(numbers, mpz_add, factor, factor), floor.divisor))
            mirrors = mpz_sgn(factor) < 0;
    }
    return mirrors ? poly_scale(ring, poly_floor(ring, mirrored(ring, floor), floor.divisor),
                                numbers->minus_one)
                   : NULL;
}

static Polynomial *of_one_bit(Ring *ring, Floor floor) {
    Numbers *numbers = ring->numbers;
    const Polynomial *a = floor.dividend;
    Monomial last = a->monomials[a->count - 1];
    if (poly_terms(a) != 1 || last.unknowns > MAX_UNKNOWN)
        return NULL;
    Polynomial *bit = ring_unknown(ring, last.unknowns).self;
    if (mpz_sgn(bit->range.least) || mpz_cmp_ui(bit->range.most, 1))
        return NULL;
    Number constant = constant_of(ring, a); // below the divisor
    return poly_scale(ring, bit,
                      number_by(numbers, mpz_fdiv_q,
                                number_by(numbers, mpz_add, constant, last.factor), floor.divisor));
}

// (g * high + low) / (g * d) is (high + low / g) / d, which is simpler if low / g is or cancels.
static Polynomial *over_factor(Ring *ring, Floor floor, Number factor) {
    Numbers *numbers = ring->numbers;
    Polynomial *a = floor.dividend;
    Monomial parts[MAX_MONOMIALS];
    for (unsigned i = 0; i < a->count; i++) {
        parts[i] = a->monomials[i];
        bool divides = mpz_divisible_p(parts[i].factor, factor);
        parts[i].factor =
            divides ? number_by(numbers, mpz_divexact, parts[i].factor, factor) : numbers->zero;
    }
    Polynomial *high = poly_of(ring, parts, a->count);
    Polynomial *carried =
        poly_floor(ring, poly_add(ring, a, number_negated(numbers, factor), high), factor);
    Polynomial *sum = poly_add(ring, high, numbers->one, carried);
    if (!sum || (poly_terms(carried) && poly_terms(sum) >= poly_terms(high)))
        return NULL;
    return poly_floor(ring, sum, number_by(numbers, mpz_divexact, floor.divisor, factor));
}

static Polynomial *without_low_part(Ring *ring, Floor floor) {
    const Polynomial *a = floor.dividend;
    Number tried = floor.divisor;
    for (Polynomial *result = NULL;;) {
        Number next = ring->numbers->one;
        for (unsigned i = a->count - poly_terms(a); i < a->count; i++) {
            Number shared =
                number_by(ring->numbers, mpz_gcd, a->monomials[i].factor, floor.divisor);
            next = mpz_cmp(shared, tried) < 0 ? number_max(next, shared) : next;
        }
        if (!mpz_cmp_ui(next, 1) || (result = over_factor(ring, floor, tried = next)))
            return result;
    }
}

// A compiler shifts first when it divides by an even number.
static Polynomial *by_odd_part(Ring *ring, Floor floor) {
    if (is_power_of_two(floor.divisor) || mpz_odd_p(floor.divisor))
        return NULL;
    Number even = number_power_of_two(ring->numbers, mpz_scan1(floor.divisor, 0));
    return poly_floor(ring, poly_floor(ring, floor.dividend, even),
                      number_by(ring->numbers, mpz_divexact, floor.divisor, even));
}

// (p / e + rest) / d is (p + e * rest) / (e * d).
static Polynomial *unnested(Ring *ring, Floor floor) {
    Polynomial *a = floor.dividend;
    for (unsigned i = a->count; is_power_of_two(floor.divisor) && i-- > 0;) {
        Monomial monomial = a->monomials[i];
        if (!is_floor(ring, monomial) || mpz_cmpabs_ui(monomial.factor, 1))
            continue;
        Unknown inner = ring_unknown(ring, monomial.unknowns);
        if (!is_power_of_two(inner.divisor))
            continue;
        Polynomial *p = mpz_sgn(monomial.factor) > 0
                            ? inner.dividend
                            : mirrored(ring, (Floor){inner.dividend, inner.divisor});
        return poly_floor(ring, poly_add(ring, p, inner.divisor, without(ring, a, monomial)),
                          number_by(ring->numbers, mpz_mul, inner.divisor, floor.divisor));
    }
    return NULL;
}

static Number width_of(Ring *ring, const Polynomial *a) {
    return number_by(ring->numbers, mpz_sub, a->range.most, a->range.least);
}

// The dividend over `unit`, if that is a constant plus or minus `quotient`. Else NULL.
static Polynomial *matched(Ring *ring, Polynomial *dividend, Number unit, Polynomial *quotient) {
    Numbers *numbers = ring->numbers;
    for (unsigned negated = 0; negated < 2; negated++) {
        Polynomial *part = negated ? poly_scale(ring, quotient, numbers->minus_one) : quotient;
        Polynomial *rest =
            poly_tighten(ring, poly_add(ring, dividend, number_negated(numbers, unit), part));
        if (!rest)
            break;
        Interval range = floor_range(ring, (Floor){rest, unit});
        if (!mpz_cmp(range.least, range.most))
            return poly_offset(ring, part, range.least);
    }
    return NULL;
}

// The high bits of a product with a reciprocal are those of a quotient that a true division gave.
static Polynomial *by_quotient(Ring *ring, Floor floor) {
    long most = is_power_of_two(floor.divisor) ? (long)mpz_scan1(floor.divisor, 0) : 0;
    for (guint i = 1; most && i < ring->unknowns->len; i++) {
        Unknown other = ring_unknown(ring, i);
        if (!other.dividend || is_power_of_two(other.divisor))
            continue;
        long guess = (long)mpz_sizeinbase(width_of(ring, floor.dividend), 2) -
                     (long)mpz_sizeinbase(width_of(ring, other.self), 2);
        for (long shift = MAX(guess - 1, 1); shift <= MIN(guess + 1, most); shift++) {
            Polynomial *high = matched(ring, floor.dividend,
                                       number_power_of_two(ring->numbers, shift), other.self);
            if (high)
                return poly_floor(ring, high, number_power_of_two(ring->numbers, most - shift));
        }
    }
    return NULL;
}

// Every power of two that is beyond a number's range gives its sign.
static Polynomial *as_sign(Ring *ring, Floor floor) {
    Interval range = floor.dividend->range;
    Number reach = number_max(range.most, number_negated(ring->numbers, range.least));
    Number least = number_power_of_two(ring->numbers, mpz_sizeinbase(reach, 2));
    return is_power_of_two(floor.divisor) && mpz_cmp(least, floor.divisor) < 0
               ? poly_floor(ring, floor.dividend, least)
               : NULL;
}

// It starts at zero, so that one with two values is a bit.
static Polynomial *as_unknown(Ring *ring, Floor floor) {
    Numbers *numbers = ring->numbers;
    Interval range = floor_range(ring, floor);
    Polynomial *dividend = poly_offset(
        ring, floor.dividend,
        number_negated(numbers, number_by(numbers, mpz_mul, range.least, floor.divisor)));
    Interval moved = {numbers->zero, number_by(numbers, mpz_sub, range.most, range.least)};
    if (!dividend)
        return NULL;
    Polynomial *unknown =
        poly_unknown(ring, moved, (Unknown){.dividend = dividend, .divisor = floor.divisor});
    return poly_offset(ring, unknown, range.least);
}

static Polynomial *reduced_floor(Ring *ring, Floor floor) {
    static Polynomial *(*const rules[])(Ring *, Floor) = {
        as_sign,     with_positive_lead, of_one_bit,  without_low_part,
        by_odd_part, unnested,           by_quotient, as_unknown};
    Arena *arena = ring->numbers->arena;
    if (!floor.dividend || ring->depth == MAX_DEPTH)
        return NULL;
    Interval range = floor_range(ring, floor);
    if (!mpz_cmp(range.least, range.most))
        return poly_constant(ring, range.least);
    if (!ring->floors)
        ring->floors = arena_table(arena, floor_hash, floor_equal);
    Polynomial *result = g_hash_table_lookup(ring->floors, &floor);
    if (result)
        return result;
    ring->depth++;
    for (unsigned i = 0; i < G_N_ELEMENTS(rules) && !result && ring->work > 0; i++)
        result = rules[i](ring, floor);
    ring->depth--;
    g_hash_table_insert(ring->floors, arena_copy(arena, &floor, sizeof floor), result);
    return result;
}

Polynomial *poly_floor(Ring *ring, Polynomial *a, Number divisor) {
    if (!mpz_cmp_ui(divisor, 1) || !a)
        return a;
    Interval range = floor_range(ring, (Floor){a, divisor});
    if (mpz_cmp(range.least, range.most)) {
        if (!(a = poly_tighten(ring, a)))
            return NULL;
        range = floor_range(ring, (Floor){a, divisor});
    }
    if (!mpz_cmp(range.least, range.most))
        return poly_constant(ring, range.least);
    // What is left after the split may have wider bounds, which hide that this is a sign.
    Polynomial *sign = as_sign(ring, (Floor){a, divisor});
    if (sign)
        return sign;
    Polynomial *whole, *rest = split(ring, a, divisor, &whole);
    rest = reduced_floor(ring, (Floor){rest == a ? a : poly_tighten(ring, rest), divisor});
    return poly_within(ring, poly_add(ring, whole, ring->numbers->one, rest), range);
}
