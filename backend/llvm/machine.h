#pragma once

#include "backend/backend.h"

#include <llvm-c/TargetMachine.h>

// Nothing runs the code with a global pointer set up, so no data may be addressed from it.
#define NO_SMALL_DATA "-hexagon-small-data-threshold=0"

// A target machine of the built-in LLVM, for resolved `flags`.
LLVMTargetMachineRef target_machine_new(const CodegenFlags *flags);
