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
    // The bitcode writer would assemble the module's assembly, and read any file that it includes.
    size_t length = 0;
    const char *text = LLVMGetModuleInlineAsm(module, &length);
    g_autofree char *assembly = g_memdup2(text, length + 1);
    LLVMSetModuleInlineAsm2(module, "", 0);
    g_auto(LLVMMemoryBufferRef) bitcode = LLVMWriteBitcodeToMemoryBuffer(module);
    LLVMSetModuleInlineAsm2(module, assembly, length);
    LLVMModuleRef copy = NULL;
    LLVMParseBitcodeInContext2(LLVMGetModuleContext(module), bitcode, &copy);
    g_assert(copy);
    LLVMSetModuleInlineAsm2(copy, assembly, length);
    return copy;
}
