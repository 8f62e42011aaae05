#include "verify/solver/algebra/algebra.h"

#include "verify/solver/algebra/floor.h"
#include "verify/solver/algebra/reading.h"

enum { WORK_PER_CONFLICT = 100, MAX_WORK = 1000000, MAX_CASES = 4000, MAX_NODES = 600 };

static bool proves_case(Term a, Term b, Case this_case, Effort effort) {
    g_autoptr(Arena) arena = arena_new();
    long work = MIN((long)effort.conflicts * WORK_PER_CONFLICT, MAX_WORK);
    Reading reading = reading_start(arena, work, this_case);
    Ring *ring = reading.ring;
    Polynomial *first = poly_read(&reading, a), *second = poly_read(&reading, b);
    Polynomial *difference = poly_add(ring, first, ring->numbers->minus_one, second);
    return poly_is_zero(poly_tighten(ring, difference)) ||
           poly_is_zero(poly_tighten(
               ring, poly_reduce(ring, difference, number_power_of_two(ring->numbers, a->width))));
}

// A product with a reciprocal is within bounds of the quotient everywhere but where a sign changes
// and at the very ends, so halving the dividend's range soon leaves nothing over.
static bool proves_cases(Term a, Term b, Case all, Effort effort, int *cases_left) {
    if (--*cases_left < 0 || effort_is_spent(effort))
        return false;
    if (proves_case(a, b, all, effort))
        return true;
    Bits middle = all.least + (all.most - all.least) / 2;
    return all.least < all.most &&
           proves_cases(a, b, (Case){all.narrowed, all.least, middle}, effort, cases_left) &&
           proves_cases(a, b, (Case){all.narrowed, middle + 1, all.most}, effort, cases_left);
}

bool algebra_proves_equal(Term a, Term b, Effort effort) {
    g_autoptr(GPtrArray) nodes = terms_in_order((Term[]){a, b}, 2);
    Term widest = NULL;
    bool has_arithmetic = false, has_division = false;
    for (guint i = 0; i < nodes->len; i++) {
        Term node = term_at(nodes, i);
        has_arithmetic |= node->op >= OP_SUM && node->op <= OP_SREM;
        has_division |= divides_by_constant(node);
        if (!node->count && !t_is_const(node) && (!widest || node->width > widest->width))
            widest = node;
    }
    if (!has_arithmetic || nodes->len > MAX_NODES)
        return false;
    Case all = has_division && widest ? (Case){widest, 0, bits_mask(widest->width)} : (Case){0};
    return proves_cases(a, b, all, effort, &(int){MIN(effort.conflicts, MAX_CASES)});
}
