// Runs another program: no shell, output captured, and it never outlives this process.
#pragma once

#include <glib.h>
#include <stdbool.h>

// The path of an LLVM tool of the release that backstop was built with: LLVM_TOOL("ld.lld").
#define LLVM_TOOL(name) BACKSTOP_LLVM_TOOLS "/" name

typedef struct ProcessSpec {
    const char *const *argv; // NULL-terminated; argv[0] is looked up on $PATH
    const void *input;       // its standard input, `input_size` bytes
    size_t input_size;
    double timeout_seconds; // 0 for no limit
    int timeout_signal;     // if set, sent a moment before the kill, so that it can say where it is
    size_t memory_limit;    // in bytes; 0 for none
    const char *directory;  // to run in, or NULL
    const char *environment; // one more NAME=VALUE, or NULL
} ProcessSpec;

typedef struct ProcessResult {
    bool timed_out;
    int status;     // as from waitpid
    GBytes *output; // with a NUL after its last byte
    char *errors;   // standard error
} ProcessResult;

// Fails only if the program cannot be started. Keeps the first GiB of each stream.
bool process_run(const ProcessSpec *spec, ProcessResult *result, GError **error);
// Whether it exited by itself, with status 0.
bool process_succeeded(const ProcessResult *result);
void process_result_clear(ProcessResult *result);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ProcessResult, process_result_clear)

// The standard output of a program that must succeed; else an error that quotes what it printed.
GBytes *process_output(const ProcessSpec *spec, GError **error);
