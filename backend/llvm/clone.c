#include "backend/llvm/clone.h"

#include "backend/llvm/api.h"

#include <llvm-c/BitReader.h>
#include <llvm-c/BitWriter.h>

static bool is_address_taken(LLVMBasicBlockRef block) {
    for (LLVMUseRef use = LLVMGetFirstUse(LLVMBasicBlockAsValue(block)); use;
         use = LLVMGetNextUse(use))
        if (LLVMIsABlockAddress(LLVMGetUser(use)))
            return true;
    return false;
}

static bool has_block_addresses(LLVMModuleRef module) {
    for (LLVMValueRef f = LLVMGetFirstFunction(module); f; f = LLVMGetNextFunction(f))
        for (LLVMBasicBlockRef b = LLVMGetFirstBasicBlock(f); b; b = LLVMGetNextBasicBlock(b))
            if (is_address_taken(b))
                return true;
    return false;
}

LLVMModuleRef module_clone(LLVMModuleRef module) {
    if (!has_block_addresses(module))
        return LLVMCloneModule(module);
    g_auto(LLVMMemoryBufferRef) bitcode = LLVMWriteBitcodeToMemoryBuffer(module);
    LLVMModuleRef copy = NULL;
    LLVMParseBitcodeInContext2(LLVMGetModuleContext(module), bitcode, &copy);
    g_assert(copy);
    return copy;
}
