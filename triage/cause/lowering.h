// Names what a reduced miscompile lowers wrongly. Each part of such a program is one that the fault
// needs.
#pragma once

#include "triage/cause.h"

// The ingredient that is lowered in a way of its own, whatever operations are around it, such as
// "an i1 argument on the stack"; or NULL. The caller frees it.
char *lowering_special(const Reproducer *reproducer, LLVMModuleRef module);

typedef struct Lowering {
    char *operation; // the one whose value goes wrong, without types and predicates
    char *word;      // its opcode or intrinsic alone
    bool is_alone;   // nothing else in the program computes
    bool is_generic; // its instructions differ with its type, and say nothing of the cause
} Lowering;

Lowering lowering_of(LLVMModuleRef module, const CodegenFlags *flags);
void lowering_clear(Lowering *lowering);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Lowering, lowering_clear)

// "fcmp" or "llvm.fshl". The caller frees it.
char *operation_word(LLVMValueRef instruction);
