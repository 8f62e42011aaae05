#include "verify/solver/algebra/algebra.h"

#include "verify/solver/algebra/floor.h"
#include "verify/solver/algebra/reading.h"
#include "verify/solver/log.h"

enum {
    WORK_PER_CONFLICT = 100,
    MAX_WORK = 1000000,
    MAX_CASES = 4000,
    SIGN_CASES = 3,
    MAX_NODES = 600
};

typedef struct Claim {
    Term a, b;
    GPtrArray
        *divisions; // by constants; read first, so that code which computes one is known as that
    Effort effort;
    int cases_left;
} Claim;

static bool proves_case(const Claim *claim, Case this_case, bool halves_down) {
    Term a = claim->a, b = claim->b;
    const GPtrArray *divisions = claim->divisions;
    g_autoptr(Arena) arena = arena_new();
    long work = MIN((long)claim->effort.conflicts * WORK_PER_CONFLICT, MAX_WORK);
    PolynomialReading reading = reading_start(arena, work, this_case);
    Ring *ring = reading.ring;
    ring->halves_down = halves_down;
    for (guint i = 0; i < divisions->len; i++)
        poly_read(&reading, term_at(divisions, i));
    Polynomial *first = poly_read(&reading, a), *second = poly_read(&reading, b);
    Polynomial *difference = poly_add(ring, first, ring->numbers->minus_one, second);

    return poly_is_zero(poly_tighten(ring, difference)) ||
           poly_is_zero(poly_tighten(
               ring, poly_reduce(ring, difference, number_power_of_two(ring->numbers, a->width))));
}

// A product with a reciprocal is within bounds of the quotient everywhere but where a sign changes
// and at the very ends, so halving the dividend's range soon leaves nothing over.
static bool proves_cases(Claim *claim, Case all) {
    if (--claim->cases_left < 0 || effort_is_spent(claim->effort))
        return false;
    if (proves_case(claim, all, true) || (claim->divisions->len && proves_case(claim, all, false)))
        return true;
    Bits middle = all.least + (all.most - all.least) / 2;
    return all.least < all.most && proves_cases(claim, (Case){all.narrowed, all.least, middle}) &&
           proves_cases(claim, (Case){all.narrowed, middle + 1, all.most});
}

bool algebra_proves_equal(Term a, Term b, Effort effort) {
    if (engine_is_off("algebra"))
        return false;
    g_autoptr(GPtrArray) nodes = terms_in_order((Term[]){a, b}, 2);
    Term widest = NULL;
    g_autoptr(GPtrArray) divisions = g_ptr_array_new();
    bool has_arithmetic = false;
    for (guint i = 0; i < nodes->len; i++) {
        Term node = term_at(nodes, i);
        has_arithmetic |= node->op >= OP_SUM && node->op <= OP_SREM;
        if (divides_by_constant(node))
            terms_append(divisions, node);
        if (!node->count && !t_is_const(node) && node->width &&
            (!widest || node->width > widest->width))
            widest = node;
    }
    if (!has_arithmetic || nodes->len > MAX_NODES)
        return false;
    Claim claim = {a, b, divisions, effort,
                   divisions->len ? MIN(effort.conflicts / 2, MAX_CASES) : SIGN_CASES};
    Case all = widest ? (Case){widest, 0, bits_mask(widest->width)} : (Case){0};
    bool is_proved = proves_cases(&claim, all);
    SOLVER_LOG(1, "algebra, %d conflicts: %s", effort.conflicts, is_proved ? "none" : "no proof");
    return is_proved;
}
