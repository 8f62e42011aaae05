// Every polynomial and every bound that the algebra derives, against the term evaluator.
#include "tests/common/term_dice.h"
#include "verify/solver/algebra/algebra.h"
#include "verify/solver/algebra/floor.h"
#include "verify/solver/algebra/reading.h"
#include "verify/term/tape.h"

#include <math.h>

enum { STEPS = 12, INPUTS = 16, WORK = 20000 };

typedef struct Point {
    Ring *ring;
    Numbers *numbers;
    GPtrArray *unknowns; // of Number
} Point;

static Number value_at(const Point *point, const Polynomial *a) {
    Number total = point->numbers->zero;
    for (unsigned i = 0; i < a->count; i++) {
        Number product = a->monomials[i].factor;
        for (uint64_t rest = a->monomials[i].unknowns; rest; rest >>= UNKNOWN_BITS)
            product = number_by(point->numbers, mpz_mul, product,
                                point->unknowns->pdata[rest & MAX_UNKNOWN]);
        total = number_by(point->numbers, mpz_add, total, product);
    }
    return total;
}

static bool holds_at(const PolynomialReading *reading, const Inputs *inputs) {
    g_autoptr(Arena) arena = arena_new();
    Point point = {reading->ring, numbers_new(arena), arena_pointers(arena)};
    g_ptr_array_add(point.unknowns, NULL);
    for (guint i = 1; i < point.ring->unknowns->len; i++) {
        Unknown unknown = ring_unknown(point.ring, i);
        Number value = unknown.term
                           ? number_of(point.numbers, t_evaluate(unknown.term, inputs))
                           : number_by(point.numbers, mpz_fdiv_q,
                                       value_at(&point, unknown.dividend), unknown.divisor);
        g_ptr_array_add(point.unknowns, (gpointer)value);
    }
    GHashTableIter iterator;
    gpointer key, value;
    for (g_hash_table_iter_init(&iterator, point.ring->polynomials);
         g_hash_table_iter_next(&iterator, &key, NULL);) {
        const Polynomial *a = key;
        Number here = value_at(&point, a);
        if (mpz_cmp(here, a->range.least) < 0 || mpz_cmp(here, a->range.most) > 0)
            return false;
    }
    for (g_hash_table_iter_init(&iterator, reading->values);
         g_hash_table_iter_next(&iterator, &key, &value);) {
        if (value &&
            mpz_cmp(value_at(&point, value), number_of(point.numbers, t_evaluate(key, inputs))))
            return false;
    }
    return true;
}

static Case random_case(TermDice *dice) {
    Term narrowed = term_dice_operand(dice, dice->width);
    g_autoptr(Inputs) first = inputs_new(term_dice_roll(dice, INPUTS));
    g_autoptr(Inputs) second = inputs_new(term_dice_roll(dice, INPUTS));
    Bits a = t_evaluate(narrowed, first), b = t_evaluate(narrowed, second);
    return (Case){narrowed, MIN(a, b), MAX(a, b)};
}

static void test_readings(void) {
    unsigned floors = 0;
    for (uint32_t seed = 0; seed < scaled(600); seed++) {
        g_autoptr(TermDice) dice = term_dice_new(seed, 0, false);
        while (dice->pool->len < STEPS) {
            TermStep step = term_dice_step(dice);
            term_dice_take(dice, &step);
        }
        g_autoptr(Arena) arena = arena_new();
        Case this_case = seed % 2 ? random_case(dice) : (Case){0};
        PolynomialReading reading = reading_start(arena, WORK, this_case);
        reading.ring->halves_down = seed % 3;
        Polynomial *last = NULL;
        for (guint i = 0; i < STEPS; i++) {
            Polynomial *value = poly_read(&reading, term_at(dice->pool, i));
            poly_tighten(reading.ring,
                         poly_add(reading.ring, value, reading.numbers->minus_one, last));
            last = value;
        }
        floors += reading.ring->floors ? g_hash_table_size(reading.ring->floors) : 0;
        for (unsigned run = 0; run < INPUTS; run++) {
            g_autoptr(Inputs) inputs = inputs_new(run);
            Bits narrowed = this_case.narrowed ? t_evaluate(this_case.narrowed, inputs) : 0;
            if (narrowed >= this_case.least && narrowed <= this_case.most &&
                !holds_at(&reading, inputs))
                g_error("seed %u: a wrong polynomial or bound on inputs %u", seed, run);
        }
    }
    g_assert_cmpuint(floors, >, 1000);
}

// The least shift at which x * (2^shift / divisor + 1) >> shift is the quotient of every x.
static unsigned exact_shift(unsigned width, Bits divisor) {
    unsigned shift = width;
    while (divisor - ((Bits)1 << shift) % divisor > (Bits)1 << (shift - width))
        shift++;
    return shift;
}

static bool always_equal(Term a, Term b, unsigned width) {
    g_autoptr(Tape) tape = tape_new((Term[]){a, b}, 2);
    g_autoptr(Inputs) inputs = inputs_new(0);
    for (Bits x = 0; x <= bits_mask(width); x++) {
        inputs_set(inputs, "x", x);
        tape_run(tape, inputs);
        if (tape_value(tape, a) != tape_value(tape, b))
            return false;
    }
    return true;
}

// Narrow enough to try every dividend, so that wrong reciprocals and shifts are known to be wrong.
static void test_reciprocals(void) {
    enum { WIDTH = 10, WIDE = 3 * WIDTH };
    unsigned proved = 0, right = 0;
    for (uint32_t seed = 0; seed < scaled(300); seed++) {
        g_autoptr(TermDice) dice = term_dice_new(seed, WIDTH, false);
        Bits divisor = 3 + term_dice_roll(dice, 60);
        unsigned shift = exact_shift(WIDTH, divisor) - term_dice_roll(dice, 2);
        Bits reciprocal = ((Bits)1 << shift) / divisor + (term_dice_roll(dice, 4) > 0);
        bool is_signed = seed % 2, is_remainder = seed % 4 / 2;
        Term x = t_var(dice->terms, "x", WIDTH, HINT_INTEGER), d = t_like(x, divisor);
        Term wide = (is_signed ? t_sext : t_zext)(x, WIDE);
        Term code = t_slice(t_mul(wide, t_like(wide, reciprocal)), shift, WIDTH);
        if (is_signed)
            code = t_add(code, t_lshr(x, t_like(x, WIDTH - 1)));
        Term meaning = is_remainder ? (is_signed ? t_srem : t_urem)(x, d)
                                    : (is_signed ? t_sdiv : t_udiv)(x, d);
        code = is_remainder ? t_sub(x, t_mul(code, d)) : code;
        Effort effort = {100, INFINITY};
        bool is_right = always_equal(code, meaning, WIDTH),
             is_proved = algebra_proves_equal(code, meaning, effort);
        if (is_proved && !is_right)
            g_error("seed %u: proved a wrong reciprocal", seed);
        proved += is_proved;
        right += is_right;
    }
    g_assert_cmpuint(right, >, 100);
    g_assert_cmpuint(right, <, scaled(250));
    g_assert_cmpuint(proved, >, right * 9 / 10);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/algebra/readings", test_readings);
    g_test_add_func("/algebra/reciprocals", test_reciprocals);
    return g_test_run();
}
