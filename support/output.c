#include "support/output.h"

#include "support/error.h"
#include "support/file.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static volatile sig_atomic_t failure_status;

static void on_closed_pipe(G_GNUC_UNUSED int number) {
    static const char MESSAGE[] = "backstop: cannot write to a pipe that has been closed\n";
    G_GNUC_UNUSED ssize_t written = write(STDERR_FILENO, MESSAGE, sizeof MESSAGE - 1);
    _exit(failure_status);
}

static void check_at_exit(int status, G_GNUC_UNUSED void *context) {
    if ((fflush(stdout) == 0 && !ferror(stdout)) || status == failure_status)
        return;
    fputs("backstop: cannot write to standard output\n", stderr);
    _exit(failure_status);
}

void output_watch_standard(int status) {
    failure_status = status;
    // The number of a closed stream would go to the next file that is opened, and so would what is
    // written to it. This takes the number, and refuses writes.
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
        if (fcntl(stream, F_GETFD) < 0)
            open("/dev/null", O_RDONLY);
    signal(SIGPIPE, on_closed_pipe);
    on_exit(check_at_exit, NULL);
}

bool output_prepare_folder(const char *path, GError **error) {
    return (g_mkdir_with_parents(path, 0777) == 0 && access(path, W_OK | X_OK) == 0) ||
           fail(error, "cannot write in %s: %s", path, g_strerror(errno));
}

bool output_check_file(const char *path, GError **error) {
    if (g_file_test(path, G_FILE_TEST_IS_DIR))
        return fail(error, "cannot write %s: it is a folder", path);
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *inside = g_build_filename(folder, ".", NULL);
    return g_str_equal(path, "-") || access(file_is_stream(path) ? path : inside, W_OK) == 0 ||
           fail(error, "cannot write %s: %s", path, g_strerror(errno));
}
