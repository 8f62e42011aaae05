#include "reducers/jury.h"

#include "support/child.h"
#include "support/clock.h"

#include <glib/gstdio.h>
#include <math.h>
#include <poll.h>
#include <signal.h>

// A trial keeps its own time limits. These only catch a worker that has lost its way.
static const double SPARE_SECONDS = 30;
static const double POLL_SECONDS = 0.2;

typedef struct Worker {
    Child child;
    double deadline;
    char *test_path; // once it has been given a user's test
} Worker;

struct Jury {
    unsigned count;
    double deadline;
    Worker workers[];
};

static volatile sig_atomic_t interrupt;

static void note_interrupt(int number) {
    interrupt = number;
}

void jury_catch_interrupts(void) {
    signal(SIGINT, note_interrupt);
    signal(SIGTERM, note_interrupt);
}

int jury_interrupted(void) {
    return interrupt;
}

Jury *jury_new(unsigned workers) {
    Jury *jury = g_malloc0(sizeof(Jury) + workers * sizeof(Worker));
    jury->count = workers;
    jury->deadline = INFINITY;
    return jury;
}

void jury_set_deadline(Jury *jury, double deadline) {
    jury->deadline = deadline;
}

void jury_free(Jury *jury) {
    for (unsigned i = 0; jury && i < jury->count; i++) {
        Worker *worker = &jury->workers[i];
        child_stop(&worker->child);
        if (worker->test_path)
            g_remove(worker->test_path);
        g_free(worker->test_path);
    }
    g_free(jury);
}

unsigned jury_workers(const Jury *jury) {
    return jury->count;
}

static void send_json(int channel, const json_t *value) {
    g_autofree char *text = json_dumps(value, JSON_COMPACT);
    channel_send(channel, text, text ? strlen(text) : 0);
}

static json_t *receive_json(int channel) {
    g_autoptr(GBytes) message = channel_receive(channel, INFINITY);
    return message ? json_loadb(g_bytes_get_data(message, NULL), g_bytes_get_size(message), 0, NULL)
                   : NULL;
}

static void serve(int channel, G_GNUC_UNUSED void *context) {
    g_autoptr(TrialRunner) runner = trial_runner_new();
    for (json_t *trial; (trial = receive_json(channel)); json_decref(trial)) {
        json_auto_t *result = trial_run(runner, trial, result_text(trial, "test_path"));
        send_json(channel, result);
    }
}

static unsigned count_functions(const char *text) {
    unsigned count = 1;
    while ((text = strstr(text, "\ndefine ")))
        count++, text++;
    return count;
}

void jury_begin(Jury *jury, unsigned index, const Trial *trial) {
    Worker *worker = &jury->workers[index];
    worker->deadline = jury->deadline;
    if (clock_seconds() >= jury->deadline)
        return;
    if (!worker->child.pid)
        worker->child = child_start(serve, NULL);
    json_auto_t *packed = trial_pack(trial);
    if (trial->test && !worker->test_path) {
        g_autoptr(GError) error = NULL;
        int file = g_file_open_tmp("backstop-XXXXXX.ll", &worker->test_path, &error);
        if (file < 0)
            worker->test_path = g_build_filename(g_get_tmp_dir(), "backstop.ll", NULL);
        else
            g_close(file, NULL);
    }
    if (trial->test)
        result_set(packed, "test_path", "%s", worker->test_path);
    worker->deadline = clock_seconds() + SPARE_SECONDS + 2 * trial->compile_seconds +
                       trial->check_seconds * count_functions(trial->text);
    worker->deadline = fmin(worker->deadline, jury->deadline);
    send_json(worker->child.channel, packed);
}

static bool await(const Worker *worker) {
    while (!interrupt && clock_seconds() < worker->deadline) {
        struct pollfd wanted = {worker->child.channel, POLLIN, 0};
        if (poll(&wanted, 1, poll_milliseconds(clock_seconds() + POLL_SECONDS)) > 0)
            return true;
    }
    return false;
}

json_t *jury_finish(Jury *jury, unsigned index) {
    Worker *worker = &jury->workers[index];
    json_t *result = await(worker) ? receive_json(worker->child.channel) : NULL;
    if (result)
        return result;
    g_autofree char *ending = wait_status_describe(child_stop(&worker->child));
    result = result_new("", "", VERDICT_UNKNOWN);
    json_object_set_new(result, "unfinished", json_true());
    if (interrupt)
        result_set(result, "reason", "interrupted");
    else if (clock_seconds() >= jury->deadline)
        result_set(result, "reason", "there was no time left for it");
    else
        result_set(result, "reason", "the checker ended with %s", ending);
    return result;
}

json_t *jury_run(Jury *jury, const Trial *trial) {
    jury_begin(jury, 0, trial);
    return jury_finish(jury, 0);
}
