#include "support/clock.h"
#include "verify/solver/solver.h"

static Answer answer_to(Term goal) {
    g_autoptr(Solver) solver = solver_new();
    Solution solution = solver_find(solver, &(Query){goal, .deadline = clock_seconds() + 60});
    g_autoptr(Inputs) inputs = solution.inputs;
    if (inputs)
        g_assert_true(t_evaluate(goal, inputs));
    return solution.answer;
}

static void test_basics(void) {
    g_autoptr(Terms) terms = terms_new(NULL);
    Term x = t_var(terms, "x", 32, HINT_INTEGER), y = t_var(terms, "y", 32, HINT_INTEGER);
    g_assert_cmpint(answer_to(t_ne(t_add(t_and(x, y), t_or(x, y)), t_add(x, y))), ==, ANSWER_NONE);
    Term byte = t_load(t_memory_var(terms, "m"), x, 4);
    g_assert_cmpint(answer_to(t_eq(t_mul(byte, byte), t_like(x, 1234321))), ==, ANSWER_FOUND);
    g_assert_cmpint(answer_to(t_eq(t_fadd(x, x), t_like(x, 0x41234567))), ==, ANSWER_FOUND);
    Term choice = t_zext(t_choice(terms, 2, CHOICE_FIXED), 32);
    g_assert_cmpint(answer_to(t_ne(t_and(x, t_like(x, 3)), choice)), ==, ANSWER_NONE);
    g_assert_cmpint(answer_to(t_ne(x, choice)), ==, ANSWER_FOUND);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/solver/basics", test_basics);
    return g_test_run();
}
