// The CPUs and features that a release of LLVM has, read from what -mcpu=help prints.
#pragma once

#include "backend/backend.h"

// That text for the built-in LLVM. It lasts as long as the process.
const char *cpus_builtin(const char *target);

// A text with no lists, as a wrapper may print, is given the benefit of the doubt.
bool cpus_has_cpu(const char *help, const char *cpu);
bool cpus_has_feature(const char *help, const char *feature);
// Fails unless it has the CPU and features of resolved `flags`, and the CPU of each function of
// `module` (may be NULL). `owner` stands for it in the error.
bool cpus_accept(const char *help, const char *owner, const CodegenFlags *flags,
                 LLVMModuleRef module, GError **error);

// Resolved `flags`, with the features that the built-in LLVM has, and its last CPU in place of one
// that it lacks.
CodegenFlags cpus_nearest_builtin(CodegenFlags flags);
