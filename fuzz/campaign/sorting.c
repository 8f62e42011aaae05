#include "fuzz/campaign/sorting.h"

#include "backend/llvm/api.h"
#include "fuzz/campaign/campaign.h"
#include "fuzz/triage/classify.h"
#include "fuzz/triage/core.h"
#include "reducers/likeness.h"
#include "reducers/program.h"
#include "support/clock.h"

#include <math.h>

static const char BUILTIN[] = "llvm";

// In time limits of one function. An llc starts anew for each trial.
enum { REDUCTION_TIMEOUTS = 1, LLC_REDUCTION_TIMEOUTS = 5 };
// A reduction that is cut short has mostly done its work by the first of these sizes. A fault that
// needs more than the second turns on more than its operations.
enum { NEARLY_REDUCED_SIZE = 12, PLAIN_SIZE = 5 };

// A wrong value is one bug whether it is returned, stored or passed on.
char *sorting_clause(const json_t *result) {
    return failure_is_of_value(result) ? g_strdup("wrong code") : failure_identity(result);
}

static Reduced reduce_with(Judge *judge, const char *backend, Subject subject, json_t *result) {
    unsigned timeouts = g_str_equal(backend, BUILTIN) ? REDUCTION_TIMEOUTS : LLC_REDUCTION_TIMEOUTS;
    const Desk desk = {.jury = judge->jury,
                       .deadline = clock_seconds() + timeouts * judge->settings.timeout_seconds};
    subject.trial.backend = backend;
    return classify_reduce(&desk, &subject, result);
}

// Most of an llc's bugs are the built-in LLVM's too, whose trials take a tenth of the time.
static bool reduce_by_proxy(Judge *judge, const Subject *subject, const json_t *result,
                            Reduced *reduced) {
    Trial trial = subject->trial;
    trial.backend = BUILTIN;
    trial.effort = EFFORT_HINT;
    json_auto_t *proxy = jury_run(judge->jury, &trial);
    if (!failures_alike(result, proxy, false))
        return false;
    *reduced = reduce_with(judge, BUILTIN, *subject, proxy);
    trial = subject->trial;
    trial.text = reduced->text;
    trial.flags = reduced->flags;
    trial.function = trial.function ? result_text(reduced->result, "name") : NULL;
    trial.hint = json_object_get(reduced->result, "counterexample");
    trial.confirm = true;
    json_t *own = jury_run(judge->jury, &trial);
    bool is_shared = failures_alike(reduced->result, own, false);
    json_decref(reduced->result);
    reduced->result = own;
    if (!is_shared)
        reduced_clear(reduced);
    return is_shared;
}

static char *name_bucket(Judge *judge, const Subject *subject, const Reduced *reduced) {
    g_autofree char *clause = sorting_clause(reduced->result);
    if (!reduced->finished && reduced->size > NEARLY_REDUCED_SIZE)
        return g_strconcat(clause, SLOW_TO_REDUCE, NULL);
    g_auto(LLVMContextRef) context = specimen_context();
    g_auto(LLVMModuleRef) module = program_parse(context, reduced->text, NULL);
    bool is_plain = reduced->size <= PLAIN_SIZE && !program_has_loops(module);
    g_autofree char *core = is_plain ? core_describe(module) : NULL;
    g_autofree char *key = g_strjoin(", for ", clause, core && *core ? core : NULL, NULL);
    // Unrelated crashes can share a signature, above all in an llc that has no symbols.
    if (result_verdict(reduced->result) == VERDICT_CRASHED)
        return g_steal_pointer(&key);
    if (is_plain && g_hash_table_contains(judge->signatures, key))
        return g_strdup(g_hash_table_lookup(judge->signatures, key));
    const Desk desk = {.backend = judge->backend, .jury = judge->jury, .deadline = INFINITY};
    char *signature = classify_signature(&desk, subject, reduced);
    if (is_plain)
        g_hash_table_insert(judge->signatures, g_steal_pointer(&key), g_strdup(signature));
    return signature;
}

bool sorting_sort(Judge *judge, const Finding *whole, json_t *result, Sorted *sorted,
                  GError **error) {
    const Setup setup = {.backend = judge->settings.backend,
                         .timeout_seconds = judge->settings.timeout_seconds};
    g_autofree char *text = finding_print(whole);
    g_auto(Subject) subject = {0};
    if (!subject_parse(&subject, &setup, text, error))
        return false;
    g_auto(Reduced) reduced = {0};
    if (g_str_equal(setup.backend, BUILTIN) || !reduce_by_proxy(judge, &subject, result, &reduced))
        reduced = reduce_with(judge, setup.backend, subject, result);
    g_autofree char *bucket = name_bucket(judge, &subject, &reduced);
    *sorted =
        (Sorted){finding_from_text(judge->backend, &reduced.flags, reduced.text, reduced.result),
                 json_incref(reduced.result), g_utf8_make_valid(bucket, -1), reduced.size};
    return true;
}

void sorted_clear(Sorted *sorted) {
    g_clear_pointer(&sorted->finding, finding_free);
    json_decref(sorted->result);
    g_free(sorted->bucket);
}
