// What the fuzzers work on: one function, in a module that holds only what it needs.
#pragma once

#include "fuzz/gen/generate.h"

typedef struct Specimen {
    LLVMModuleRef module;
    LLVMValueRef function;
    CodegenFlags flags; // resolved
    char *origin;       // where it came from, for a finding's header
} Specimen;

Specimen *specimen_generate(LLVMContextRef context, uint64_t seed, const GenOptions *options);
// From text in the format of a finding, or plain IR. Takes the function that the header names, else
// the first. What `options` fix overrides the header's flags.
Specimen *specimen_parse(LLVMContextRef context, const char *text, size_t size,
                         const GenOptions *options, GError **error);
// A copy of `function` and what it needs.
Specimen *specimen_isolate(LLVMValueRef function, const CodegenFlags *flags, const char *origin);
Specimen *specimen_copy(const Specimen *specimen);
void specimen_free(Specimen *specimen);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Specimen, specimen_free)

// Text that specimen_parse reads. The caller frees it.
char *specimen_print(const Specimen *specimen);
// In instructions.
unsigned specimen_size(const Specimen *specimen);
// A context whose errors are returned to the caller, where LLVM's default is to exit.
LLVMContextRef specimen_context(void);
