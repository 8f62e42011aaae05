#include "triage/classify.h"

#include "reducers/program.h"
#include "support/clock.h"
#include "triage/cause.h"
#include "triage/operations.h"
#include "verify/result/identity.h"

enum { MORE_CHANCES = 3 };
// A reduced program that is larger, or has a loop, differs from one input to the next. Its pass
// does not.
enum { MAX_PLAIN_SIZE = 8 };

// Where a wrong value comes to light says nothing of its cause, and it may do so in a branch.
static const char *const BRANCH_CLAUSES[] = {"wrong call", "endless loop", NULL};

const TriageWorker *triage_worker_open(TriageWorker *worker) {
    if (!worker->pool) {
        worker->pool = trial_pool_new(1);
        trial_pool_set_deadline(worker->pool, worker->deadline);
    }
    return worker;
}

bool triage_worker_is_late(const TriageWorker *worker) {
    return clock_seconds() >= worker->deadline;
}

Result *classify_examine(const TriageWorker *worker, const TestCase *test_case) {
    Trial trial = test_case->trial;
    if (signature_is_hang(finding_get(test_case->header, KEY_SIGNATURE)))
        trial.compile_seconds = MIN(trial.compile_seconds, reduce_hang_seconds(test_case->size));
    Result *first = reduce_examine(worker->pool, &trial);
    trial.effort = trial.hint ? EFFORT_HINT : EFFORT_COMPILE;
    for (unsigned i = 0; i < MORE_CHANCES && !result_is_fault(first); i++) {
        g_autoptr(Result) again = trial_pool_run(worker->pool, &trial);
        if (result_is_fault(again)) {
            // A check that only ran out of time says nothing of the bug.
            if (again->verdict == VERDICT_CRASHED || first->verdict != VERDICT_UNKNOWN)
                again->flaky = true;
            struct_replace(&first, struct_ref(again));
        }
    }
    return first;
}

Reduced classify_reduce(const TriageWorker *worker, const TestCase *test_case, Result *result) {
    return reduce(&(ReduceJob){.pool = worker->pool,
                               .trial = test_case->trial,
                               .result = result,
                               .any_clause = true,
                               .deadline = worker->deadline});
}

char *classify_target_suffix(const char *target) {
    CodegenFlags defaults = {0};
    codegen_resolve(&defaults, NULL, NULL);
    return g_str_equal(target, defaults.target) ? g_strdup("") : g_strconcat(" on ", target, NULL);
}

Reproducer classify_reproducer(const TriageWorker *worker, const TestCase *test_case,
                               const Reduced *reduced) {
    Reproducer reproducer = {worker->pool, worker->backend, test_case->trial, reduced->result};
    reproducer.trial.text = reduced->text;
    reproducer.trial.flags = reduced->flags;
    reproducer.trial.function = reduced->result->name;
    return reproducer;
}

const char *classify_clause(const Reduced *reduced, LLVMModuleRef module) {
    const char *clause = reduced->result->signature;
    // A loop that runs too long may first show by what it touches.
    bool is_wrong_code = identity_is_wrong_value(identity_of(reduced->result)) ||
                         g_strv_contains(BRANCH_CLAUSES, clause) ||
                         (program_has_loops(module) && g_str_equal(clause, "forbidden access"));
    return is_wrong_code ? WRONG_CODE : clause;
}

static bool is_plain(const Reduced *reduced, LLVMModuleRef module) {
    return !program_has_loops(module) && reduced->size <= MAX_PLAIN_SIZE &&
           operations_compute(module);
}

char *classify_find_pass(const Reproducer *reproducer, const Reduced *reduced,
                         LLVMModuleRef module) {
    return is_plain(reduced, module) && cause_shows_unoptimised(reproducer)
               ? NULL
               : cause_find_pass(reproducer);
}

char *classify_form(const Reduced *reduced, LLVMModuleRef module, const char *pass) {
    const char *clause = classify_clause(reduced, module);
    g_autofree char *target = classify_target_suffix(reduced->flags.target);
    if (pass && (is_plain(reduced, module) ? cause_is_scheduling(pass) : !cause_is_selection(pass)))
        return g_strdup_printf("%s after the pass '%s'%s", clause, pass, target);
    g_autofree char *core = operations_describe(module);
    return g_strdup_printf("%s for %s%s%s", clause, core,
                           program_has_loops(module) ? ", in a loop" : "", target);
}

char *classify_signature(const TriageWorker *worker, const TestCase *test_case,
                         const Reduced *reduced) {
    if (!reduced->result->counterexample)
        return identity_key(identity_of(reduced->result), SAME_SYMPTOM);
    g_auto(LLVMContextRef) context = LLVMContextCreate();
    g_auto(LLVMModuleRef) module = program_parse(context, reduced->text, NULL);
    Reproducer reproducer = classify_reproducer(worker, test_case, reduced);
    g_autofree char *pass = is_plain(reduced, module) && cause_precedes_scheduling(&reproducer)
                                ? NULL
                                : cause_find_pass(&reproducer);
    return classify_form(reduced, module, pass);
}
