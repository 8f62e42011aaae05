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

typedef struct Sorting {
    Executor *executor;
    GPtrArray *forms;  // the keys of the programs that no pass could shorten
    const char *known; // the bucket of the one at which the reduction ended, or NULL
} Sorting;

// The clause, and the operations if the program is plain enough for them to be its cause.
static char *form_key(const Reduced *reduced, bool *is_plain) {
    g_autofree char *clause = identity_key(identity_of(reduced->result), SAME_WRONG_VALUE);
    g_auto(LLVMContextRef) context = fuzz_program_context();
    g_auto(LLVMModuleRef) module = program_parse(context, reduced->text, NULL);
    *is_plain = reduced->size <= PLAIN_SIZE && !program_has_loops(module);
    g_autofree char *core = *is_plain ? operations_describe(module) : NULL;
    return g_strjoin(", for ", clause, core && *core ? core : NULL, NULL);
}

// The fault needs each instruction that is left, so no other bug is taken for the known one.
static bool is_known_form(void *context, const Reduced *best, bool is_minimal) {
    Sorting *sorting = context;
    bool is_plain = false;
    g_autofree char *key = form_key(best, &is_plain);
    if (!is_plain)
        return false;
    const char *bucket = g_hash_table_lookup(sorting->executor->signatures, key);
    if (bucket && json_object_get(sorting->executor->sizes, bucket))
        sorting->known = bucket;
    else if (is_minimal)
        g_ptr_array_add(sorting->forms, g_steal_pointer(&key));
    return sorting->known;
}

static Reduced reduce_with(Sorting *sorting, const char *backend, Trial trial, Result *result) {
    unsigned timeouts = g_str_equal(backend, BUILTIN) ? REDUCTION_TIMEOUTS : LLC_REDUCTION_TIMEOUTS;
    double seconds = timeouts * sorting->executor->settings.timeout_seconds;
    trial.backend = backend;
    sorting->known = NULL;
    g_ptr_array_set_size(sorting->forms, 0);
    return reduce(&(ReduceJob){.pool = sorting->executor->pool,
                               .trial = trial,
                               .result = result,
                               .any_clause = true,
                               .deadline = clock_seconds() + seconds,
                               .is_known = is_known_form,
                               .context = sorting});
}

// Most of an llc's bugs are the built-in LLVM's too, whose trials take a tenth of the time.
static bool reduce_by_proxy(Sorting *sorting, const TestCase *test_case, const Result *result,
                            Reduced *reduced) {
    Executor *executor = sorting->executor;
    Trial trial = test_case->trial;
    trial.backend = BUILTIN;
    trial.effort = EFFORT_HINT;
    g_autoptr(Result) proxy = trial_pool_run(executor->pool, &trial);
    if (!same_bug(result, proxy, SAME_SYMPTOM))
        return false;
    *reduced = reduce_with(sorting, BUILTIN, test_case->trial, proxy);
    trial = test_case->trial;
    trial.text = reduced->text;
    trial.flags = reduced->flags;
    trial.function = trial.function ? reduced->result->name : NULL;
    trial.hint = reduced->result->counterexample;
    trial.confirm = !reduced->is_known;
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
    bool is_plain = false;
    g_autofree char *key = form_key(reduced, &is_plain);
    // Unrelated crashes can share a signature, above all in an llc that has no symbols.
    if (reduced->result->verdict == VERDICT_CRASHED)
        return g_steal_pointer(&key);
    if (is_plain && g_hash_table_contains(executor->signatures, key))
        return g_strdup(g_hash_table_lookup(executor->signatures, key));
    const TriageWorker worker = {
        .backend = executor->backend, .pool = executor->pool, .deadline = INFINITY};
    return classify_signature(&worker, test_case, reduced);
}

static void remember_forms(Sorting *sorting, const Reduced *reduced, const char *bucket) {
    GHashTable *signatures = sorting->executor->signatures;
    is_known_form(&(Sorting){sorting->executor, sorting->forms, NULL}, reduced, true);
    for (unsigned i = 0; i < sorting->forms->len; i++)
        if (!g_hash_table_contains(signatures, sorting->forms->pdata[i]))
            g_hash_table_insert(signatures, g_strdup(sorting->forms->pdata[i]), g_strdup(bucket));
}

bool bucket_fault(Executor *executor, const Finding *whole, Result *result, BucketedFault *sorted,
                  GError **error) {
    const Setup setup = {.backend = executor->settings.backend,
                         .timeout_seconds = executor->settings.timeout_seconds};
    g_autofree char *text = finding_print(whole);
    g_auto(TestCase) test_case = {0};
    if (!test_case_parse(&test_case, &setup, text, error))
        return false;
    g_autoptr(GPtrArray) forms = g_ptr_array_new_with_free_func(g_free);
    Sorting sorting = {executor, forms, NULL};
    g_auto(Reduced) reduced = {0};
    if (g_str_equal(setup.backend, BUILTIN) ||
        !reduce_by_proxy(&sorting, &test_case, result, &reduced))
        reduced = reduce_with(&sorting, setup.backend, test_case.trial, result);
    g_autofree char *bucket =
        reduced.is_known ? g_strdup(sorting.known) : name_bucket(executor, &test_case, &reduced);
    *sorted =
        (BucketedFault){reduced_finding(executor->backend, &reduced), struct_ref(reduced.result),
                        g_utf8_make_valid(bucket, -1), reduced.size, reduced.is_known};
    if (!g_str_has_suffix(bucket, SLOW_TO_REDUCE))
        remember_forms(&sorting, &reduced, sorted->bucket);
    return true;
}

void bucketed_fault_clear(BucketedFault *sorted) {
    g_clear_pointer(&sorted->finding, finding_free);
    struct_unref(sorted->result);
    g_free(sorted->bucket);
}
