#pragma once

#include <glib.h>
#include <llvm-c/Types.h>
#include <stdbool.h>

// Runs LLVM's verifier. The error names the file `name` and, if it can, the line of its `source`.
bool verifier_accepts(LLVMModuleRef module, const char *name, const char *source, GError **error);
