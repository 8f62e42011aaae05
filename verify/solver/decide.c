#include "verify/solver/decide.h"

#include "verify/solver/smt.h"
#include "verify/term/tape.h"

// Z3 takes a function with an evaluator for any function, so it is told the values that it met.
static Term values_of_functions(const Tape *tape, Term facts) {
    for (guint i = 0; i < tape->nodes->len; i++) {
        Term node = term_at(tape->nodes, i);
        if (node->op != OP_APPLY || !((const Function *)node->data)->evaluate)
            continue;
        Term is_here = t_bool(node->owner, true);
        for (unsigned j = 0; j < node->count; j++)
            is_here = t_and(is_here, t_eq(node->args[j],
                                          t_like(node->args[j], tape_value(tape, node->args[j]))));
        facts = t_and(facts, t_or(t_not(is_here), t_eq(node, t_like(node, tape->values[i]))));
    }
    return facts;
}

Solution decide(Term goal, const GPtrArray *assumptions, double deadline) {
    g_autoptr(GPtrArray) roots = g_ptr_array_new();
    terms_append(roots, goal);
    if (assumptions)
        g_ptr_array_extend(roots, (GPtrArray *)assumptions, NULL, NULL);
    g_autoptr(Tape) tape = tape_new((const Term *)roots->pdata, roots->len);
    for (Term formula = goal; !t_is_false(formula);) {
        Solution solution = smt_solve(formula, deadline);
        if (solution.answer != ANSWER_FOUND)
            return solution;
        tape_run(tape, solution.inputs);
        Term stronger = formula;
        bool holds = true;
        for (guint i = 0; i < roots->len; i++) {
            if (!tape_value(tape, term_at(roots, i))) {
                stronger = t_and(stronger, term_at(roots, i));
                holds = false;
            }
        }
        if (holds)
            return solution;
        inputs_free(solution.inputs);
        if (!tape_value(tape, goal) || stronger == formula)
            stronger = values_of_functions(tape, stronger);
        if (stronger == formula)
            return (Solution){ANSWER_UNKNOWN, .reason = "the solver's model does not hold"};
        formula = stronger;
    }
    return (Solution){.answer = ANSWER_NONE};
}
