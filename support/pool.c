#include "support/pool.h"

#include "support/child.h"
#include "support/clock.h"

#include <math.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

enum { TICK_MILLISECONDS = 100 };

typedef struct Worker {
    Child child;
    GString *unread;
    double deadline;
    bool has_exited, has_ended; // it has ended once all that it wrote has been read
} Worker;

struct Pool {
    unsigned count;
    struct pollfd *channels;
    Worker workers[];
};

Pool *pool_new(unsigned count) {
    Pool *pool = g_malloc0(sizeof(Pool) + count * sizeof(Worker));
    pool->count = count;
    pool->channels = g_new0(struct pollfd, count);
    for (unsigned i = 0; i < count; i++)
        pool->workers[i].unread = g_string_new(NULL);
    return pool;
}

void pool_free(Pool *pool) {
    for (unsigned i = 0; i < pool->count; i++) {
        pool_stop(pool, i);
        g_string_free(pool->workers[i].unread, true);
    }
    g_free(pool->channels);
    g_free(pool);
}

void pool_start(Pool *pool, unsigned index, void (*serve)(int channel, void *context),
                void *context) {
    pool_stop(pool, index);
    Worker *worker = &pool->workers[index];
    *worker = (Worker){child_start(serve, context), worker->unread, .deadline = INFINITY};
}

int pool_stop(Pool *pool, unsigned index) {
    g_string_truncate(pool->workers[index].unread, 0);
    return child_stop(&pool->workers[index].child);
}

void pool_signal(const Pool *pool, unsigned index, int number) {
    if (pool->workers[index].child.pid)
        kill(pool->workers[index].child.pid, number);
}

void pool_set_deadline(Pool *pool, unsigned index, double deadline) {
    pool->workers[index].deadline = deadline;
}

WorkerState pool_state(const Pool *pool, unsigned index) {
    const Worker *worker = &pool->workers[index];
    return !worker->child.pid                    ? WORKER_STOPPED
           : worker->has_ended                   ? WORKER_ENDED
           : clock_seconds() >= worker->deadline ? WORKER_LATE
                                                 : WORKER_RUNNING;
}

void pool_request(Pool *pool, unsigned index, const json_t *request) {
    g_autofree char *text = json_dumps(request, JSON_COMPACT | JSON_ENCODE_ANY);
    channel_send(pool->workers[index].child.channel, text, text ? strlen(text) : 0);
}

void pool_poll(Pool *pool) {
    int wait = TICK_MILLISECONDS;
    for (unsigned i = 0; i < pool->count; i++) {
        Worker *worker = &pool->workers[i];
        bool is_open = worker->child.pid && !worker->has_ended;
        // Its own children may hold the channel open after it has gone.
        worker->has_exited = is_open && child_has_exited(worker->child.pid);
        wait = worker->has_exited ? 0 : wait;
        pool->channels[i] = (struct pollfd){is_open ? worker->child.channel : -1, POLLIN, 0};
    }
    if (poll(pool->channels, pool->count, wait) < 0)
        return;
    for (unsigned i = 0; i < pool->count; i++) {
        Worker *worker = &pool->workers[i];
        char buffer[1 << 16];
        bool is_ready = pool->channels[i].revents;
        ssize_t size =
            is_ready ? TEMP_FAILURE_RETRY(read(worker->child.channel, buffer, sizeof buffer)) : 0;
        if (size > 0)
            g_string_append_len(worker->unread, buffer, size);
        else
            worker->has_ended |= is_ready || worker->has_exited;
    }
}

json_t *pool_receive(Pool *pool, unsigned index) {
    GString *unread = pool->workers[index].unread;
    json_t *message = NULL;
    for (const char *end; !message && (end = memchr(unread->str, '\n', unread->len));) {
        message = json_loadb(unread->str, end - unread->str, JSON_DECODE_ANY, NULL);
        g_string_erase(unread, 0, end + 1 - unread->str);
    }
    return message;
}

json_t *worker_next_request(int channel) {
    g_autoptr(GBytes) text = channel_receive(channel, INFINITY);
    return text ? json_loads(g_bytes_get_data(text, NULL), JSON_DECODE_ANY, NULL) : NULL;
}

bool worker_send(int channel, const json_t *message) {
    g_autofree char *text = json_dumps(message, JSON_COMPACT | JSON_ENCODE_ANY);
    g_autofree char *line = g_strconcat("\n", text ? text : "null", "\n", NULL);
    return channel_write(channel, line, strlen(line));
}

typedef struct ItemOutcome {
    void *answer;
    char *failure;
} ItemOutcome;

static void serve_items(int channel, void *context) {
    const PoolJob *job = context;
    for (json_t *index; (index = worker_next_request(channel)); json_decref(index)) {
        void *answer = job->work(job->context, json_integer_value(index));
        json_auto_t *message = struct_to_json(job->answer_type, answer);
        struct_unref(answer);
        fflush(NULL);
        worker_send(channel, message);
    }
}

static void assign(Pool *pool, unsigned worker, const PoolJob *job, size_t item) {
    if (pool_state(pool, worker) == WORKER_STOPPED || pool_state(pool, worker) == WORKER_ENDED)
        pool_start(pool, worker, serve_items, (void *)job);
    double limit = job->kill_after_seconds;
    pool_set_deadline(pool, worker, limit > 0 ? clock_seconds() + limit : INFINITY);
    json_auto_t *request = json_integer((json_int_t)item);
    pool_request(pool, worker, request);
}

// False if the worker is still at work.
static bool collect(Pool *pool, unsigned worker, const PoolJob *job, ItemOutcome *outcome) {
    json_auto_t *message = pool_receive(pool, worker);
    if (json_is_null(message))
        outcome->failure = g_strdup("the worker gave no answer");
    else
        outcome->answer = struct_from_json(job->answer_type, message);
    WorkerState state = pool_state(pool, worker);
    if (message || state == WORKER_RUNNING)
        return message;
    g_autofree char *ending = wait_status_describe(pool_stop(pool, worker));
    outcome->failure = state == WORKER_ENDED ? g_strdup_printf("the worker ended with %s", ending)
                                             : g_strdup_printf("the worker was stopped after %g s",
                                                               job->kill_after_seconds);
    return true;
}

void pool_run(const PoolJob *job) {
    unsigned count = MIN(MAX(job->workers, 1), job->count);
    g_autoptr(Pool) pool = pool_new(count);
    g_autofree ItemOutcome *outcomes = g_new0(ItemOutcome, job->count);
    g_autofree ItemOutcome **awaited =
        g_new0(ItemOutcome *, count); // NULL for a worker that is free
    for (size_t started = 0, reported = 0; reported < job->count;) {
        for (unsigned i = 0; i < count && started < job->count; i++) {
            if (!awaited[i]) {
                awaited[i] = &outcomes[started];
                assign(pool, i, job, started++);
            }
        }
        pool_poll(pool);
        for (unsigned i = 0; i < count; i++)
            if (awaited[i] && collect(pool, i, job, awaited[i]))
                awaited[i] = NULL;
        for (; reported < started && (outcomes[reported].answer || outcomes[reported].failure);
             reported++) {
            job->done(job->context, reported, outcomes[reported].answer,
                      outcomes[reported].failure);
            struct_unref(outcomes[reported].answer);
            g_free(outcomes[reported].failure);
        }
    }
}
