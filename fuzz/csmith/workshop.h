// Makes Csmith's programs, and runs them on the host and under qemu-hexagon.
#pragma once

#include "backend/backend.h"

#include <stdint.h>

typedef struct Workshop {
    char *folder;  // for its own files
    char *runtime; // the folder of csmith.h and runtime.c
} Workshop;

// Builds the runtime in the workshop's folder. Fails too if programs cannot be confined.
bool workshop_prepare(const Workshop *workshop, GError **error);
// The C of a seed, which means the same whether a long has 32 or 64 bits. The caller frees it.
char *workshop_generate(const Workshop *workshop, uint32_t seed, GError **error);

// These two work on the program that was generated last.
// Its checksum; NULL, with no error, if it runs for too long.
GBytes *workshop_run_on_host(const Workshop *workshop, GError **error);
LLVMModuleRef workshop_translate(const Workshop *workshop, LLVMContextRef context,
                                 CodegenFlags *flags, GError **error);

// The checksum of the program in `object`; empty if it dies, hangs or makes a system call. Fails if
// it cannot be linked.
GBytes *workshop_run_on_qemu(const Workshop *workshop, GBytes *object, GError **error);
