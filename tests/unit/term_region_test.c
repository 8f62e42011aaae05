// What regions let us fold must hold on every legal layout.
#include "tests/common/term_dice.h"
#include "verify/term/region.h"

enum { ROUNDS = 150, LAYOUTS = 6, STORES = 5 };

static const Region REGIONS[] = {
    {"a", 0x1000, 16, .alignment = 8},
    {"b", 0x1104, 12, .alignment = 4, .growth = GROWS_UP},
    {"stack", 0x2000, 64, .alignment = 32, .growth = GROWS_DOWN},
    {"weak", 0x3004, 8, .alignment = 4, .may_be_null = true},
    {"other weak", 0x3104, 8, .alignment = 4, .may_be_null = true},
};

// In a region, at its edges, or a little outside.
static Term random_address(TermDice *dice, unsigned bytes) {
    const Region *region = &REGIONS[term_dice_roll(dice, G_N_ELEMENTS(REGIONS))];
    uint32_t offset = (term_dice_roll(dice, region->size + 16) - 8) & -bytes;
    Term address = t_moved(dice->terms, region, region->address + offset);
    Term index = t_zext(t_var(dice->terms, "i", 3, HINT_NOISE), 32);
    switch (term_dice_roll(dice, 5)) {
    case 0:
        return t_add(address, t_mul(index, t_like(index, bytes)));
    case 1:
        return t_ite(t_var(dice->terms, "c", 1, HINT_NOISE), address, random_address(dice, bytes));
    default:
        return address;
    }
}

// The regions crowd together, at either end of the address space.
static Inputs *legal_layout(TermDice *dice) {
    g_autoptr(GPtrArray) broken = g_ptr_array_new();
    while (true) {
        g_autoptr(Inputs) inputs = inputs_new(term_dice_roll(dice, 1000));
        for (size_t i = 0; i < G_N_ELEMENTS(REGIONS); i++) {
            const Region *region = &REGIONS[i];
            uint32_t start = term_dice_roll(dice, 8) ? term_dice_roll(dice, 384) - 96 : 0;
            t_displacement(dice->terms, region);
            inputs_displace(inputs, region, start - region->address);
            // The stack can grow by a gigabyte only where it lies high.
            bool can_grow = region->growth == GROWS_UP || start > INT32_MAX;
            inputs_grow(inputs, region, can_grow ? term_dice_roll(dice, 3) * 5 : 0);
        }
        g_ptr_array_set_size(broken, 0);
        if (!t_illegal_regions(dice->terms, inputs, broken))
            return g_steal_pointer(&inputs);
        for (guint i = 0; i < broken->len; i++)
            g_assert_false(t_evaluate(broken->pdata[i], inputs));
    }
}

static void comparisons_hold(void) {
    unsigned folded = 0;
    for (unsigned round = 0; round < ROUNDS; round++) {
        g_autoptr(Terms) terms = terms_new(NULL);
        g_autoptr(GRand) random = g_rand_new_with_seed(round);
        TermDice dice = {.terms = terms, .random = random};
        Term a = random_address(&dice, 1), b = random_address(&dice, 1), four = t_like(a, 4);
        Term equal = t_eq(a, b), less = t_ult(a, b), null = t_is_zero(a);
        Term apart = t_apart(a, four, b, four), rounded = t_and(a, t_like(a, -8));
        folded += t_is_false(equal) && t_is_true(apart);
        for (unsigned i = 0; i < LAYOUTS; i++) {
            g_autoptr(Inputs) inputs = legal_layout(&dice);
            uint32_t x = t_evaluate(a, inputs), y = t_evaluate(b, inputs);
            g_assert_cmpuint(t_evaluate(equal, inputs), ==, x == y);
            g_assert_cmpuint(t_evaluate(less, inputs), ==, x < y);
            g_assert_cmpuint(t_evaluate(null, inputs), ==, x == 0);
            g_assert_cmpuint(t_evaluate(rounded, inputs), ==, x & -8U);
            g_assert_true(!t_evaluate(apart, inputs) || (x - y >= 4 && y - x >= 4));
        }
    }
    g_assert_cmpuint(folded, >, ROUNDS / 50);
}

static void loads_find_stores(void) {
    for (unsigned round = 0; round < ROUNDS; round++) {
        g_autoptr(Terms) terms = terms_new(NULL);
        g_autoptr(GRand) random = g_rand_new_with_seed(round);
        TermDice dice = {.terms = terms, .random = random};
        Term memory = t_memory_filled(t_const(terms, 8, 0)), places[STORES];
        for (unsigned i = 0; i < STORES; i++) {
            places[i] = random_address(&dice, 4);
            memory = t_store(memory, places[i], t_const(terms, 32, 0x01010101U * (i + 1)));
        }
        Term address = random_address(&dice, 2), loaded = t_load(memory, address, 2);
        for (unsigned i = 0; i < LAYOUTS; i++) {
            g_autoptr(Inputs) inputs = legal_layout(&dice);
            unsigned expected = 0;
            for (unsigned k = 0; k < STORES; k++)
                if ((uint32_t)(t_evaluate(address, inputs) - t_evaluate(places[k], inputs)) < 4)
                    expected = 0x0101 * (k + 1);
            g_assert_cmpuint(t_evaluate(loaded, inputs), ==, expected);
        }
    }
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/region/comparisons", comparisons_hold);
    g_test_add_func("/region/loads", loads_find_stores);
    return g_test_run();
}
