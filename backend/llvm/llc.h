// Runs an llc.
#pragma once

#include "backend/driver.h"

typedef struct LlcProgram {
    const char *path;
    bool is_sanitised; // its shadow memory does not fit under a memory limit
} LlcProgram;

// `text` is the request's module, as this llc reads it.
Compiled llc_compile(LlcProgram *program, const CompileRequest *request, const char *text);
// Fails, in llc's words, if it does not take `switches`.
bool llc_accepts_switches(const char *path, const char *switches, GError **error);
// Whether it can read the file as it is.
bool llc_reads(const char *path, const CodegenFlags *flags, const char *file);
