#include "support/child.h"

#include "support/clock.h"

#include <errno.h>
#include <math.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

void child_bind(pid_t parent) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() != parent)
        _exit(EXIT_FAILURE);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
}

Child child_start(void (*serve)(int channel, void *context), void *context) {
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
        g_error("cannot make a socket pair: %s", g_strerror(errno));
    fflush(NULL);
    pid_t parent = getpid(), pid = fork();
    if (pid < 0)
        g_error("cannot start a process: %s", g_strerror(errno));
    if (pid == 0) {
        child_bind(parent);
        signal(SIGINT, SIG_DFL);
        signal(SIGTERM, SIG_DFL);
        signal(SIGPIPE, SIG_DFL);
        close(ends[0]);
        serve(ends[1], context);
        fflush(NULL);
        _exit(EXIT_SUCCESS);
    }
    close(ends[1]);
    return (Child){pid, ends[0]};
}

int child_stop(Child *child) {
    int status = 0;
    if (child->pid) {
        kill(child->pid, SIGKILL);
        TEMP_FAILURE_RETRY(waitpid(child->pid, &status, 0));
        close(child->channel);
    }
    *child = (Child){0};
    return status;
}

bool child_has_exited(pid_t pid) {
    siginfo_t info = {0};
    return waitid(P_PID, pid, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid;
}

bool channel_write(int channel, const char *data, size_t size) {
    while (size) {
        ssize_t sent = TEMP_FAILURE_RETRY(send(channel, data, size, MSG_NOSIGNAL));
        if (sent < 0)
            return false;
        data += sent;
        size -= sent;
    }
    return true;
}

bool channel_send(int channel, const void *data, size_t size) {
    return channel_write(channel, (const char *)&size, sizeof size) &&
           channel_write(channel, data, size);
}

int poll_milliseconds(double deadline) {
    return (int)fmin(fmax(ceil((deadline - clock_seconds()) * 1000), 0), INT_MAX);
}

bool channel_wait(int channel, double deadline) {
    struct pollfd wanted = {channel, POLLIN, 0};
    return TEMP_FAILURE_RETRY(poll(&wanted, 1, poll_milliseconds(deadline))) > 0;
}

static bool receive_all(int channel, char *data, size_t size, double deadline) {
    while (size) {
        if (!channel_wait(channel, deadline))
            return false;
        ssize_t received = TEMP_FAILURE_RETRY(read(channel, data, size));
        if (received <= 0)
            return false;
        data += received;
        size -= received;
    }
    return true;
}

GBytes *channel_receive(int channel, double deadline) {
    size_t size = 0;
    if (!receive_all(channel, (char *)&size, sizeof size, deadline))
        return NULL;
    char *data = g_malloc(size + 1);
    data[size] = 0;
    g_autoptr(GBytes) message = g_bytes_new_take(data, size);
    // A message that has begun is on its way, and half of one would spoil the channel.
    if (!receive_all(channel, data, size, fmax(deadline, clock_seconds() + 1)))
        return NULL;
    return g_steal_pointer(&message);
}

char *wait_status_describe(int status) {
    if (WIFSIGNALED(status))
        return g_strdup_printf("signal %d (%s)", WTERMSIG(status), g_strsignal(WTERMSIG(status)));
    return g_strdup_printf("exit status %d", WEXITSTATUS(status));
}
