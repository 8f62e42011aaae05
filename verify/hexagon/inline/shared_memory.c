#include "verify/hexagon/inline/shared_memory.h"

#include "verify/hexagon/inline/constraints.h"

// Whether the assembly is given `pointer` for nothing but an output that it leaves in a register.
static bool only_stores_output(const Assembly *assembly, LLVMValueRef pointer) {
    bool does = true;
    for (unsigned i = 0; i < assembly->count; i++) {
        const AsmOperand *operand = &assembly->operands[i];
        does &= operand->argument != pointer ||
                (operand->kind == OPERAND_REGISTER && operand->is_indirect);
    }
    return does;
}

bool pointer_is_shared(Arena *arena, Program *program, LLVMValueRef pointer) {
    LLVMTypeRef type = LLVMTypeOf(pointer);
    type = LLVMGetTypeKind(type) == LLVMVectorTypeKind ? LLVMGetElementType(type) : type;
    if (!LLVMIsAAllocaInst(pointer))
        return LLVMGetTypeKind(type) == LLVMPointerTypeKind;
    for (LLVMUseRef use = LLVMGetFirstUse(pointer); use; use = LLVMGetNextUse(use)) {
        LLVMValueRef user = LLVMGetUser(use);
        bool stays = LLVMIsALoadInst(user) ||
                     (LLVMIsAStoreInst(user) && LLVMGetOperand(user, 0) != pointer) ||
                     (LLVMIsAIntrinsicInst(user) &&
                      g_str_has_prefix(value_name(LLVMGetCalledValue(user)), "llvm.lifetime"));
        if (is_assembly(user)) {
            Assembly assembly = assembly_read(arena, program, user);
            stays = only_stores_output(&assembly, pointer);
        }
        if (!stays)
            return true;
    }
    return false;
}

bool accesses_shared_memory(Arena *arena, Program *program, LLVMValueRef value) {
    if (LLVMIsALoadInst(value) || LLVMIsAStoreInst(value))
        return pointer_is_shared(arena, program,
                                 LLVMGetOperand(value, LLVMIsAStoreInst(value) != NULL));
    if (!LLVMIsAIntrinsicInst(value))
        return LLVMIsAVAArgInst(value) || LLVMIsAtomic(value);
    bool may = false;
    for (unsigned i = 0; !may && i < LLVMGetNumArgOperands(value); i++)
        may = pointer_is_shared(arena, program, LLVMGetOperand(value, i));
    return may;
}
