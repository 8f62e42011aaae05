// What each kind of backend implements.
#pragma once

#include "backend/backend.h"

// A backend that needs more than this for one module has run away.
static const size_t BACKEND_MEMORY_BYTES = (size_t)1536 << 20;

typedef struct CompileRequest {
    const CodegenFlags *flags;
    LLVMModuleRef module;
    OutputKind kind;
    double timeout_seconds;
} CompileRequest;

// The first member of each kind's own structure.
struct Backend {
    char *version;
    unsigned release;
    char *llc;   // the program that reproduces its work; NULL for the native backend
    char *rules; // the native backend's, if they are not its own
    char *(*print)(const Backend *backend, LLVMModuleRef module);
    Compiled (*compile)(Backend *backend, const CompileRequest *request);
    bool (*accepts)(Backend *backend, const CodegenFlags *flags, GError **error); // or NULL
    void (*restart)(Backend *backend);                                            // or NULL
    void (*clear)(Backend *backend);
};

Backend *builtin_llvm_open(void);
Backend *llc_open(const char *program, GError **error);
