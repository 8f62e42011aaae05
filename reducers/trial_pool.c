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
    for (json_t *trial; (trial = worker_next_request(channel)); json_decref(trial)) {
        json_auto_t *result = trial_run(runner, trial, result_text(trial, "test_path"));
        worker_send(channel, result);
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
    json_auto_t *packed = trial_pack(trial);
    if (trial->test && !pool->test_paths[index]) {
        g_autoptr(GError) error = NULL;
        int file = g_file_open_tmp("backstop-XXXXXX.ll", &pool->test_paths[index], &error);
        if (file < 0)
            pool->test_paths[index] = g_build_filename(g_get_tmp_dir(), "backstop.ll", NULL);
        else
            g_close(file, NULL);
    }
    if (trial->test)
        result_set(packed, "test_path", "%s", pool->test_paths[index]);
    double deadline = clock_seconds() + SPARE_SECONDS + 2 * trial->compile_seconds +
                      trial->check_seconds * count_functions(trial->text);
    pool_set_deadline(pool->processes, index, fmin(deadline, pool->deadline));
    pool_request(pool->processes, index, packed);
}

json_t *trial_pool_finish(TrialPool *pool, unsigned index) {
    json_t *result = NULL;
    while (!interrupt && !(result = pool_receive(pool->processes, index)) &&
           pool_state(pool->processes, index) == WORKER_RUNNING)
        pool_poll(pool->processes);
    if (result)
        return result;
    g_autofree char *ending = wait_status_describe(pool_stop(pool->processes, index));
    result = result_new("", "", VERDICT_UNKNOWN);
    json_object_set_new(result, "unfinished", json_true());
    if (interrupt)
        result_set(result, "reason", "interrupted");
    else if (clock_seconds() >= pool->deadline)
        result_set(result, "reason", "there was no time left for it");
    else
        result_set(result, "reason", "the checker ended with %s", ending);
    return result;
}

json_t *trial_pool_run(TrialPool *pool, const Trial *trial) {
    trial_pool_begin(pool, 0, trial);
    return trial_pool_finish(pool, 0);
}
