#include "triage/releases.h"

static const double SOLVER_SECONDS = 1;

static int compare_versions(const void *a, const void *b) {
    return strverscmp(*(char *const *)a, *(char *const *)b);
}

static GPtrArray *find_programs(void) {
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    const char *path = g_getenv("PATH");
    g_auto(GStrv) folders = g_strsplit(path ? path : "", G_SEARCHPATH_SEPARATOR_S, -1);
    for (char **folder = folders; *folder; folder++) {
        g_autoptr(GDir) directory =
            g_path_is_absolute(*folder) ? g_dir_open(*folder, 0, NULL) : NULL;
        for (const char *name; directory && (name = g_dir_read_name(directory));)
            if (g_str_has_prefix(name, "llc-") &&
                g_ascii_string_to_unsigned(name + 4, 10, 0, G_MAXUINT, NULL, NULL) &&
                !g_ptr_array_find_with_equal_func(names, name, g_str_equal, NULL))
                g_ptr_array_add(names, g_strdup(name));
    }
    g_ptr_array_sort(names, compare_versions);
    g_ptr_array_add(names, g_strdup("llc"));
    return names;
}

json_t *releases_find(void) {
    json_t *releases = json_object();
    g_autoptr(GPtrArray) names = find_programs();
    for (unsigned i = 0; i < names->len; i++) {
        g_autoptr(Backend) backend = backend_open(names->pdata[i], NULL);
        if (backend && !json_object_get(releases, backend_version(backend)))
            json_object_set_new(releases, backend_version(backend), json_text(names->pdata[i]));
    }
    return releases;
}

static json_t *describe(const Reproducer *reproducer, const json_t *result) {
    static const char *const OUTCOMES[VERDICT_COUNT] = {[VERDICT_PROVED] = "passes",
                                                        [VERDICT_BOUNDED] = "passes",
                                                        [VERDICT_REFUTED] = "fails differently",
                                                        [VERDICT_CRASHED] = "fails differently",
                                                        [VERDICT_VACUOUS] = "no fault found",
                                                        [VERDICT_UNKNOWN] = "no fault found",
                                                        [VERDICT_UNSUPPORTED] = "cannot check"};
    Verdict verdict = result_verdict(result);
    return json_pack("{ss ss ss*}", "outcome",
                     reproducer_matches(reproducer, result) ? "fails" : OUTCOMES[verdict],
                     "verdict", verdict_name(verdict), "signature",
                     verdict == VERDICT_CRASHED ? result_text(result, "signature") : NULL);
}

// A long run of the counterexample gets all the time there is, and the solver only a little.
static json_t *try_release(const Reproducer *reproducer, const char *program) {
    Trial trial = reproducer_trial(reproducer);
    trial.backend = program;
    trial.effort = EFFORT_HINT;
    json_auto_t *result = trial.hint ? trial_pool_run(reproducer->pool, &trial) : NULL;
    if (result_is_fault(result))
        return json_incref(result);
    trial.effort = EFFORT_SOLVE;
    trial.check_seconds = MIN(trial.check_seconds, SOLVER_SECONDS);
    return trial_pool_run(reproducer->pool, &trial);
}

json_t *releases_try(const Reproducer *reproducer, json_t *releases) {
    json_t *outcomes = json_object(), *program = NULL;
    const char *own = backend_version(reproducer->backend), *version = NULL;
    json_object_foreach (releases, version, program) {
        json_auto_t *result = g_str_equal(version, own)
                                  ? json_incref(reproducer->result)
                                  : try_release(reproducer, json_string_value(program));
        json_object_set_new(outcomes, version, describe(reproducer, result));
    }
    json_object_set_new(outcomes, own, describe(reproducer, reproducer->result));
    return outcomes;
}
