// What the fuzzers work on: one function, in a module that holds only what it needs.
#pragma once

#include "fuzz/gen/generate.h"

typedef struct FuzzProgram {
    LLVMModuleRef module;
    LLVMValueRef function;
    CodegenFlags flags; // resolved
    char *origin;       // where it came from, for a finding's header
} FuzzProgram;

FuzzProgram *fuzz_program_generate(LLVMContextRef context, uint64_t seed,
                                   const GenOptions *options);
// From text in the format of a finding, or plain IR. Takes the function that the header names, else
// the first. What `options` fix overrides the header's flags.
FuzzProgram *fuzz_program_parse(LLVMContextRef context, const char *text, size_t size,
                                const GenOptions *options, GError **error);
// A copy of `function` and what it needs.
FuzzProgram *fuzz_program_isolate(LLVMValueRef function, const CodegenFlags *flags,
                                  const char *origin);
FuzzProgram *fuzz_program_copy(const FuzzProgram *program);
void fuzz_program_free(FuzzProgram *program);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FuzzProgram, fuzz_program_free)

// Text that fuzz_program_parse reads. The caller frees it.
char *fuzz_program_print(const FuzzProgram *program);
// In instructions.
unsigned fuzz_program_size(const FuzzProgram *program);
// A context whose errors are returned to the caller, where LLVM's default is to exit.
LLVMContextRef fuzz_program_context(void);
