#include "triage/known.h"

#include "support/file.h"

#include <math.h>

typedef enum CaseState { CASE_UNREADABLE, CASE_FAILS, CASE_FIXED } CaseState;

static CaseState run_case(TriageWorker *worker, const BugGroup *group, const char *path) {
    g_auto(TestCase) test_case = {0};
    if (file_is_stream(path) || !test_case_read(&test_case, worker->setup, path, NULL, NULL))
        return CASE_UNREADABLE;
    // Another release may break another of the case's functions.
    test_case.trial.function = NULL;
    if (signature_is_hang(group->signature))
        test_case.trial.compile_seconds = reduce_hang_seconds(test_case.size);
    g_autoptr(Result) result = classify_examine(triage_worker_open(worker), &test_case);
    return identity_equal(identity_of(result), group_identity(group), SAME_VERDICT) ? CASE_FAILS
                                                                                    : CASE_FIXED;
}

static void search_corpus(BugGroup *group, TriageWorker *worker, const Corpus *corpus) {
    const char *other = NULL;
    g_autoptr(GPtrArray) paths =
        corpus_cases_for(corpus, backend_version(worker->backend), group, &other);
    text_set(&group->corpus_case, other);
    FOR_EACH_ITEM (char, path, paths) {
        group->known = run_case(worker, group, path) == CASE_FAILS;
        text_set(&group->corpus_case, group->known ? path : NULL);
        text_set(&group->fixed_case, group->known ? NULL : path);
        if (group->known)
            return;
    }
}

// A baseline names its inputs and does not hold them. Where they are gone, its word stands.
static void search_baseline(BugGroup *group, TriageWorker *worker, const Baseline *baseline) {
    const GPtrArray *faults = baseline_faults(baseline, group_identity(group));
    const char *fixed = NULL;
    FOR_EACH_ITEM (Result, fault, faults) {
        // Wrong code with no reduced case is not the validator's to see.
        bool stands = fault->flaky || texts_contain(group->inputs, fault->location) ||
                      (group->verdict == VERDICT_REFUTED && !group->text);
        CaseState state = stands ? CASE_FAILS : run_case(worker, group, fault->location);
        if (state == CASE_FIXED)
            fixed = fault->location;
        if (state == CASE_FAILS) {
            fixed = NULL;
            break;
        }
    }
    if (!faults)
        return;
    group->known = !fixed;
    text_set(&group->corpus_case, NULL);
    text_set(&group->fixed_case, fixed);
}

void group_recognise(BugGroup *group, const Setup *setup, const Backend *backend,
                     const Corpus *corpus, const Baseline *baseline) {
    // A case fails with the flags of its header, whatever the inputs were given.
    Setup own = *setup;
    own.flags = (CodegenFlags){.level = setup->flags.level};
    own.level_given = own.relocation_given = false;
    TriageWorker worker = {&own, backend, NULL, INFINITY};
    if (corpus)
        search_corpus(group, &worker, corpus);
    worker.setup = setup;
    if (baseline && !group->known)
        search_baseline(group, &worker, baseline);
    g_clear_pointer(&worker.pool, trial_pool_free);
}
