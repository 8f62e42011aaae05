#include "triage/triage.h"

#include "support/clock.h"
#include "support/file.h"
#include "support/pool.h"
#include "triage/group.h"
#include "triage/releases.h"

#include <math.h>

// Of the time there is, this much goes to sorting the inputs, and the rest to the groups.
static const double SORTING_SHARE = 0.75;

typedef struct Triage {
    const TriageJob *job;
    TriageWorker worker; // each worker makes its own trial pool
    GPtrArray *paths;
    json_t *releases, *inputs, *groups;
    json_t *by_signature;
} Triage;

static json_t *unfinished(const char *path, const char *reason) {
    json_t *input = result_new("", path, VERDICT_UNKNOWN);
    result_set(input, "reason", "%s", reason);
    json_object_set_new(input, "unsorted", json_true());
    return input;
}

static void add_case(json_t *input, const TriageWorker *worker, const Reduced *reduced) {
    g_autoptr(Finding) finding =
        finding_from_text(worker->backend, &reduced->flags, reduced->text, reduced->result);
    g_autofree char *text = finding_print(finding);
    result_set(input, "case", "%s", text);
    json_object_set_new(input, "case_instructions", json_integer(reduced->size));
}

// A crash has its signature at once, and only its group's smallest input is reduced, later.
// That reads it again, which a pipe does not allow.
static void sort_fault(json_t *input, const TriageWorker *worker, const TestCase *test_case,
                       json_t *result) {
    if (result_verdict(result) == VERDICT_CRASHED &&
        !file_is_stream(result_text(input, "location"))) {
        json_object_set_new(input, "case_instructions", json_integer(test_case->size));
        return;
    }
    g_auto(Reduced) reduced = classify_reduce(worker, test_case, result);
    if (!reduced.finished)
        return;
    g_autofree char *signature = classify_signature(worker, test_case, &reduced);
    result_set(input, "signature", "%s", signature);
    add_case(input, worker, &reduced);
}

static json_t *sort_input(void *context, size_t index) {
    static const char *const KEPT[] = {"reason", "signature", "counterexample", "flaky"};
    static const char *const FROM_HEADER[][2] = {
        {"found", "found"}, {"elapsed", "elapsed"}, {"backend", "found_with"}};
    Triage *triage = context;
    const char *path = triage->paths->pdata[index];
    double start = clock_seconds();
    const TriageWorker *worker = triage_worker_open(&triage->worker);
    if (triage_worker_is_late(worker))
        return unfinished(path, NO_TIME);
    g_autoptr(GError) error = NULL;
    g_auto(TestCase) test_case = {0};
    if (!test_case_read(&test_case, worker->setup, path, NULL, &error))
        return json_pack("{so so}", "location", json_text(path), "error",
                         json_text(error->message));
    json_auto_t *result = classify_examine(worker, &test_case);
    if (result_is_unfinished(result) && !triage_worker_is_late(worker))
        return unfinished(path, result_text(result, "reason"));
    json_auto_t *input = result_new(result_text(result, "name"), path, result_verdict(result));
    for (size_t i = 0; i < G_N_ELEMENTS(KEPT); i++)
        json_object_set(input, KEPT[i], json_object_get(result, KEPT[i]));
    for (size_t i = 0; i < G_N_ELEMENTS(FROM_HEADER); i++)
        if (finding_get(test_case.header, FROM_HEADER[i][0]))
            result_set(input, FROM_HEADER[i][1], "%s",
                       finding_get(test_case.header, FROM_HEADER[i][0]));
    if (result_is_fault(result))
        sort_fault(input, worker, &test_case, result);
    if (triage_worker_is_late(worker))
        return unfinished(path, NO_TIME);
    result_set(input, "target", "%s", test_case.trial.flags.target);
    json_object_set_new(input, "instructions", json_integer(test_case.size));
    json_object_set_new(input, "seconds", json_real(clock_seconds() - start));
    return json_incref(input);
}

static json_int_t integer_of(const json_t *object, const char *key) {
    return json_integer_value(json_object_get(object, key));
}

static bool is_known(const json_t *group) {
    return json_is_true(json_object_get(group, "known"));
}

static bool is_smaller(const json_t *input, const json_t *group) {
    json_int_t own = integer_of(input, "case_instructions"),
               best = integer_of(group, "instructions");
    if (own != best || !result_text(input, "case"))
        return own < best;
    return strlen(result_text(input, "case")) < strlen(result_text(group, "case"));
}

static json_t *new_group(const TriageJob *job, const json_t *input) {
    const char *signature = result_text(input, "signature");
    g_autofree char *name = corpus_name_for(signature);
    json_t *group =
        json_pack("{ss ss ss ss* s[]}", "signature", signature, "name", name, "verdict",
                  result_text(input, "verdict"), "target", result_text(input, "target"), "inputs");
    corpus_annotate(job->corpus, backend_version(job->backend), group);
    if (!is_known(group) && job->baseline && g_hash_table_contains(job->baseline, signature)) {
        json_object_set_new(group, "known", json_true());
        json_object_del(group, "corpus_case");
    }
    return group;
}

