// What LLVM 22's C API has and LLVM 19's lacks. Every file that uses LLVM gets this in such a
// build.
#pragma once

#include <llvm-c/Core.h>
#include <llvm-c/IRReader.h>

// These never occur there, so each is a number that nothing else has.
#define LLVMPtrToAddr ((LLVMOpcode)69)
#define LLVMAtomicRMWBinOpUSubCond ((LLVMAtomicRMWBinOp)(LLVMAtomicRMWBinOpUDecWrap + 1))
#define LLVMAtomicRMWBinOpUSubSat ((LLVMAtomicRMWBinOp)(LLVMAtomicRMWBinOpUDecWrap + 2))
#define LLVMAtomicRMWBinOpFMaximum ((LLVMAtomicRMWBinOp)(LLVMAtomicRMWBinOpUDecWrap + 3))
#define LLVMAtomicRMWBinOpFMinimum ((LLVMAtomicRMWBinOp)(LLVMAtomicRMWBinOpUDecWrap + 4))

static inline LLVMBool LLVMGetICmpSameSign(LLVMValueRef compare) {
    (void)compare;
    return 0;
}

static inline LLVMValueRef LLVMGetSwitchCaseValue(LLVMValueRef branch, unsigned successor) {
    return LLVMGetOperand(branch, 2 * successor);
}

static inline LLVMContextRef LLVMGetValueContext(LLVMValueRef value) {
    return LLVMGetTypeContext(LLVMTypeOf(value));
}

// The older function takes the buffer for its own.
static inline LLVMBool LLVMParseIRInContext2(LLVMContextRef context, LLVMMemoryBufferRef buffer,
                                             LLVMModuleRef *module, char **message) {
    return LLVMParseIRInContext(context,
                                LLVMCreateMemoryBufferWithMemoryRangeCopy(
                                    LLVMGetBufferStart(buffer), LLVMGetBufferSize(buffer), "input"),
                                module, message);
}

// There this reads any array of plain numbers, unless LLVM was built with assertions.
#define LLVMGetRawDataValues LLVMGetAsString
