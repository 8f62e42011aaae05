#pragma once

#include "backend/backend.h"

#include <llvm-c/TargetMachine.h>

// A target machine of the built-in LLVM, for resolved `flags`.
LLVMTargetMachineRef target_machine_new(const CodegenFlags *flags);
