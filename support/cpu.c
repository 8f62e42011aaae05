#include "support/cpu.h"

#include "support/arena.h"
#include "support/clock.h"

#include <time.h>
#include <unistd.h>

// Fields of /proc/PID/stat, counted from the one after the name.
enum { FIELD_PARENT = 1, FIELD_FIRST_TIME = 11, TIME_FIELDS = 4 };

typedef struct Process {
    pid_t pid, parent;
    bool wants_cpu;
    uint64_t ticks; // its own, and those of the children that it has reaped
} Process;

static bool read_process(const char *name, Process *process) {
    g_autofree char *path = g_build_filename("/proc", name, "stat", NULL);
    g_autofree char *text = NULL;
    if (!g_ascii_isdigit(*name) || !g_file_get_contents(path, &text, NULL, NULL) ||
        !strrchr(text, ')'))
        return false;
    g_auto(GStrv) fields = g_strsplit(g_strchug(strrchr(text, ')') + 1), " ", -1);
    if (g_strv_length(fields) < FIELD_FIRST_TIME + TIME_FIELDS)
        return false;
    *process =
        (Process){(pid_t)g_ascii_strtoll(name, NULL, 10),
                  (pid_t)g_ascii_strtoll(fields[FIELD_PARENT], NULL, 10), *fields[0] == 'R', 0};
    for (size_t i = 0; i < TIME_FIELDS; i++)
        process->ticks += g_ascii_strtoull(fields[FIELD_FIRST_TIME + i], NULL, 10);
    return true;
}

static uint64_t ticks_under(const GArray *processes, pid_t pid) {
    uint64_t ticks = 0;
    FOR_EACH (Process, process, processes) {
        if (process->pid == pid)
            ticks += process->ticks;
        else if (process->parent == pid)
            ticks += ticks_under(processes, process->pid);
    }
    return ticks;
}

double cpu_seconds(void) {
    g_autoptr(GArray) processes = g_array_new(false, false, sizeof(Process));
    g_autoptr(GDir) directory = g_dir_open("/proc", 0, NULL);
    Process process;
    for (const char *name; directory && (name = g_dir_read_name(directory));)
        if (read_process(name, &process))
            g_array_append_val(processes, process);
    return (double)ticks_under(processes, getpid()) / (double)sysconf(_SC_CLK_TCK);
}

double cpu_seconds_of(pid_t pid) {
    clockid_t clock = 0;
    struct timespec time = {0};
    if (clock_getcpuclockid(pid, &clock) == 0)
        clock_gettime(clock, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

double cpu_seconds_owed(pid_t pid, double since, double limit) {
    static const double LEAST_WAIT = 0.01;
    g_autofree char *name = g_strdup_printf("%d", pid);
    Process process;
    double owed = limit / 2 - (cpu_seconds_of(pid) - since);
    return owed > LEAST_WAIT && read_process(name, &process) && process.wants_cpu ? owed : 0;
}

bool cpu_wait_for(pid_t pid, double since, double limit,
                  bool (*is_done_by)(void *context, double deadline), void *context) {
    double wait = limit;
    while (wait > 0 && !is_done_by(context, clock_seconds() + wait))
        wait = cpu_seconds_owed(pid, since, limit);
    return wait > 0;
}
