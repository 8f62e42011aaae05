// Reads the user's programs as verified LLVM modules.
#pragma once

#include "backend/backend.h"

enum { MAX_PROGRAM_MIB = 64 };

// The .ll, .bc, C and C++ files that `paths` name, folders searched in sorted order.
GPtrArray *module_find_files(char *const *paths, GError **error);

// Reads a file of IR, bitcode, C or C++ (through clang), resolves `flags` against it and adopts
// them. Errors name the file and line.
LLVMModuleRef module_read(LLVMContextRef context, const char *path, CodegenFlags *flags,
                          GError **error);
// The same for a file whose `contents` have been read.
LLVMModuleRef module_load(LLVMContextRef context, const char *path, GBytes *contents,
                          CodegenFlags *flags, GError **error);
// The same for IR that is known not to harm LLVM's reader; `name` stands for it in errors.
LLVMModuleRef module_parse(LLVMContextRef context, const char *name, const char *text, size_t size,
                           CodegenFlags *flags, GError **error);

// As LLVM 22 upgrades older lifetime markers, it leaves malformed declarations behind, on which
// every release's reader dies. This removes them; module_read and module_parse have done so.
void module_mend_upgrade(LLVMModuleRef module);

// A new module with the body of `function` and only what that needs: the globals that it reaches,
// declarations of its callees, and the functions whose block addresses it takes.
LLVMModuleRef module_isolate(LLVMValueRef function);
void module_drop_body(LLVMValueRef function);

// To isolate a function is to copy its module, which for all of a large one's would take quadratic
// time. A splitter cuts the module down in steps, and keeps them for the next function.
typedef struct Splitter Splitter;

// Borrows `module`, each of whose functions has a name.
Splitter *splitter_new(LLVMModuleRef module);
void splitter_free(Splitter *splitter);
// The defined `function` in a small module, fit to be isolated. It lasts until the next call.
LLVMValueRef splitter_find(Splitter *splitter, LLVMValueRef function);
