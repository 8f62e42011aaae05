// Respells a module for an older release of LLVM. What it drops only ever promised something to
// the optimiser, so code that is right for the result is right for the original.
#pragma once

#include <glib.h>
#include <llvm-c/Types.h>

typedef struct Downgrader Downgrader;

Downgrader *downgrader_new(unsigned release);
void downgrader_free(Downgrader *downgrader);

// The module as text. The caller frees it.
char *downgrade(const Downgrader *downgrader, LLVMModuleRef module);

// A release takes an intrinsic that it does not know for an ordinary function. These name such an
// intrinsic of `module`, or give NULL: from a list before compiling, and from the output after.
const char *downgrade_missing_intrinsic(const Downgrader *downgrader, LLVMModuleRef module);
const char *downgrade_called_intrinsic(LLVMModuleRef module, GBytes *output);
