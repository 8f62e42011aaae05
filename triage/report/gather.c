// Collects what a report needs from the folders of fuzz, triage or ci.
#include "support/error.h"
#include "triage/inputs.h"
#include "triage/report/data.h"

// A campaign on another release than the built-in one is triaged with that release's llc.
static const char *choose_backend(const char *given, const char *version) {
    g_autoptr(Backend) own = backend_open(given, NULL);
    if (!version || !own || !g_str_equal(given, "llvm") ||
        g_str_equal(version, backend_version(own)))
        return given;
    TextTable *releases = releases_find();
    const char *llc = g_intern_string(text_table_get(releases, version));
    text_table_free(releases);
    return llc ? llc : given;
}

static bool triage_now(ReportData *data, const char *corpus_folder, TriageJob job, GError **error) {
    Setup setup = *job.setup;
    setup.backend = choose_backend(setup.backend, json_text_at(data->campaign, "backend"));
    g_autoptr(Backend) backend = backend_open(setup.backend, error);
    g_autoptr(Corpus) corpus = backend ? corpus_open(corpus_folder, error) : NULL;
    g_autoptr(RuleBook) rules = rule_book_new(setup.backend, NULL);
    job.rules = rules;
    job.repairs = true;
    job.setup = &setup;
    job.backend = backend;
    job.corpus = corpus;
    struct_replace(&data->triage, corpus ? triage_run(&job) : NULL);
    return corpus;
}

bool report_data_gather(ReportData *data, char *const *folders, const char *corpus_folder,
                        TriageJob job, GError **error) {
    g_autoptr(GPtrArray) paths = inputs_find(folders, error);
    if (!(job.paths = paths))
        return false;
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, free, NULL);
    const char *unanswered = NULL;
    for (char *const *folder = folders; *folder; folder++) {
        char *place = realpath(*folder, NULL);
        if (place && !g_hash_table_add(seen, place))
            return fail(error, "%s is given twice", *folder);
        if (!report_data_read(data, *folder, error))
            return false;
        g_autofree char *answer = g_build_filename(*folder, GATE_FILE, NULL);
        unanswered = g_file_test(answer, G_FILE_TEST_EXISTS) ? unanswered : *folder;
    }
    // The shard that is missing may be the one with the regression.
    if (data->gate && unanswered)
        return fail(error, "%s holds no finished run against a base, as the other folders do",
                    unanswered);
    // A gate's findings have been judged against their base.
    if (!data->gate && paths->len &&
        (folders[1] || !triage_is_current(data->triage, folders[0], paths)) &&
        !triage_now(data, corpus_folder, job, error))
        return false;
    report_data_blame_rules(data);
    return data->triage || data->campaign || data->rules || data->cases || data->gate ||
           fail(error, "%s: holds no campaign, triage, rules.jsonl or input to report on",
                folders[0]);
}
