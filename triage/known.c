#include "triage/known.h"

#include "support/file.h"

#include <math.h>

typedef enum CaseState { CASE_NOT_RUN, CASE_FAILS, CASE_FIXED, CASE_OTHER_BUG } CaseState;

// `is_named` if the case was stored under the group's own identity.
static bool has_cause_of(const BugGroup *group, const TriageWorker *worker,
                         const TestCase *test_case, Result *result, bool is_named) {
    const Diagnosis *own = group->diagnosis;
    // A bug that came with this backend is none that the built-in LLVM has too.
    if (own->is_own && !fault_is_own(worker, test_case, result))
        return false;
    if (is_named && !own->blame)
        return true;
    g_auto(Reduced) reduced = {0};
    g_autoptr(Diagnosis) found = diagnose(worker, test_case, result, false, &reduced);
    if (!found)
        return false;
    return found->blame && own->blame ? blames_are_one_cause(own->blame, found->blame)
                                      : texts_contain(group->names, found->identity);
}

// With a `group`, a case that fails must do so for that group's cause.
static CaseState run_case(TriageWorker worker, const char *path, Identity had,
                          const BugGroup *group, bool is_named) {
    const Setup *setup = worker.setup;
    g_auto(TestCase) test_case = {0};
    if (file_is_stream(path) || !test_case_read(&test_case, setup, path, NULL, NULL))
        return CASE_NOT_RUN;
    // Another release may break another of the case's functions.
    test_case.trial.function = NULL;
    if (signature_is_hang(had.cause))
        test_case.trial.compile_seconds = reduce_hang_seconds(test_case.size);
    g_autoptr(TrialPool) pool = trial_pool_new(1);
    worker.pool = pool;
    worker.deadline = INFINITY;
    g_autoptr(Result) result = classify_examine(&worker, &test_case);
    if (result->unfinished)
        return CASE_NOT_RUN;
    if (!identity_equal(identity_of(result), had, SAME_VERDICT))
        return CASE_FIXED;
    return !group || has_cause_of(group, &worker, &test_case, result, is_named) ? CASE_FAILS
                                                                                : CASE_OTHER_BUG;
}

bool case_is_fixed(const Setup *setup, const char *path, Identity had) {
    return run_case((TriageWorker){.setup = setup}, path, had, NULL, false) == CASE_FIXED;
}

const char *baseline_fixed_input(const Baseline *baseline, const Setup *setup, Identity fault) {
    const GPtrArray *earlier = baseline_faults(baseline, fault);
    const char *fixed = NULL;
    FOR_EACH_ITEM (Result, result, earlier) {
        CaseState state = result->flaky ? CASE_FAILS
                                        : run_case((TriageWorker){.setup = setup}, result->location,
                                                   fault, NULL, false);
        if (state == CASE_FAILS)
            return NULL;
        if (state == CASE_FIXED)
            fixed = result->location;
    }
    return fixed;
}

static void search_corpus(BugGroup *group, TriageWorker worker, const Corpus *corpus) {
    // A case fails with the flags of its header, whatever the inputs were given.
    Setup setup = setup_without_flags(*worker.setup);
    worker.setup = &setup;
    const char *other = NULL;
    g_autoptr(GArray) cases =
        corpus_cases_for(corpus, backend_version(worker.backend), group, &other);
    text_set(&group->corpus_case, other);
    FOR_EACH (CorpusMatch, match, cases) {
        CaseState state =
            run_case(worker, match->path, group_identity(group), group, match->is_named);
        group->known = state == CASE_FAILS;
        if (group->known || (state == CASE_FIXED && !match->is_guess)) {
            text_set(&group->corpus_case, group->known ? match->path : NULL);
            text_set(&group->fixed_case, group->known ? NULL : match->path);
        }
        if (group->known)
            return;
    }
}

// A fault whose inputs are all gone is taken at its word.
static bool is_in_baseline(BugGroup *group, const TriageWorker *worker, const GPtrArray *earlier,
                           bool is_named) {
    // Wrong code with no reduced case is not the validator's to see.
    bool can_be_run = group->verdict != VERDICT_REFUTED || group->text, has_run = false;
    FOR_EACH_ITEM (Result, result, earlier) {
        CaseState state =
            result->flaky || !can_be_run
                ? CASE_FAILS
                : run_case(*worker, result->location, group_identity(group), group, is_named);
        if (state == CASE_FAILS)
            return true;
        if (state == CASE_FIXED)
            text_set(&group->fixed_case, result->location);
        has_run |= state != CASE_NOT_RUN;
    }
    return earlier && !has_run;
}

void group_recognise(BugGroup *group, const TriageWorker *worker, const Corpus *corpus,
                     const Baseline *baseline) {
    if (corpus)
        search_corpus(group, *worker, corpus);
    FOR_EACH_ITEM (char, name, group->names) {
        const GPtrArray *earlier =
            baseline && !group->known ? baseline_faults(baseline, (Identity){.cause = name}) : NULL;
        if (!earlier)
            continue;
        text_set(&group->corpus_case, NULL);
        group->known =
            is_in_baseline(group, worker, earlier, g_str_equal(name, group->diagnosis->identity));
    }
    if (group->known)
        text_set(&group->fixed_case, NULL);
}
