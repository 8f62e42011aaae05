#include "verify/solver/decide.h"

#include "verify/solver/sat/sat.h"
#include "verify/solver/smt.h"
#include "verify/term/draw.h"
#include "verify/term/node.h"

enum { FIRST_CONFLICTS = 400, LAST_CONFLICTS = 40000, GROWTH = 10 };

static Solution by_sat(Term goal, const GPtrArray *assumptions, Effort effort) {
    g_autoptr(Sat) sat = sat_new(assumptions, 0);
    return sat_find(sat, goal, effort);
}

static Term with_all(Term goal, const GPtrArray *assumptions) {
    for (guint i = 0; assumptions && i < assumptions->len; i++)
        goal = t_and(goal, term_at(assumptions, i));
    return goal;
}

static Solution search(Sweeper *sweeper, Term goal, const GPtrArray *assumptions, double deadline) {
    Effort effort = {FIRST_CONFLICTS, deadline};
    Solution solution = by_sat(goal = swept(sweeper, goal), assumptions, effort_share(effort, 0.2));
    for (; solution.answer == ANSWER_UNKNOWN && effort.conflicts <= LAST_CONFLICTS &&
           !effort_is_spent(effort);
         effort.conflicts *= GROWTH) {
        goal = sweep(sweeper, goal, effort_share(effort, 0.5));
        solution = by_sat(goal, assumptions,
                          effort_share((Effort){effort.conflicts * GROWTH, deadline}, 0.5));
    }
    if (solution.answer == ANSWER_UNKNOWN && !effort_is_spent(effort))
        solution = by_sat(goal, assumptions, effort_share((Effort){INT_MAX, deadline}, 0.6));
    if (solution.answer != ANSWER_UNKNOWN || effort_is_spent(effort))
        return solution;
    Solution last = smt_solve(with_all(goal, assumptions), deadline);
    return last.answer == ANSWER_UNKNOWN ? solution : last;
}

Solution decide(Sweeper *sweeper, Term goal, const GPtrArray *assumptions, double deadline) {
    Solution solution = search(sweeper, goal, assumptions, deadline);
    if (solution.answer != ANSWER_FOUND || t_evaluate(with_all(goal, assumptions), solution.inputs))
        return solution;
    inputs_free(solution.inputs);
    return solution_unknown("the answer rests on a function that the solver cannot see into");
}
