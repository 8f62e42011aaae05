#pragma once

#include <llvm-c/Types.h>
#include <stdbool.h>

// Else it is a kernel. A shader's parameters are whole registers.
bool is_shader(LLVMValueRef function);
