#include "reducers/trial_pool.h"

#include "support/child.h"
#include "support/clock.h"
#include "support/pool.h"

#include <glib/gstdio.h>
#include <math.h>

#include <signal.h>

// A trial keeps its own time limits. These only catch a worker that hangs.
static const double SPARE_SECONDS = 30;

struct TrialPool {
    unsigned count;
    double deadline;
    Pool *processes;
    char *test_paths[]; // of each worker, once it has been given a user's test
};

static volatile sig_atomic_t interrupt;

static void note_interrupt(int number) {
    interrupt = number;
}

void trials_catch_interrupts(void) {
    signal(SIGINT, note_interrupt);
    signal(SIGTERM, note_interrupt);
}

int trials_interrupted(void) {
    return interrupt;
}

TrialPool *trial_pool_new(unsigned workers) {
    TrialPool *pool = g_malloc0(sizeof(TrialPool) + workers * sizeof(char *));
    pool->processes = pool_new(workers);
    pool->count = workers;
    pool->deadline = INFINITY;
    return pool;
}

void trial_pool_set_deadline(TrialPool *pool, double deadline) {
    pool->deadline = deadline;
}

void trial_pool_free(TrialPool *pool) {
    pool_free(pool->processes);
    for (unsigned i = 0; i < pool->count; i++) {
        if (pool->test_paths[i])
            g_remove(pool->test_paths[i]);
        g_free(pool->test_paths[i]);
    }
    g_free(pool);
}

unsigned trial_pool_workers(const TrialPool *pool) {
    return pool->count;
}

static void serve(int channel, G_GNUC_UNUSED void *context) {
    g_autoptr(TrialRunner) runner = trial_runner_new();
    for (json_t *request; (request = worker_next_request(channel)); json_decref(request)) {
        g_autoptr(Trial) trial = struct_from_json(&TRIAL_TYPE, request);
        g_autoptr(Result) result = trial_run(runner, *trial);
        json_auto_t *answer = struct_to_json(&RESULT_TYPE, result);
        worker_send(channel, answer);
    }
}

static unsigned count_functions(const char *text) {
    unsigned count = 1;
    while ((text = strstr(text, "\ndefine ")))
        count++, text++;
    return count;
}

void trial_pool_begin(TrialPool *pool, unsigned index, const Trial *trial) {
    pool_set_deadline(pool->processes, index, pool->deadline);
    if (clock_seconds() >= pool->deadline)
        return;
    if (pool_state(pool->processes, index) == WORKER_STOPPED)
        pool_start(pool->processes, index, serve, NULL);

    if (trial->test && !pool->test_paths[index]) {
        g_autoptr(GError) error = NULL;
        int file = g_file_open_tmp("backstop-XXXXXX.ll", &pool->test_paths[index], &error);
        if (file < 0)
            pool->test_paths[index] = g_build_filename(g_get_tmp_dir(), "backstop.ll", NULL);
        else
            g_close(file, NULL);
    }
    Trial own = *trial;
    own.test_path = pool->test_paths[index];
    json_auto_t *request = struct_to_json(&TRIAL_TYPE, &own);
    double seconds =
        2 * trial->compile_seconds + trial->check_seconds * count_functions(trial->text);
    double deadline = clock_seconds() + SPARE_SECONDS + (trial->base ? 3 : 1) * seconds;
    pool_set_deadline(pool->processes, index, fmin(deadline, pool->deadline));
    pool_request(pool->processes, index, request);
}

Result *trial_pool_finish(TrialPool *pool, unsigned index) {
    json_auto_t *answer = NULL;
    while (!interrupt && !(answer = pool_receive(pool->processes, index)) &&
           pool_state(pool->processes, index) == WORKER_RUNNING)
        pool_poll(pool->processes);
    if (answer)
        return struct_from_json(&RESULT_TYPE, answer);
    g_autofree char *ending = wait_status_describe(pool_stop(pool->processes, index));
    Result *result = result_new("", "", VERDICT_UNKNOWN);
    result->unfinished = true;
    if (interrupt)
        text_set(&result->reason, "interrupted");
    else if (clock_seconds() >= pool->deadline)
        text_set(&result->reason, NO_TIME);
    else
        text_format(&result->reason, "the checker ended with %s", ending);
    return result;
}

Result *trial_pool_run(TrialPool *pool, const Trial *trial) {
    trial_pool_begin(pool, 0, trial);
    return trial_pool_finish(pool, 0);
}
