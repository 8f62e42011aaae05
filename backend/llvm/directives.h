// Keeps a module's assembly from reading the host's files, which would then show in the object, in
// a counterexample or in an error.
#pragma once

#include <llvm-c/Types.h>

// The first directive in `module` that reads a file or could spell one that does, or NULL. The
// caller frees it.
char *directives_find_unsafe(LLVMModuleRef module);
