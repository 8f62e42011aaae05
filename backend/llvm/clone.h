#pragma once

#include <llvm-c/Types.h>

// A copy in the same context. Use it in place of LLVMCloneModule, which dies when one function
// takes the address of another's block.
LLVMModuleRef module_clone(LLVMModuleRef module);
