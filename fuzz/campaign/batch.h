// Many programs in one module, since a backend takes as long to start as to compile a function.
#pragma once

#include "fuzz/program.h"
#include "verify/result/counterexample.h"

// `programs` have the same context and flags. NULL if they cannot be linked.
LLVMModuleRef batch_link(FuzzProgram *const *programs, unsigned count);
// The copy of program number `index`.
LLVMValueRef batch_function(LLVMModuleRef batch, const FuzzProgram *program, unsigned index);
// A new counterexample like one of a batch, with the names that the program has by itself.
Counterexample *batch_unmark(const Counterexample *counterexample);
// The number of the program that a failed backend's log blames, or -1.
int batch_blamed_program(const char *log, unsigned count);
