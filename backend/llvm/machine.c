#include "backend/llvm/machine.h"

LLVMTargetMachineRef target_machine_new(const CodegenFlags *flags) {
    LLVMInitializeHexagonTargetInfo();
    LLVMInitializeHexagonTarget();
    LLVMInitializeHexagonTargetMC();
    LLVMInitializeHexagonAsmPrinter();
    LLVMInitializeHexagonAsmParser();
    LLVMInitializeAMDGPUTargetInfo();
    LLVMInitializeAMDGPUTarget();
    LLVMInitializeAMDGPUTargetMC();
    LLVMInitializeAMDGPUAsmPrinter();
    LLVMTargetMachineRef machine =
        LLVMCreateTargetMachine(LLVMGetTargetFromName(flags->target), flags->triple, flags->cpu,
                                flags->features, (LLVMCodeGenOptLevel)flags->level,
                                flags->pic ? LLVMRelocPIC : LLVMRelocStatic, LLVMCodeModelDefault);
    LLVMSetTargetMachineAsmVerbosity(machine, true);
    return machine;
}
