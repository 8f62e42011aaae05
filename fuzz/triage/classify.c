#include "fuzz/triage/classify.h"

#include "fuzz/triage/cause.h"
#include "fuzz/triage/core.h"
#include "reducers/likeness.h"
#include "reducers/program.h"

enum { MORE_CHANCES = 3 };
// A core that is larger, or has a loop, differs from one input to the next. Its pass does not.
enum { MAX_PLAIN_CORE = 8 };

// Where a wrong value comes to light says nothing of its cause. The other clauses do.
static const char *const VALUE_CLAUSES[] = {"wrong result", "wrong memory", "wrong argument",
                                            "wrong volatile access", NULL};

json_t *classify_examine(const Desk *desk, const Subject *subject) {
    json_t *first = reduce_examine(desk->jury, &subject->trial);
    Trial trial = subject->trial;
    trial.effort = trial.hint ? EFFORT_HINT : EFFORT_COMPILE;
    for (unsigned i = 0; i < MORE_CHANCES && !result_is_fault(first); i++) {
        json_auto_t *again = jury_run(desk->jury, &trial);
        if (result_is_fault(again)) {
            json_decref(first);
            first = json_incref(again);
            json_object_set_new(first, "flaky", json_true());
        }
    }
    return first;
}

Reduced classify_reduce(const Desk *desk, const Subject *subject, json_t *result) {
    return reduce(&(ReduceJob){.jury = desk->jury,
                               .trial = subject->trial,
                               .result = result,
                               .any_clause = true,
                               .deadline = desk->deadline});
}

char *classify_signature(const Desk *desk, const Subject *subject, const Reduced *reduced) {
    if (!json_object_get(reduced->result, "counterexample"))
        return failure_identity(reduced->result);
    const char *clause = result_text(reduced->result, "signature");
    clause = g_strv_contains(VALUE_CLAUSES, clause) ? "wrong code" : clause;
    g_auto(LLVMContextRef) context = LLVMContextCreate();
    g_auto(LLVMModuleRef) module = program_parse(context, reduced->text, NULL);
    bool has_loops = program_has_loops(module);
    Suspect suspect = {desk->jury, desk->backend, subject->trial, reduced->result};
    suspect.trial.text = reduced->text;
    suspect.trial.flags = reduced->flags;
    suspect.trial.function = result_text(reduced->result, "name");
    g_autofree char *pass =
        has_loops || reduced->size > MAX_PLAIN_CORE ? cause_find_pass(&suspect) : NULL;
    if (pass && !cause_is_selection(pass))
        return g_strdup_printf("%s after the pass '%s'", clause, pass);
    g_autofree char *core = core_describe(module);
    return g_strdup_printf("%s for %s%s", clause, core, has_loops ? ", in a loop" : "");
}
