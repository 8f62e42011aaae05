#include "triage/releases.h"

static const double SOLVER_SECONDS = 1;

static const StructMember RELEASE_OUTCOME_MEMBERS[] = {
    {MEMBER(ReleaseOutcome, version, TEXT)},
    {MEMBER(ReleaseOutcome, outcome, TEXT)},
    {MEMBER(ReleaseOutcome, verdict, ENUM), .names = VERDICT_NAMES, .fallback = VERDICT_UNKNOWN},
    {MEMBER(ReleaseOutcome, signature, TEXT)},
};
const StructType RELEASE_OUTCOME_TYPE = STRUCT_TYPE(ReleaseOutcome, RELEASE_OUTCOME_MEMBERS);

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

TextTable *releases_find(void) {
    TextTable *releases = text_table_new();
    g_autoptr(GPtrArray) names = find_programs();
    for (unsigned i = 0; i < names->len; i++) {
        g_autoptr(Backend) backend = backend_open(names->pdata[i], NULL);
        if (backend && !text_table_get(releases, backend_version(backend)))
            text_table_set(&releases, backend_version(backend), names->pdata[i]);
    }
    return releases;
}

static ReleaseOutcome *describe(const Reproducer *reproducer, const char *version,
                                const Result *result) {
    static const char *const OUTCOMES[VERDICT_COUNT] = {[VERDICT_PROVED] = "passes",
                                                        [VERDICT_BOUNDED] = "passes",
                                                        [VERDICT_REFUTED] = "fails differently",
                                                        [VERDICT_CRASHED] = "fails differently",
                                                        [VERDICT_VACUOUS] = "no fault found",
                                                        [VERDICT_UNKNOWN] = "no fault found",
                                                        [VERDICT_UNSUPPORTED] = "cannot check"};
    ReleaseOutcome *release = struct_new(&RELEASE_OUTCOME_TYPE);
    text_set(&release->version, version);
    text_set(&release->outcome, same_bug(reproducer->result, result, SAME_WRONG_RUN)
                                    ? "fails"
                                    : OUTCOMES[result->verdict]);
    release->verdict = result->verdict;
    text_set(&release->signature, result->verdict == VERDICT_CRASHED ? result->signature : NULL);
    return release;
}

// A long run of the counterexample gets all the time there is, and the solver only a little.
static Result *try_release(const Reproducer *reproducer, const char *program) {
    Trial trial = reproducer_trial(reproducer);
    trial.backend = program;
    trial.effort = EFFORT_HINT;
    g_autoptr(Result) result = trial.hint ? trial_pool_run(reproducer->pool, &trial) : NULL;
    if (result_is_fault(result))
        return struct_ref(result);
    trial.effort = EFFORT_SOLVE;
    trial.check_seconds = MIN(trial.check_seconds, SOLVER_SECONDS);
    return trial_pool_run(reproducer->pool, &trial);
}

GPtrArray *releases_try(const Reproducer *reproducer, const TextTable *releases) {
    GPtrArray *outcomes = NULL;
    const char *own = backend_version(reproducer->backend);
    FOR_EACH_NAME (version, releases) {
        g_autoptr(Result) result = g_str_equal(version, own)
                                       ? struct_ref(reproducer->result)
                                       : try_release(reproducer, text_table_get(releases, version));
        list_add(&outcomes, describe(reproducer, version, result));
    }
    if (!text_table_get(releases, own))
        list_add(&outcomes, describe(reproducer, own, reproducer->result));
    return outcomes;
}
