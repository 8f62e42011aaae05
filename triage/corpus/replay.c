#include "triage/corpus/replay.h"

#include "support/clock.h"
#include "support/pool.h"
#include "triage/cause/diagnose.h"
#include "triage/corpus/expectation.h"
#include "verify/result/change.h"
#include "verify/validate/validate.h"

enum { FRESH_TRIES = 2 };

static const char *const STATUS_NAMES[STATUS_COUNT + 1] = {
    [STATUS_PASSES] = "passes",         [STATUS_UNPROVED] = "unproved",
    [STATUS_KNOWN] = "known failure",   [STATUS_FIXED] = "fixed",
    [STATUS_REGRESSION] = "regression", [STATUS_UNDECIDED] = "undecided",
    [STATUS_IDENTICAL] = "identical"};

static const StructMember REPLAYED_CASE_MEMBERS[] = {
    {MEMBER_AS("verdict", ReplayedCase, result, INLINE), .type = &RESULT_TYPE},
    {MEMBER(ReplayedCase, error, TEXT)},
    {MEMBER(ReplayedCase, status, ENUM), .names = STATUS_NAMES, .fallback = STATUS_UNDECIDED},
    {MEMBER(ReplayedCase, expected, TEXT)},
    {MEMBER(ReplayedCase, expected_signature, TEXT)},
    {MEMBER(ReplayedCase, updated, FLAG)},
};
const StructType REPLAYED_CASE_TYPE = STRUCT_TYPE(ReplayedCase, REPLAYED_CASE_MEMBERS);

typedef struct Replaying {
    const ReplayJob *job;
    GPtrArray *paths;
    TriageWorker worker; // each worker makes its own trial pool
    ReplayCounts counts;
} Replaying;

const char *status_name(ReplayStatus status) {
    return STATUS_NAMES[status];
}

static bool is_bad_object(const char *signature) {
    return signature && g_str_has_prefix(signature, BAD_OBJECT);
}

static ReplayStatus compare(Expectation expectation, const Result *result) {

    if (result->unfinished)
        return STATUS_UNDECIDED;
    // A known crash may come in other words, but it does not excuse a backend that claims success.
    if (is_bad_object(result->signature) && !is_bad_object(expectation.signature))
        return STATUS_REGRESSION;
    if (result_is_fault(result))
        return identity_equal(identity_of(result), expectation_identity(expectation), SAME_VERDICT)
                   ? STATUS_KNOWN
                   : STATUS_REGRESSION;
    if (expected_from(result->verdict) == EXPECT_PASSES)
        return expects_failure(expectation) ? STATUS_FIXED : STATUS_PASSES;
    if (expectation.outcome == EXPECT_CRASHED && result->compiles)
        return STATUS_FIXED;
    if (expectation.has_compiled && result->declined)
        return STATUS_REGRESSION;
    return expectation.outcome == EXPECT_UNDECIDED ? STATUS_UNPROVED : STATUS_UNDECIDED;
}

static ReplayStatus status_of_change(const Result *result) {
    static const ReplayStatus CHANGED[CHANGE_COUNT] = {[CHANGE_NONE] = STATUS_UNDECIDED,
                                                       [CHANGE_FIXED] = STATUS_FIXED,
                                                       [CHANGE_WEAKENED] = STATUS_UNDECIDED,
                                                       [CHANGE_REGRESSED] = STATUS_REGRESSION};
    if (result->change != CHANGE_SAME)
        return CHANGED[result->change];
    if (result->verdict == VERDICT_IDENTICAL)
        return STATUS_IDENTICAL;
    if (result_is_fault(result))
        return STATUS_KNOWN;
    return expected_from(result->verdict) == EXPECT_PASSES ? STATUS_PASSES : STATUS_UNPROVED;
}

// Before a deadline, one hard proof must not take the time of the cases behind it. Most need far
// less than an even share.
static double share_of_time(const Replaying *replaying, size_t index) {
    static const double EVEN_SHARES = 3, LEAST_SECONDS = 0.2;
    const ReplayJob *job = replaying->job;
    double left = (job->deadline - clock_seconds()) * MAX(job->setup->jobs, 1);
    return MAX(EVEN_SHARES * left / (double)(replaying->paths->len - index), LEAST_SECONDS);
}

static Result *run_case(const Replaying *replaying, const TestCase *test_case,
                        Expectation expectation, size_t index) {
    Trial trial = test_case->trial;
    trial.check_seconds = MIN(trial.check_seconds, share_of_time(replaying, index));
    // Another release may break another of the case's functions.
    trial.function = NULL;
    trial.base = replaying->job->setup->base;
    trial.judges_change = trial.base;
    if (expectation.outcome == EXPECT_UNDECIDED && !replaying->job->update && !trial.base)
        trial.effort = EFFORT_TEST;
    if (signature_is_hang(expectation.signature))
        trial.compile_seconds = reduce_hang_seconds(test_case->size);
    Result *result = trial_pool_run(replaying->worker.pool, &trial);
    // A crash on stray memory depends on what the backend's process has compiled before.
    trial.effort = EFFORT_COMPILE;
    for (unsigned i = 0;
         i < FRESH_TRIES && expectation.outcome == EXPECT_CRASHED && result->compiles; i++) {
        g_autoptr(TrialPool) fresh = trial_pool_new(1);
        trial_pool_set_deadline(fresh, replaying->worker.deadline);
        g_autoptr(Result) again = trial_pool_run(fresh, &trial);
        if (result_is_fault(again)) {
            struct_replace(&result, struct_ref(again));
        }
    }
    return result;
}

