#include "support/process.h"

#include "support/child.h"
#include "support/clock.h"
#include "support/cpu.h"
#include "support/error.h"
#include "support/tools.h"

#include <errno.h>
#include <math.h>
#include <poll.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { STREAMS = 2, MAX_OUTPUT_BYTES = 1 << 30, REAP_MICROSECONDS = 200 };
static const double GRACE_SECONDS = 2;

typedef struct Running {
    const ProcessSpec *spec;
    pid_t parent, pid;
    struct pollfd pipes[STREAMS]; // standard output and error; negative once they end
    GString *captured[STREAMS];
} Running;

// In a group of its own, Ctrl-C does not look like its crash, and its children die with it.
static void set_up_child(void *data) {
    const Running *running = data;
    size_t limit = running->spec->memory_limit;
    child_bind(running->parent);
    setpgid(0, 0);
    if (limit)
        setrlimit(RLIMIT_DATA, &(struct rlimit){limit, limit});
}

static char **make_environment(const char *setting) {
    if (!setting)
        return NULL;
    g_auto(GStrv) parts = g_strsplit(setting, "=", 2);
    return g_environ_setenv(g_get_environ(), parts[0], parts[1], true);
}

static bool start(Running *running, GError **error) {
    const ProcessSpec *spec = running->spec;
    if (!spec->directory && !tool_require(spec->argv[0], error))
        return false;
    g_auto(GStrv) environment = make_environment(spec->environment);
    int input = memfd_create("input", MFD_CLOEXEC);
    bool started = input >= 0 && (!spec->input_size || pwrite(input, spec->input, spec->input_size,
                                                              0) == (ssize_t)spec->input_size);
    if (!started)
        fail(error, "cannot hold the input of %s: %s", spec->argv[0], g_strerror(errno));
    started = started && g_spawn_async_with_pipes_and_fds(
                             spec->directory, spec->argv, (const char *const *)environment,
                             G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD, set_up_child, running,
                             input, -1, -1, NULL, NULL, 0, &running->pid, NULL,
                             &running->pipes[0].fd, &running->pipes[1].fd, error);
    if (input >= 0)
        close(input);
    return started;
}

static void read_stream(struct pollfd *pipe, GString *captured) {
    char buffer[1 << 16];
    ssize_t size = TEMP_FAILURE_RETRY(read(pipe->fd, buffer, sizeof buffer));
    if (size <= 0) {
        close(pipe->fd);
        pipe->fd = -1;
    } else if (captured->len < MAX_OUTPUT_BYTES) {
        g_string_append_len(captured, buffer, size);
    }
}

// False if the deadline comes first.
static bool capture_until_exit(void *context, double deadline) {
    Running *running = context;
    while (clock_seconds() < deadline) {
        if (running->pipes[0].fd < 0 && running->pipes[1].fd < 0) {
            if (child_has_exited(running->pid))
                return true;
            g_usleep(REAP_MICROSECONDS);
        } else if (poll(running->pipes, STREAMS, poll_milliseconds(deadline)) > 0) {
            for (size_t i = 0; i < STREAMS; i++)
                if (running->pipes[i].revents)
                    read_stream(&running->pipes[i], running->captured[i]);
        }
    }
    return false;
}

bool process_run(const ProcessSpec *spec, ProcessResult *result, GError **error) {
    *result = (ProcessResult){0};
    Running running = {spec, getpid(), .pipes = {{.events = POLLIN}, {.events = POLLIN}}};
    if (!start(&running, error))
        return false;
    for (size_t i = 0; i < STREAMS; i++)
        running.captured[i] = g_string_new(NULL);
    double limit = spec->timeout_seconds > 0 ? spec->timeout_seconds : INFINITY;
    result->timed_out = spec->timeout_signal
                            ? !cpu_wait_for(running.pid, 0, limit, capture_until_exit, &running)
                            : !capture_until_exit(&running, clock_seconds() + limit);
    if (result->timed_out && spec->timeout_signal) {
        kill(-running.pid, spec->timeout_signal);
        capture_until_exit(&running, clock_seconds() + GRACE_SECONDS);
    }
    kill(-running.pid, SIGKILL);
    TEMP_FAILURE_RETRY(waitpid(running.pid, &result->status, 0));
    for (size_t i = 0; i < STREAMS; i++)
        if (running.pipes[i].fd >= 0)
            close(running.pipes[i].fd);
    result->output = g_string_free_to_bytes(running.captured[0]);
    result->errors = g_string_free(running.captured[1], false);
    return true;
}

bool process_succeeded(const ProcessResult *result) {
    return !result->timed_out && result->status == 0;
}

void process_result_clear(ProcessResult *result) {
    g_clear_pointer(&result->output, g_bytes_unref);
    g_clear_pointer(&result->errors, g_free);
}

GBytes *process_output(const ProcessSpec *spec, GError **error) {
    g_auto(ProcessResult) result = {0};
    if (!process_run(spec, &result, error))
        return NULL;
    if (process_succeeded(&result))
        return g_steal_pointer(&result.output);
    g_autofree char *name = g_path_get_basename(spec->argv[0]);
    g_autofree char *ending = wait_status_describe(result.status);
    if (result.timed_out)
        fail(error, "%s did not finish in %g s", name, spec->timeout_seconds);
    else
        fail(error, "%s failed with %s%s%s", name, ending, *result.errors ? ":\n" : "",
             g_strchomp(result.errors));
    return NULL;
}
