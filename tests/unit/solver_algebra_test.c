// Every polynomial and every bound that the algebra derives, against the term evaluator.
#include "tests/common/term_dice.h"
#include "verify/solver/algebra/floor.h"
#include "verify/solver/algebra/reading.h"
#include "verify/term/tape.h"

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

static bool holds_at(const Reading *reading, const Inputs *inputs) {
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
            Step step = term_dice_step(dice);
            term_dice_take(dice, &step);
        }
        g_autoptr(Arena) arena = arena_new();
        Case this_case = seed % 2 ? random_case(dice) : (Case){0};
        Reading reading = reading_start(arena, WORK, this_case);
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

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/algebra/readings", test_readings);
    return g_test_run();
}
