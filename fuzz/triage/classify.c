#include "fuzz/triage/classify.h"

#include "fuzz/triage/cause.h"
#include "fuzz/triage/core.h"
#include "reducers/likeness.h"
#include "reducers/program.h"
#include "support/clock.h"

enum { MORE_CHANCES = 3 };
// A core that is larger, or has a loop, differs from one input to the next. Its pass does not.
enum { MAX_PLAIN_CORE = 8 };

// Where a wrong value comes to light says nothing of its cause, and it may do so in a branch.
static const char *const BRANCH_CLAUSES[] = {"wrong call", "endless loop", NULL};

const Desk *desk_open(Desk *desk) {
    if (!desk->jury) {
        desk->jury = jury_new(1);
        jury_set_deadline(desk->jury, desk->deadline);
    }
    return desk;
}

bool desk_is_late(const Desk *desk) {
    return clock_seconds() >= desk->deadline;
}

json_t *classify_examine(const Desk *desk, const Subject *subject) {
    Trial trial = subject->trial;
    const char *claimed = finding_get(subject->header, "signature");
    if (claimed && g_str_has_prefix(claimed, "hang"))
        trial.compile_seconds = MIN(trial.compile_seconds, reduce_hang_seconds(subject->size));
    json_t *first = reduce_examine(desk->jury, &trial);
    trial.effort = trial.hint ? EFFORT_HINT : EFFORT_COMPILE;
    for (unsigned i = 0; i < MORE_CHANCES && !result_is_fault(first); i++) {
        json_auto_t *again = jury_run(desk->jury, &trial);
        if (result_is_fault(again)) {
            // A check that only ran out of time says nothing of the bug.
            if (result_verdict(again) == VERDICT_CRASHED ||
                result_verdict(first) != VERDICT_UNKNOWN)
                json_object_set_new(again, "flaky", json_true());
            json_decref(first);
            first = json_incref(again);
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

// One operation may be wrong on two targets, for two causes.
static char *target_suffix(const char *target) {
    CodegenFlags defaults = {0};
    codegen_resolve(&defaults, NULL, NULL);
    return g_str_equal(target, defaults.target) ? g_strdup("") : g_strconcat(" on ", target, NULL);
}

char *classify_signature(const Desk *desk, const Subject *subject, const Reduced *reduced) {
    if (!json_object_get(reduced->result, "counterexample"))
        return failure_identity(reduced->result);
    const char *clause = result_text(reduced->result, "signature");
    g_auto(LLVMContextRef) context = LLVMContextCreate();
    g_auto(LLVMModuleRef) module = program_parse(context, reduced->text, NULL);
    bool has_loops = program_has_loops(module);
    // A loop that runs too long may first show by what it touches.
    if (failure_is_of_value(reduced->result) || g_strv_contains(BRANCH_CLAUSES, clause) ||
        (has_loops && g_str_equal(clause, "forbidden access")))
        clause = "wrong code";
    Suspect suspect = {desk->jury, desk->backend, subject->trial, reduced->result};
    suspect.trial.text = reduced->text;
    suspect.trial.flags = reduced->flags;
    suspect.trial.function = result_text(reduced->result, "name");
    g_autofree char *pass = cause_find_pass(&suspect);
    bool is_plain = !has_loops && reduced->size <= MAX_PLAIN_CORE && core_has_operations(module);
    g_autofree char *target = target_suffix(reduced->flags.target);
    if (pass && (is_plain ? cause_is_scheduling(pass) : !cause_is_selection(pass)))
        return g_strdup_printf("%s after the pass '%s'%s", clause, pass, target);
    g_autofree char *core = core_describe(module);
    return g_strdup_printf("%s for %s%s%s", clause, core, has_loops ? ", in a loop" : "", target);
}
