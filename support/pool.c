#include "support/pool.h"

#include "support/child.h"
#include "support/clock.h"

#include <math.h>
#include <poll.h>
#include <stdio.h>

typedef struct Worker {
    Child child;
    bool busy;
    size_t index;
    double deadline;
} Worker;

typedef struct Outcome {
    json_t *answer;
    char *failure;
} Outcome;

typedef struct Pool {
    const PoolJob *job;
    Outcome *outcomes;
    size_t started, reported;
} Pool;

static void serve(int channel, void *context) {
    const PoolJob *job = ((const Pool *)context)->job;
    for (GBytes *request; (request = channel_receive(channel, INFINITY)); g_bytes_unref(request)) {
        json_auto_t *answer =
            job->work(job->context, *(const size_t *)g_bytes_get_data(request, NULL));
        g_autofree char *text = json_dumps(answer, JSON_COMPACT | JSON_ENCODE_ANY);
        fflush(NULL);
        channel_send(channel, text, text ? strlen(text) : 0);
    }
}

static void assign(Pool *pool, Worker *worker) {
    if (!worker->child.pid)
        worker->child = child_start(serve, pool);
    double limit = pool->job->kill_after_seconds;
    worker->busy = true;
    worker->index = pool->started++;
    worker->deadline = limit > 0 ? clock_seconds() + limit : INFINITY;
    channel_send(worker->child.channel, &worker->index, sizeof worker->index);
}

static void collect(Pool *pool, Worker *worker, bool readable) {
    Outcome *outcome = &pool->outcomes[worker->index];
    worker->busy = false;
    g_autoptr(GBytes) reply = readable ? channel_receive(worker->child.channel, INFINITY) : NULL;
    if (reply) {
        outcome->answer = json_loadb(g_bytes_get_data(reply, NULL), g_bytes_get_size(reply),
                                     JSON_DECODE_ANY | JSON_ALLOW_NUL, NULL);
        outcome->failure = outcome->answer ? NULL : g_strdup("the worker gave no answer");
        return;
    }
    g_autofree char *ending = wait_status_describe(child_stop(&worker->child));
    outcome->failure = readable ? g_strdup_printf("the worker ended with %s", ending)
                                : g_strdup_printf("the worker was stopped after %g s",
                                                  pool->job->kill_after_seconds);
}

static void wait_for_answers(Pool *pool, Worker *workers, size_t count) {
    g_autoptr(GArray) room = g_array_sized_new(false, false, sizeof(struct pollfd), count);
    struct pollfd *channels = (void *)g_array_set_size(room, count)->data;
    double deadline = INFINITY;
    for (size_t i = 0; i < count; i++) {
        channels[i] = (struct pollfd){workers[i].busy ? workers[i].child.channel : -1, POLLIN, 0};
        if (workers[i].busy)
            deadline = fmin(deadline, workers[i].deadline);
    }
    if (poll(channels, count, poll_milliseconds(deadline)) < 0)
        return;
    for (size_t i = 0; i < count; i++)
        if (workers[i].busy && (channels[i].revents || clock_seconds() >= workers[i].deadline))
            collect(pool, &workers[i], channels[i].revents);
}

static void report_in_order(Pool *pool) {
    for (; pool->reported < pool->started; pool->reported++) {
        Outcome *outcome = &pool->outcomes[pool->reported];
        if (!outcome->answer && !outcome->failure)
            return;
        pool->job->done(pool->job->context, pool->reported, outcome->answer, outcome->failure);
        json_decref(outcome->answer);
        g_free(outcome->failure);
    }
}

void pool_run(const PoolJob *job) {
    size_t count = MIN(MAX(job->workers, 1), job->count);
    g_autofree Worker *workers = g_new0(Worker, count);
    g_autofree Outcome *outcomes = g_new0(Outcome, job->count);
    Pool pool = {.job = job, .outcomes = outcomes};
    while (pool.reported < job->count) {
        for (size_t i = 0; i < count && pool.started < job->count; i++)
            if (!workers[i].busy)
                assign(&pool, &workers[i]);
        wait_for_answers(&pool, workers, count);
        report_in_order(&pool);
    }
    for (size_t i = 0; i < count; i++)
        child_stop(&workers[i].child);
}
