#include "triage/examine.h"

#include "support/error.h"
#include "verify/result/identity.h"

Result *test_case_find_fault(TrialPool *pool, const Backend *backend, const TestCase *test_case,
                             const char *path, GError **error) {
    g_autoptr(Result) result = reduce_examine(pool, &test_case->trial);
    if (result_is_fault(result))
        return struct_ref(result);
    const char *reason = result->reason;
    const char *finder = finding_get(test_case->header, KEY_BACKEND);
    g_autofree char *flags = flags_text(&test_case->trial.flags);
    g_autofree char *advice = finder && !g_str_equal(finder, backend_version(backend))
                                  ? g_strdup_printf(". It was found with %s: see --backend", finder)
                                  : g_strdup("");
    if (result->error || trials_interrupted())
        fail(error, "%s: %s", path, reason);
    else if (test_case->trial.test)
        fail(error, "%s does not fail, so there is nothing to reduce: %s", path, reason);
    else
        fail(error,
             "%s does not fail, so there is nothing to reduce: with %s and %s it is %s%s%s%s", path,
             backend_version(backend), flags, verdict_name(result->verdict), reason ? ": " : "",
             reason ? reason : "", advice);
    return NULL;
}

bool files_fail_alike(Setup setup, const Backend *backend, const char *original_path,
                      const char *path, const char *function, GError **error) {
    g_auto(TestCase) original = {0};
    g_auto(TestCase) candidate = {0};
    g_autoptr(TrialPool) pool = trial_pool_new(1);
    g_autoptr(Result) wanted =
        test_case_read(&original, &setup, original_path, function, error)
            ? test_case_find_fault(pool, backend, &original, original_path, error)
            : NULL;
    // Reducers drop the header.
    setup.flags = original.trial.flags;
    setup.level_given = setup.relocation_given = true;
    if (!wanted || !test_case_read(&candidate, &setup, path, function, NULL))
        return false;
    struct_replace(&candidate.trial.hint, struct_ref(wanted->counterexample));
    candidate.trial.effort = EFFORT_COMPILE;
    g_autoptr(Result) result = wanted->verdict == VERDICT_CRASHED
                                   ? trial_pool_run(pool, &candidate.trial)
                                   : reduce_examine(pool, &candidate.trial);
    return same_bug(wanted, result, SAME_SYMPTOM);
}