static void join_group(Triage *triage, json_t *input) {
    const char *signature = result_text(input, "signature");
    json_t *group = json_object_get(triage->by_signature, signature);
    bool is_first = !group;
    if (is_first) {
        group = new_group(triage->job, input);
        json_object_set(triage->by_signature, signature, group);
        json_array_append_new(triage->groups, group);
    }
    json_object_set(input, "identity", json_object_get(input, "signature"));
    json_array_append(json_object_get(group, "inputs"), json_object_get(input, "location"));
    if (json_object_get(input, "flaky"))
        json_object_set_new(group, "flaky", json_true());
    if (is_first || is_smaller(input, group)) {
        json_object_set(group, "smallest", json_object_get(input, "location"));
        json_object_set(group, "instructions", json_object_get(input, "case_instructions"));
        json_object_set(group, "reason", json_object_get(input, "reason"));
        json_object_set(group, "case", json_object_get(input, "case"));
    }
}

static void take_input(void *context, size_t index, json_t *answer, const char *failure) {
    Triage *triage = context;
    json_auto_t *input =
        answer ? json_incref(answer) : unfinished(triage->paths->pdata[index], failure);
    json_t *witnessed = json_object_get(triage->job->witnessed, triage->paths->pdata[index]);
    bool has_own_reason =
        json_object_get(input, "unsorted") && json_object_get(witnessed, "unsorted");
    if (witnessed && !result_is_fault(input) && !result_text(input, "error") && !has_own_reason) {
        json_object_del(input, "unsorted");
        json_object_set(input, "case_instructions", json_object_get(input, "instructions"));
        json_object_update(input, witnessed);
    }
    if (result_is_fault(input) && result_text(input, "signature"))
        join_group(triage, input);
    json_object_del(input, "case");
    json_object_del(input, "case_instructions");
    json_array_append(triage->inputs, input);
    if (triage->job->report)
        triage->job->report(triage->job->context, input);
}

static json_t *reduce_group(void *context, size_t index) {
    Triage *triage = context;
    return group_reduce(triage_worker_open(&triage->worker), json_array_get(triage->groups, index));
}

static json_t *analyse_group(void *context, size_t index) {
    Triage *triage = context;
    return group_analyse(triage_worker_open(&triage->worker), json_array_get(triage->groups, index),
                         triage->releases);
}

static void take_group(void *context, size_t index, json_t *answer,
                       G_GNUC_UNUSED const char *failure) {
    const Triage *triage = context;
    json_object_update(json_array_get(triage->groups, index), answer);
}

static int compare_groups(const void *a, const void *b) {
    const json_t *first = *(json_t *const *)a, *second = *(json_t *const *)b;
    if (is_known(first) != is_known(second))
        return is_known(first) - is_known(second);
    size_t x = json_array_size(json_object_get(first, "inputs"));
    size_t y = json_array_size(json_object_get(second, "inputs"));
    if (x != y)
        return (x < y) - (x > y);
    // Silent wrong code comes before a crash.
    int by_verdict = (int)result_verdict(first) - (int)result_verdict(second);
    return by_verdict ? by_verdict
                      : strcmp(result_text(first, "signature"), result_text(second, "signature"));
}

static void order_groups(json_t *groups) {
    g_autoptr(GPtrArray) order = g_ptr_array_new();
    for (size_t i = 0; i < json_array_size(groups); i++)
        g_ptr_array_add(order, json_incref(json_array_get(groups, i)));
    g_ptr_array_sort(order, compare_groups);
    for (unsigned i = 0; i < order->len; i++)
        json_array_set_new(groups, i, order->pdata[i]);
}

size_t triage_count_new(const json_t *triage) {
    const json_t *groups = json_object_get(triage, "groups");
    size_t count = 0;
    for (size_t i = 0; i < json_array_size(groups); i++)
        count += !is_known(json_array_get(groups, i));
    return count;
}

size_t triage_count_unsorted(const json_t *triage) {
    const json_t *inputs = json_object_get(triage, "inputs");
    size_t count = 0;
    for (size_t i = 0; i < json_array_size(inputs); i++)
        count += json_object_get(json_array_get(inputs, i), "unsorted") != NULL;
    return count;
}

json_t *triage_run(const TriageJob *job) {
    const Setup *setup = job->setup;
    double now = clock_seconds();
    g_autoptr(GPtrArray) paths = g_ptr_array_new();
    for (unsigned i = setup->shard; i < job->paths->len; i += setup->shards)
        g_ptr_array_add(paths, job->paths->pdata[i]);
    json_auto_t *by_signature = json_object();
    Triage triage = {
        .job = job,
        .worker = {setup, job->backend, NULL, now + SORTING_SHARE * (job->deadline - now)},
        .paths = paths,
        .inputs = json_array(),
        .groups = json_array(),
        .by_signature = by_signature};
    pool_run(&(PoolJob){paths->len, setup->jobs, 0, &triage, sort_input, take_input});
    order_groups(triage.groups);
    json_auto_t *releases = json_array_size(triage.groups) ? releases_find() : NULL;
    triage.releases = releases;
    triage.worker.deadline = job->deadline;
    size_t groups = json_array_size(triage.groups);
    pool_run(&(PoolJob){groups, setup->jobs, 0, &triage, reduce_group, take_group});
    pool_run(&(PoolJob){groups, setup->jobs, 0, &triage, analyse_group, take_group});
    return json_pack("{si so so so}", "format", TRIAGE_FORMAT, "backend",
                     json_text(backend_version(job->backend)), "groups", triage.groups, "inputs",
                     triage.inputs);
}
