#include "support/cpu.h"

#include "support/arena.h"

#include <unistd.h>

// Fields of /proc/PID/stat, counted from the one after the name.
enum { FIELD_PARENT = 1, FIELD_FIRST_TIME = 11, TIME_FIELDS = 4 };

typedef struct Process {
    pid_t pid, parent;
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
    *process = (Process){(pid_t)g_ascii_strtoll(name, NULL, 10),
                         (pid_t)g_ascii_strtoll(fields[FIELD_PARENT], NULL, 10), 0};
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
