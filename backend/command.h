// Shell lines that show a fault again.
#pragma once

#include "backend/backend.h"

// The line that compiles the IR at `path` as `backend` does with resolved `flags`. It makes
// assembly, or for a crash an object. The caller frees it.
char *command_for_ir(const Backend *backend, const CodegenFlags *flags, const char *path,
                     bool has_crashed);
// The same for any input, with the assembly on standard output, and if `function` is not NULL for
// that alone. What llc cannot take as it is comes through `backstop compile --emit-llvm`.
char *command_for_input(const Backend *backend, const CodegenFlags *flags, const char *path,
                        const char *function, bool has_crashed);
