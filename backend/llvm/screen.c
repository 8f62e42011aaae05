#include "backend/llvm/screen.h"

#include "support/child.h"
#include "support/error.h"
#include "support/text.h"

#include <fcntl.h>
#include <llvm-c/Support.h>
#include <math.h>
#include <signal.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MAX_NESTING = 4096, LEAST_READ_SECONDS = 5, READ_SECONDS_PER_MIB = 2 };

typedef struct LimitedRead {
    void (*read)(void *context, GError **error);
    void *context;
    time_t cpu_seconds; // so that a busy machine refuses nothing
} LimitedRead;

bool screen_nesting(const char *name, const char *text, GError **error) {
    char closer = 0; // of the string or comment that the scan is in
    for (unsigned line = 1, depth = 0; *text; line += *text++ == '\n') {
        if (closer)
            closer = *text == closer ? 0 : closer;
        else if (*text == '"' || *text == ';')
            closer = *text == ';' ? '\n' : '"';
        else if (strchr("([{<", *text) && ++depth > MAX_NESTING)
            return fail(error, "%s:%u: brackets nest more than %d deep", name, line, MAX_NESTING);
        else if (strchr(")]}>", *text) && depth)
            depth--;
    }
    return true;
}

static void read_quietly(int channel, void *context) {
    const LimitedRead *reading = context;
    int quiet = open("/dev/null", O_WRONLY | O_CLOEXEC);
    if (quiet >= 0)
        dup2(quiet, STDERR_FILENO);
    signal(SIGPROF, SIG_DFL);
    setitimer(ITIMER_PROF, &(struct itimerval){.it_value.tv_sec = reading->cpu_seconds}, NULL);
    // Upgrading debug information aborts on an invalid module, before the verifier can explain.
    LLVMParseCommandLineOptions(2, (const char *[]){"", "-disable-auto-upgrade-debug-info"}, "");
    g_autoptr(GError) error = NULL;
    reading->read(reading->context, &error);
    channel_send(channel, error ? error->message : "", error ? strlen(error->message) : 0);
}

bool screen_in_child(const char *name, size_t size, void (*read)(void *context, GError **error),
                     void *context, GError **error) {
    LimitedRead reading = {read, context,
                           LEAST_READ_SECONDS + (time_t)(READ_SECONDS_PER_MIB * size >> 20)};
    Child child = child_start(read_quietly, &reading);
    g_autoptr(GBytes) problem = channel_receive(child.channel, INFINITY);
    int status = child_stop(&child);
    if (problem)
        return !g_bytes_get_size(problem) || fail(error, "%s", text_of_bytes(problem));
    if (WIFSIGNALED(status) && WTERMSIG(status) == SIGPROF)
        return fail(error, "%s: damaged or nested too deeply: LLVM's reader took more than %ld s",
                    name, reading.cpu_seconds);
    g_autofree char *ending = wait_status_describe(status);
    return fail(error, "%s: damaged or nested too deeply: LLVM's reader ended with %s", name,
                ending);
}
