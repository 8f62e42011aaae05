// Makes Csmith's programs, and runs them on the host and under qemu-hexagon.
#pragma once

#include "backend/backend.h"

#include <stdint.h>

typedef struct CsmithBuild {
    char *folder;  // for its own files
    char *runtime; // the folder of csmith.h and runtime.c
} CsmithBuild;

// Builds the runtime in the folder. Fails too if programs cannot be confined.
bool csmith_prepare(const CsmithBuild *build, GError **error);
// The C of a seed, which means the same whether a long has 32 or 64 bits. The caller frees it.
char *csmith_generate(const CsmithBuild *build, uint32_t seed, GError **error);

// These two work on the program that was generated last.
// Its checksum; NULL, with no error, if it runs for too long.
GBytes *csmith_run_on_host(const CsmithBuild *build, GError **error);
LLVMModuleRef csmith_translate(const CsmithBuild *build, LLVMContextRef context,
                               CodegenFlags *flags, GError **error);

// The checksum of the program in `object`; empty if it dies, hangs or makes a system call. Fails if
// it cannot be linked.
GBytes *csmith_run_on_qemu(const CsmithBuild *build, GBytes *object, GError **error);
