#include "triage/corpus/replay.h"

#include "support/clock.h"
#include "support/pool.h"
#include "triage/classify.h"
#include "triage/corpus/expectation.h"
#include "verify/validate/validate.h"

enum { FRESH_TRIES = 2 };

static const char *const STATUS_NAMES[STATUS_COUNT] = {
    [STATUS_PASSES] = "passes",         [STATUS_UNPROVED] = "unproved",
    [STATUS_KNOWN] = "known failure",   [STATUS_FIXED] = "fixed",
    [STATUS_REGRESSION] = "regression", [STATUS_UNDECIDED] = "undecided"};

typedef struct Replaying {
    const ReplayJob *job;
    GPtrArray *paths;
    TriageWorker worker; // each worker makes its own trial pool
} Replaying;

const char *status_name(ReplayStatus status) {
    return STATUS_NAMES[status];
}

ReplayStatus replayed_status(const json_t *result) {
    for (ReplayStatus status = 0; status < STATUS_COUNT; status++)
        if (g_strcmp0(result_text(result, "status"), STATUS_NAMES[status]) == 0)
            return status;
    return STATUS_UNDECIDED;
}

static bool is_bad_object(const char *signature) {
    return signature && g_str_has_prefix(signature, BAD_OBJECT);
}

static ReplayStatus compare(Expectation expectation, const json_t *result) {
    Expected actual = expected_from(result_verdict(result));
    if (result_is_unfinished(result))
        return STATUS_UNDECIDED;
    // A known crash may come in other words, but it does not excuse a backend that claims success.
    if (is_bad_object(result_text(result, "signature")) && !is_bad_object(expectation.signature))
        return STATUS_REGRESSION;
    if (result_is_fault(result))
        return actual == expectation.outcome ? STATUS_KNOWN : STATUS_REGRESSION;
    if (actual == EXPECT_PASSES)
        return expects_failure(expectation) ? STATUS_FIXED : STATUS_PASSES;
    if (expectation.outcome == EXPECT_CRASHED && json_is_true(json_object_get(result, "compiles")))
        return STATUS_FIXED;
    if (expectation.has_compiled && json_is_true(json_object_get(result, "declined")))
        return STATUS_REGRESSION;
    return expectation.outcome == EXPECT_UNDECIDED ? STATUS_UNPROVED : STATUS_UNDECIDED;
}

// Before a deadline, one hard proof must not take the time of the cases behind it. Most need far
// less than an even share.
static double share_of_time(const Replaying *replaying, size_t index) {
    static const double EVEN_SHARES = 3, LEAST_SECONDS = 0.2;
    const ReplayJob *job = replaying->job;
    double left = (job->deadline - clock_seconds()) * MAX(job->setup->jobs, 1);
    return MAX(EVEN_SHARES * left / (double)(replaying->paths->len - index), LEAST_SECONDS);
}

static json_t *run_case(const Replaying *replaying, const TestCase *test_case,
                        Expectation expectation, size_t index) {
    Trial trial = test_case->trial;
    trial.check_seconds = MIN(trial.check_seconds, share_of_time(replaying, index));
    // Another release may break another of the case's functions.
    trial.function = NULL;
    if (expectation.outcome == EXPECT_UNDECIDED && !replaying->job->update)
        trial.effort = EFFORT_TEST;
    if (expectation.signature && g_str_has_prefix(expectation.signature, "hang"))
        trial.compile_seconds = reduce_hang_seconds(test_case->size);
    json_t *result = trial_pool_run(replaying->worker.pool, &trial);
    // A crash on stray memory depends on what the backend's process has compiled before.
    trial.effort = EFFORT_COMPILE;
    for (unsigned i = 0; i < FRESH_TRIES && expectation.outcome == EXPECT_CRASHED &&
                         json_is_true(json_object_get(result, "compiles"));
         i++) {
        g_autoptr(TrialPool) fresh = trial_pool_new(1);
        trial_pool_set_deadline(fresh, replaying->worker.deadline);
        json_auto_t *again = trial_pool_run(fresh, &trial);
        if (result_is_fault(again)) {
            json_decref(result);
            result = json_incref(again);
        }
    }
    return result;
}

