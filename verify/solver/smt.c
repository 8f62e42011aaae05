#include "verify/solver/smt.h"

#include "verify/solver/certify/lemma.h"
#include "verify/solver/certify/z3.h"
#include "verify/solver/log.h"

Solution smt_solve(Term formula, double deadline) {
    if (engine_is_off("z3"))
        return (Solution){ANSWER_UNKNOWN, .reason = "timeout"};
    g_autoptr(GHashTable) done = g_hash_table_new(NULL, NULL);
    Term plain = spell(&(Spelling){NULL, done}, formula);
    g_autoptr(Script) script = script_new(&plain, 1, false);
    Z3 z3 = {0};
    Solution solution = {
        .answer = z3_check(&z3, script, BIT_BLAST, deadline - clock_seconds(), deadline)};
    if (solution.answer == ANSWER_FOUND && !(solution.inputs = z3_model(&z3, script, deadline)))
        solution.answer = ANSWER_UNKNOWN;
    z3_stop(&z3);
    if (solution.answer == ANSWER_UNKNOWN)
        solution.reason = clock_seconds() < deadline ? "the solver gave up" : "timeout";
    return solution;
}
