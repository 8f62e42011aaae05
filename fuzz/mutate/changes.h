// The kinds of change that the mutator makes.
#pragma once

#include "backend/llvm/edit.h"
#include "backend/llvm/types.h"
#include "fuzz/program.h"

typedef struct Mutation {
    FuzzProgram *program;
    const FuzzProgram *donor; // or NULL
    Random *random;
    const GenOptions *options;
    LLVMBuilderRef builder; // before the instruction
} Mutation;

// Changes the function at `instruction`. False if it does not apply there, and then nothing has
// changed. The verifier has the last word.
typedef bool Change(Mutation *mutation, LLVMValueRef instruction);

// local.c
Change change_constant, change_operand, change_operation, change_order, change_access,
    change_to_operand, change_to_parameter;
// splice.c
Change change_by_splice;

// An argument, or an instruction earlier in the block of `before`, that has `type`. Or NULL.
LLVMValueRef mutation_value(Mutation *mutation, LLVMValueRef before, LLVMTypeRef type);
// Puts a new parameter in the place of each of `count` instructions. Not for a shader.
void mutation_add_parameters(Mutation *mutation, LLVMValueRef const *inputs, unsigned count);
// The index of an operand of `user` that is a number or a vector and may be any value, or -1.
int mutation_operand(Mutation *mutation, LLVMValueRef user);
