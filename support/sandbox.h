// Runs a program that holds code under test, so that the code cannot reach the host.
//
// The program is trusted until it writes its first byte, which lets it load itself. From then on a
// seccomp filter holds back every system call, except those on its own memory, signals and
// standard streams. It gets no other descriptor, and of the environment only its search paths.
#pragma once

#include "support/child.h"

typedef struct Sandbox {
    Child child;      // the channel is its standard input and output
    int listener;     // where the calls that the filter holds back arrive
    int errors;       // a file that holds its standard error
    bool has_refused; // it made such a call, and will never go on
} Sandbox;

// The path at which the program finds the `file` that it was started with.
#define SANDBOX_FILE "/proc/self/fd/3"

// Returns once the program has written something. `file` may be NULL. Fails, with nothing run, if
// the kernel cannot confine it.
bool sandbox_start(Sandbox *sandbox, const char *const *argv, GBytes *file, GError **error);
// False if the program ends, makes a call that is held back, or misses the deadline.
bool sandbox_read(Sandbox *sandbox, void *bytes, size_t size, double deadline);
// Kills it, and returns its wait status. `errors`, if given, receives the start of what it printed
// there, which the caller frees.
int sandbox_stop(Sandbox *sandbox, char **errors);
