#include "verify/solver/algebra/number.h"

static Number kept(Numbers *numbers) {
    size_t size = mpz_size(numbers->scratch);
    mpz_ptr number = arena_alloc(numbers->arena, sizeof(mpz_t) + (size + 1) * sizeof(mp_limb_t));
    mp_limb_t *limbs = memcpy(number + 1, mpz_limbs_read(numbers->scratch), size * sizeof *limbs);
    return mpz_roinit_n(number, limbs, mpz_sgn(numbers->scratch) * (mp_size_t)size);
}

static void clear_scratch(void *numbers) {
    mpz_clear(((Numbers *)numbers)->scratch);
}

Numbers *numbers_new(Arena *arena) {
    Numbers *numbers = arena_own(arena, ARENA_NEW(arena, Numbers, 1), clear_scratch);
    numbers->arena = arena;
    mpz_init2(numbers->scratch, 4 * MAX_WIDTH);
    numbers->zero = number_of(numbers, 0);
    numbers->one = number_of(numbers, 1);
    numbers->minus_one = number_negated(numbers, numbers->one);
    return numbers;
}

Number number_of(Numbers *numbers, Bits value) {
    mpz_import(numbers->scratch, 1, 1, sizeof value, 0, 0, &value);
    return kept(numbers);
}

Number number_power_of_two(Numbers *numbers, unsigned exponent) {
    mpz_mul_2exp(numbers->scratch, numbers->one, exponent);
    return kept(numbers);
}

Number number_by(Numbers *numbers, void (*operation)(mpz_ptr, Number, Number), Number a, Number b) {
    if (operation == mpz_mul && b == numbers->one)
        return a;
    operation(numbers->scratch, a, b);
    return kept(numbers);
}

Number number_negated(Numbers *numbers, Number a) {
    return number_by(numbers, mpz_sub, numbers->zero, a);
}

Interval interval_add(Numbers *numbers, Interval a, Interval b) {
    return (Interval){number_by(numbers, mpz_add, a.least, b.least),
                      number_by(numbers, mpz_add, a.most, b.most)};
}

Interval interval_scale(Numbers *numbers, Interval a, Number factor) {
    Number x = number_by(numbers, mpz_mul, a.least, factor),
           y = number_by(numbers, mpz_mul, a.most, factor);
    return mpz_sgn(factor) < 0 ? (Interval){y, x} : (Interval){x, y};
}

Interval interval_multiply(Numbers *numbers, Interval a, Interval b) {
    Interval low = interval_scale(numbers, a, b.least), high = interval_scale(numbers, a, b.most);
    return (Interval){number_min(low.least, high.least), number_max(low.most, high.most)};
}
