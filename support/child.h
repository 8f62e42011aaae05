// A forked copy of this process that exchanges messages with it, and never outlives it.
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <sys/types.h>

typedef struct Child {
    pid_t pid; // 0 if there is none
    int channel;
} Child;

// The child runs `serve` with its end of the channel and default signal handlers, then exits.
Child child_start(void (*serve)(int channel, void *context), void *context);
// Kills the child if it still runs. Returns its wait status.
int child_stop(Child *child);
// Leaves it unreaped, so that its number, and its group's, is not given to another.
bool child_has_exited(pid_t pid);

// False if the other end has gone.
bool channel_send(int channel, const void *data, size_t size);
// Bytes as they are, for a reader that does not use channel_receive.
bool channel_write(int channel, const char *data, size_t size);
// Whether there is something to read, or the other end has gone, by `deadline`.
bool channel_wait(int channel, double deadline);
// The next message, with a NUL after its last byte. NULL if the other end has gone, or at
// `deadline` (see clock.h; may be INFINITY).
GBytes *channel_receive(int channel, double deadline);

// For a process just forked from `parent`: it dies with the parent, and leaves no core file.
void child_bind(pid_t parent);
// The time left until `deadline`, as poll() takes it.
int poll_milliseconds(double deadline);
// "exit status 3", "signal 11 (Segmentation fault)". The caller frees it.
char *wait_status_describe(int status);
