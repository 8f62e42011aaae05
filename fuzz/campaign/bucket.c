#include "fuzz/campaign/bucket.h"

#include "backend/llvm/api.h"
#include "fuzz/campaign/campaign.h"
#include "reducers/program.h"
#include "support/clock.h"
#include "triage/classify.h"
#include "triage/operations.h"
#include "verify/result/identity.h"

#include <math.h>

static const char BUILTIN[] = "llvm";

// In time limits of one function. An llc starts anew for each trial.
enum { REDUCTION_TIMEOUTS = 1, LLC_REDUCTION_TIMEOUTS = 5 };
// A reduction that is cut short has mostly done its work by the first of these sizes. A fault that
// needs more than the second turns on more than its operations.
enum { NEARLY_REDUCED_SIZE = 12, PLAIN_SIZE = 5 };

static Reduced reduce_with(Executor *executor, const char *backend, TestCase test_case,
                           Result *result) {
    unsigned timeouts = g_str_equal(backend, BUILTIN) ? REDUCTION_TIMEOUTS : LLC_REDUCTION_TIMEOUTS;
    const TriageWorker worker = {.pool = executor->pool,
                                 .deadline = clock_seconds() +
                                             timeouts * executor->settings.timeout_seconds};
    test_case.trial.backend = backend;
    return classify_reduce(&worker, &test_case, result);
}

// Most of an llc's bugs are the built-in LLVM's too, whose trials take a tenth of the time.
static bool reduce_by_proxy(Executor *executor, const TestCase *test_case, const Result *result,
                            Reduced *reduced) {
    Trial trial = test_case->trial;
    trial.backend = BUILTIN;
    trial.effort = EFFORT_HINT;
    g_autoptr(Result) proxy = trial_pool_run(executor->pool, &trial);
    if (!same_bug(result, proxy, SAME_SYMPTOM))
        return false;
    *reduced = reduce_with(executor, BUILTIN, *test_case, proxy);
    trial = test_case->trial;
    trial.text = reduced->text;
    trial.flags = reduced->flags;
    trial.function = trial.function ? reduced->result->name : NULL;
    trial.hint = reduced->result->counterexample;
    trial.confirm = true;
    Result *own = trial_pool_run(executor->pool, &trial);
    bool is_shared = same_bug(reduced->result, own, SAME_SYMPTOM);
    struct_replace(&reduced->result, own);
    if (!is_shared)
        reduced_clear(reduced);
    return is_shared;
}

static char *name_bucket(Executor *executor, const TestCase *test_case, const Reduced *reduced) {
    g_autofree char *clause = identity_key(identity_of(reduced->result), SAME_WRONG_VALUE);
    if (!reduced->finished && reduced->size > NEARLY_REDUCED_SIZE)
        return g_strconcat(clause, SLOW_TO_REDUCE, NULL);
    g_auto(LLVMContextRef) context = fuzz_program_context();
    g_auto(LLVMModuleRef) module = program_parse(context, reduced->text, NULL);
    bool is_plain = reduced->size <= PLAIN_SIZE && !program_has_loops(module);
    g_autofree char *core = is_plain ? operations_describe(module) : NULL;
    g_autofree char *key = g_strjoin(", for ", clause, core && *core ? core : NULL, NULL);
    // Unrelated crashes can share a signature, above all in an llc that has no symbols.
    if (reduced->result->verdict == VERDICT_CRASHED)
        return g_steal_pointer(&key);
    if (is_plain && g_hash_table_contains(executor->signatures, key))
        return g_strdup(g_hash_table_lookup(executor->signatures, key));
    const TriageWorker worker = {
        .backend = executor->backend, .pool = executor->pool, .deadline = INFINITY};
    char *signature = classify_signature(&worker, test_case, reduced);
    if (is_plain)
        g_hash_table_insert(executor->signatures, g_steal_pointer(&key), g_strdup(signature));
    return signature;
}

bool bucket_fault(Executor *executor, const Finding *whole, Result *result, BucketedFault *sorted,
                  GError **error) {
    const Setup setup = {.backend = executor->settings.backend,
                         .timeout_seconds = executor->settings.timeout_seconds};
    g_autofree char *text = finding_print(whole);
    g_auto(TestCase) test_case = {0};
    if (!test_case_parse(&test_case, &setup, text, error))
        return false;
    g_auto(Reduced) reduced = {0};
    if (g_str_equal(setup.backend, BUILTIN) ||
        !reduce_by_proxy(executor, &test_case, result, &reduced))
        reduced = reduce_with(executor, setup.backend, test_case, result);
    g_autofree char *bucket = name_bucket(executor, &test_case, &reduced);
    *sorted =
        (BucketedFault){reduced_finding(executor->backend, &reduced), struct_ref(reduced.result),
                        g_utf8_make_valid(bucket, -1), reduced.size};
    return true;
}

void bucketed_fault_clear(BucketedFault *sorted) {
    g_clear_pointer(&sorted->finding, finding_free);
    struct_unref(sorted->result);
    g_free(sorted->bucket);
}
