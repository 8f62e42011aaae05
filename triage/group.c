#include "triage/group.h"

#include "triage/releases.h"

enum { REPEATS = 4 };

// The case of a group of crashes.
static char *reduce_smallest(const TriageWorker *worker, const json_t *group) {
    g_auto(TestCase) test_case = {0};
    if (result_verdict(group) != VERDICT_CRASHED ||
        !test_case_read(&test_case, worker->setup, result_text(group, "smallest"), NULL, NULL))
        return NULL;
    json_auto_t *result = result_new("", "", VERDICT_CRASHED);
    json_object_set(result, "signature", json_object_get(group, "signature"));
    json_object_set(result, "reason", json_object_get(group, "reason"));
    g_auto(Reduced) reduced = classify_reduce(worker, &test_case, result);
    g_autoptr(Finding) finding =
        finding_from_text(worker->backend, &reduced.flags, reduced.text, reduced.result);
    return finding_print(finding);
}

static void add_facts(json_t *study, const TriageWorker *worker, const TestCase *test_case) {
    static const char *const FROM_HEADER[] = {"function", "reason", "qemu"};
    for (size_t i = 0; i < G_N_ELEMENTS(FROM_HEADER); i++)
        if (finding_get(test_case->header, FROM_HEADER[i]))
            result_set(study, FROM_HEADER[i], "%s", finding_get(test_case->header, FROM_HEADER[i]));
    g_autofree char *command = backend_command(worker->backend, &test_case->trial.flags, "bug.ll");
    g_autofree char *flags = finding_flags_text(&test_case->trial.flags);
    result_set(study, "command", "%s", command);
    result_set(study, "flags", "%s", flags);
    result_set(study, "ir", "%s", test_case->header->ir);
    json_object_set(study, "counterexample", test_case->trial.hint);
    json_object_set_new(study, "instructions", json_integer(test_case->size));
}

// The result that the case's header tells of.
static json_t *claimed_result(const TestCase *test_case) {
    static const char *const KEYS[] = {"verdict", "reason", "signature"};
    json_t *result = json_object();
    for (size_t i = 0; i < G_N_ELEMENTS(KEYS); i++)
        result_set(result, KEYS[i], "%s", finding_get(test_case->header, KEYS[i]));
    json_object_set(result, "counterexample", test_case->trial.hint);
    return result;
}

json_t *group_reduce(const TriageWorker *worker, const json_t *group) {
    json_t *exhibit = json_object();
    g_autofree char *text = result_text(group, "case") ? g_strdup(result_text(group, "case"))
                                                       : reduce_smallest(worker, group);
    g_auto(TestCase) test_case = {0};
    if (!text || !test_case_parse(&test_case, worker->setup, text, NULL))
        return exhibit;
    result_set(exhibit, "case", "%s", text);
    add_facts(exhibit, worker, &test_case);
    json_auto_t *claimed = claimed_result(&test_case);
    Trial trial =
        reproducer_trial(&(Reproducer){worker->pool, worker->backend, test_case.trial, claimed});
    trial.with_assembly = true;
    json_auto_t *result = trial_pool_run(worker->pool, &trial);
    json_object_set(exhibit, "assembly", json_object_get(result, "assembly"));
    json_object_set(exhibit, "log", json_object_get(result, "log"));
    return exhibit;
}

static json_t *repeat(const Reproducer *reproducer, const json_t *group) {
    Trial trial = reproducer_trial(reproducer);
    unsigned runs = result_is_hang(reproducer->result) ? 1 : REPEATS, failures = 0;
    for (unsigned i = 0; i < runs; i++)
        failures += reproducer_fails(reproducer, &trial);
    return json_pack("{si si sb}", "runs", runs, "failures", failures, "flaky",
                     failures < runs || json_object_get(group, "flaky"));
}

json_t *group_analyse(const TriageWorker *worker, const json_t *group, json_t *releases) {
    const char *text = result_text(group, "case");
    g_auto(TestCase) test_case = {0};
    if (triage_worker_is_late(worker) || !text ||
        !test_case_parse(&test_case, worker->setup, text, NULL))
        return json_object();
    json_auto_t *claimed = claimed_result(&test_case);
    Reproducer reproducer = {worker->pool, worker->backend, test_case.trial, claimed};
    json_auto_t *study = repeat(&reproducer, group);
    json_object_set_new(study, "cause", cause_find(&reproducer));
    json_object_set_new(study, "releases", releases_try(&reproducer, releases));
    return triage_worker_is_late(worker) ? json_object() : json_incref(study);
}
