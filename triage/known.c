#include "triage/known.h"

#include "support/file.h"

#include <math.h>

typedef enum CaseState { CASE_NOT_RUN, CASE_FAILS, CASE_FIXED } CaseState;

static CaseState run_case(const Setup *setup, const char *path, Identity had) {
    g_auto(TestCase) test_case = {0};
    if (file_is_stream(path) || !test_case_read(&test_case, setup, path, NULL, NULL))
        return CASE_NOT_RUN;
    // Another release may break another of the case's functions.
    test_case.trial.function = NULL;
    if (signature_is_hang(had.cause))
        test_case.trial.compile_seconds = reduce_hang_seconds(test_case.size);
    g_autoptr(TrialPool) pool = trial_pool_new(1);
    g_autoptr(Result) result =
        classify_examine(&(TriageWorker){setup, NULL, pool, INFINITY}, &test_case);
    if (result->unfinished)
        return CASE_NOT_RUN;
    return identity_equal(identity_of(result), had, SAME_VERDICT) ? CASE_FAILS : CASE_FIXED;
}

bool case_is_fixed(const Setup *setup, const char *path, Identity had) {
    return run_case(setup, path, had) == CASE_FIXED;
}

const char *baseline_fixed_input(const Baseline *baseline, const Setup *setup, Identity fault) {
    const GPtrArray *earlier = baseline_faults(baseline, fault);
    const char *fixed = NULL;
    FOR_EACH_ITEM (Result, result, earlier) {
        CaseState state = result->flaky ? CASE_FAILS : run_case(setup, result->location, fault);
        if (state == CASE_FAILS)
            return NULL;
        if (state == CASE_FIXED)
            fixed = result->location;
    }
    return fixed;
}

static void search_corpus(BugGroup *group, Setup setup, const Backend *backend,
                          const Corpus *corpus) {
    // A case fails with the flags of its header, whatever the inputs were given.
    setup = setup_without_flags(setup);
    const char *other = NULL;
    g_autoptr(GPtrArray) paths = corpus_cases_for(corpus, backend_version(backend), group, &other);
    text_set(&group->corpus_case, other);
    FOR_EACH_ITEM (char, path, paths) {
        CaseState state = run_case(&setup, path, group_identity(group));
        group->known = state == CASE_FAILS;
        text_set(&group->corpus_case, group->known ? path : NULL);
        text_set(&group->fixed_case, state == CASE_FIXED ? path : NULL);
        if (group->known)
            return;
    }
}

void group_recognise(BugGroup *group, const Setup *setup, const Backend *backend,
                     const Corpus *corpus, const Baseline *baseline) {
    if (corpus)
        search_corpus(group, *setup, backend, corpus);
    if (group->known || !baseline || !baseline_faults(baseline, group_identity(group)))
        return;
    // Wrong code with no reduced case is not the validator's to see.
    bool can_be_run = group->verdict != VERDICT_REFUTED || group->text;
    const char *fixed =
        can_be_run ? baseline_fixed_input(baseline, setup, group_identity(group)) : NULL;
    group->known = !fixed;
    text_set(&group->corpus_case, NULL);
    text_set(&group->fixed_case, fixed);
}