static bool update_case(const TriageWorker *worker, TestCase *test_case, ReplayedCase *replayed,
                        const char *path, GError **error) {
    Result *result = replayed->result;
    g_autofree char *signature = NULL;
    if (result->verdict == VERDICT_REFUTED) {
        g_auto(Reduced) reduced = {0};
        g_autoptr(Diagnosis) diagnosis = diagnose(worker, test_case, result, false, &reduced);
        signature = diagnosis ? g_strdup(diagnosis->identity) : NULL;
    } else if (result_is_fault(result)) {
        signature = g_strdup(result->signature);
    }
    Finding *header = test_case->header;
    g_autofree char *before = finding_print(header);
    bool had_header = header->format;
    if (!had_header) {
        header->flags = test_case->trial.flags;
        finding_add(header, KEY_RUN, "backstop replay %s");
    }
    if (!test_case->trial.hint && result->counterexample) {
        g_autofree char *hint = struct_print(&COUNTEREXAMPLE_TYPE, result->counterexample);
        finding_add(header, KEY_COUNTEREXAMPLE, hint);
    }
    expectation_set(header, backend_version(worker->backend),
                    (Expectation){expected_from(result->verdict), .signature = signature});
    g_autofree char *after = finding_print(header);
    if (had_header && g_str_equal(before, after))
        return true;
    replayed->updated = true;
    return finding_write(header, path, error);
}

static ReplayedCase *undecided(const char *path, const char *reason) {
    ReplayedCase *replayed = struct_new(&REPLAYED_CASE_TYPE);
    replayed->result = result_explained("", path, VERDICT_UNKNOWN, reason);
    replayed->status = STATUS_UNDECIDED;
    return replayed;
}

static ReplayedCase *unreadable(const GError *error) {
    ReplayedCase *replayed = struct_new(&REPLAYED_CASE_TYPE);
    text_set(&replayed->error, error->message);
    return replayed;
}

static void *replay_case(void *context, size_t index) {
    Replaying *replaying = context;
    const ReplayJob *job = replaying->job;
    const char *path = replaying->paths->pdata[index];
    double start = clock_seconds();
    if (triage_worker_is_late(&replaying->worker))
        return undecided(path, NO_TIME);
    triage_worker_open(&replaying->worker);
    g_autoptr(GError) error = NULL;
    g_auto(TestCase) test_case = {0};
    if (!test_case_read(&test_case, job->setup, path, NULL, &error) ||
        !expectations_check(test_case.header, path, &error))
        return unreadable(error);
    Expectation expectation = expectation_for(test_case.header, backend_version(job->backend));
    g_autoptr(Result) result = run_case(replaying, &test_case, expectation, index);
    if (triage_worker_is_late(&replaying->worker))
        return undecided(path, NO_TIME);
    g_autoptr(ReplayedCase) replayed = struct_new(&REPLAYED_CASE_TYPE);
    replayed->result = struct_ref(result);
    replayed->status = result->change ? status_of_change(result) : compare(expectation, result);
    g_autofree char *file = g_path_get_basename(path);
    text_set(&result->location, path);
    if (result_is_fault(result) || replayed->status == STATUS_REGRESSION)
        text_format(&result->identity, "%s %s", file, verdict_name(result->verdict));
    text_set(&replayed->expected, expected_name(expectation.outcome));
    text_set(&replayed->expected_signature, expectation.signature);
    bool is_unfinished = result->unfinished;
    result->compile_seconds = 0;
    result->compiles = result->unfinished = false;
    result->declined &= result->change != CHANGE_NONE;
    text_set(&result->error, NULL);
    result_time(result, start);
    if (job->update && !is_unfinished && g_str_has_suffix(path, ".ll") &&
        !update_case(&replaying->worker, &test_case, replayed, path, &error))
        return unreadable(error);
    return g_steal_pointer(&replayed);
}

static void take_case(void *context, size_t index, void *answer, const char *failure) {
    Replaying *replaying = context;
    const ReplayJob *job = replaying->job;
    g_autoptr(ReplayedCase) replayed =
        answer ? struct_ref(answer) : undecided(replaying->paths->pdata[index], failure);
    if (replayed->error) {
        replaying->counts.unreadable++;
    } else {
        if (job->setup->base && !replayed->result->change) {
            result_leave_unjudged(replayed->result);
            replayed->status = STATUS_UNDECIDED;
        }
        if (replayed->status == STATUS_REGRESSION &&
            baseline_has(job->baseline, replayed->result, true)) {
            replayed->status = STATUS_KNOWN;
            replayed->result->known = job->setup->base;
        }
        if (replayed->result->identity)
            baseline_stamp(replayed->result, true);
        replaying->counts.statuses[replayed->status]++;
        replaying->counts.total++;
    }
    job->report(job->context, replayed);
}

ReplayCounts replay_run(const ReplayJob *job) {
    const Setup *setup = job->setup;
    g_autoptr(GPtrArray) paths = setup_own_share(setup, job->paths);
    Replaying replaying = {job, paths, .worker = {setup, job->backend, .deadline = job->deadline}};
    pool_run(&(PoolJob){paths->len, setup->jobs, 0, &REPLAYED_CASE_TYPE, &replaying, replay_case,
                        take_case});
    return replaying.counts;
}

int replay_exit_status(const ReplayCounts *counts, bool update) {
    if (counts->unreadable)
        return EXIT_USAGE;
    if (!update && counts->statuses[STATUS_REGRESSION])
        return EXIT_FAULT;
    return !counts->total || (!update && counts->statuses[STATUS_UNDECIDED]) ? EXIT_UNDECIDED : 0;
}