static bool update_case(const TriageWorker *worker, TestCase *test_case, json_t *result,
                        const char *path, GError **error) {
    g_autofree char *signature = NULL;
    if (result_verdict(result) == VERDICT_REFUTED) {
        g_auto(Reduced) reduced = classify_reduce(worker, test_case, result);
        signature = classify_signature(worker, test_case, &reduced);
    } else if (result_is_fault(result)) {
        signature = g_strdup(result_text(result, "signature"));
    }
    Finding *header = test_case->header;
    g_autofree char *before = finding_print(header);
    bool had_header = header->format;
    if (!had_header) {
        header->flags = test_case->trial.flags;
        finding_add(header, "RUN", "backstop replay %s");
    }
    if (!test_case->trial.hint && json_object_get(result, "counterexample")) {
        g_autofree char *hint = json_dumps(json_object_get(result, "counterexample"), 0);
        finding_add(header, "counterexample", hint);
    }
    expectation_set(header, backend_version(worker->backend),
                    (Expectation){expected_from(result_verdict(result)), .signature = signature});
    g_autofree char *after = finding_print(header);
    if (had_header && g_str_equal(before, after))
        return true;
    json_object_set_new(result, "updated", json_true());
    return finding_write(header, path, error);
}

static json_t *undecided(const char *path, const char *reason) {
    json_t *result = result_new("", path, VERDICT_UNKNOWN);
    result_set(result, "reason", "%s", reason);
    result_set(result, "status", "%s", status_name(STATUS_UNDECIDED));
    return result;
}

static json_t *unreadable(const char *path, const GError *error) {
    return json_pack("{so so}", "location", json_text(path), "error", json_text(error->message));
}

static json_t *replay_case(void *context, size_t index) {
    Replaying *replaying = context;
    const ReplayJob *job = replaying->job;
    const char *path = replaying->paths->pdata[index];
    double start = clock_seconds();
    if (triage_worker_is_late(&replaying->worker))
        return undecided(path, "there was no time left for it");
    triage_worker_open(&replaying->worker);
    g_autoptr(GError) error = NULL;
    g_auto(TestCase) test_case = {0};
    if (!test_case_read(&test_case, job->setup, path, NULL, &error) ||
        !expectations_check(test_case.header, path, &error))
        return unreadable(path, error);
    Expectation expectation = expectation_for(test_case.header, backend_version(job->backend));
    json_auto_t *result = run_case(replaying, &test_case, expectation, index);
    if (triage_worker_is_late(&replaying->worker))
        return undecided(path, "there was no time left for it");
    ReplayStatus status = compare(expectation, result);
    g_autofree char *file = g_path_get_basename(path);
    result_set(result, "location", "%s", path);
    if (result_is_fault(result) || status == STATUS_REGRESSION)
        result_set(result, "identity", "%s %s", file, result_text(result, "verdict"));
    result_set(result, "status", "%s", status_name(status));
    result_set(result, "expected", "%s", expected_name(expectation.outcome));
    if (expectation.signature)
        result_set(result, "expected_signature", "%s", expectation.signature);
    json_object_del(result, "compile_seconds");
    json_object_del(result, "compiles");
    json_object_del(result, "declined");
    bool is_unfinished = result_is_unfinished(result);
    json_object_del(result, "error");
    json_object_del(result, "unfinished");
    json_object_set_new(result, "seconds", json_real(clock_seconds() - start));
    if (job->update && !is_unfinished && g_str_has_suffix(path, ".ll") &&
        !update_case(&replaying->worker, &test_case, result, path, &error))
        return unreadable(path, error);
    return json_incref(result);
}

static void take_result(void *context, size_t index, json_t *answer, const char *failure) {
    const Replaying *replaying = context;
    json_auto_t *result =
        answer ? json_incref(answer) : undecided(replaying->paths->pdata[index], failure);
    replaying->job->report(replaying->job->context, result);
}

void replay_run(const ReplayJob *job) {
    const Setup *setup = job->setup;
    g_autoptr(GPtrArray) paths = g_ptr_array_new();
    for (unsigned i = setup->shard; i < job->paths->len; i += setup->shards)
        g_ptr_array_add(paths, job->paths->pdata[i]);
    Replaying replaying = {job, paths, {setup, job->backend, NULL, job->deadline}};
    pool_run(&(PoolJob){paths->len, setup->jobs, 0, &replaying, replay_case, take_result});
}
