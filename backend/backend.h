// The code generator under test.
#pragma once

#include <glib.h>
#include <llvm-c/Types.h>
#include <stdbool.h>

// What the user asked for. A NULL string means the default.
typedef struct CodegenFlags {
    const char *target; // "hexagon" or "r600"
    const char *triple;
    const char *cpu;
    const char *features;
    unsigned level; // of optimisation, 0 to 3
    bool pic;
    const char *switches;     // more options, space-separated, or NULL; only an llc honours them
    char *const *c_arguments; // more for clang, such as -I and -D; NULL-terminated, or NULL
} CodegenFlags;

// Fills in every NULL of `flags` from `module` (may be NULL) and the defaults, with interned
// strings. Fails on an unknown target, CPU or feature.
bool codegen_resolve(CodegenFlags *flags, LLVMModuleRef module, GError **error);
// Gives `module` the triple and data layout of resolved `flags`, and makes its functions' own
// target-cpu and target-features agree with them.
void codegen_adopt(const CodegenFlags *flags, LLVMModuleRef module);
// The name of the target that `triple` is for, or NULL.
const char *codegen_target_of(const char *triple);
const char *codegen_data_layout(const char *target);
// Whether a fatal error is the target's way to say that it has no calls, or no such type.
bool codegen_declines(const CodegenFlags *flags, const char *reason);
// Resolved `flags` as llc takes them. The caller frees the vector.
char **codegen_llc_arguments(const CodegenFlags *flags);

typedef struct Backend Backend;

// Before the path of a TableGen file, this names the native backend with that file's rules.
#define NATIVE_WITH_RULES "native:"

// `name` is "llvm", "native" or an llc. It may be used after a fork: each process gets its own
// children.
Backend *backend_open(const char *name, GError **error);
void backend_close(Backend *backend);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Backend, backend_close)
// The next compilation gets a process that has compiled nothing before.
void backend_restart(Backend *backend);
const char *backend_version(const Backend *backend); // "LLVM 22.1.8"
unsigned backend_release(const Backend *backend);    // 22
const char *backend_llc(const Backend *backend);     // the program that reproduces its work
// Fails if this backend does not know the CPU of resolved `flags`.
bool backend_accepts(Backend *backend, const CodegenFlags *flags, GError **error);
// The shell-quoted llc line that compiles `path` in the same way. The caller frees it.
char *backend_command(const Backend *backend, const CodegenFlags *flags, const char *path);
// `module` as text that this backend's release reads. The caller frees it.
char *backend_print(const Backend *backend, LLVMModuleRef module);

typedef enum OutputKind { OUTPUT_OBJECT, OUTPUT_ASSEMBLY } OutputKind;

typedef enum CompileStatus {
    COMPILE_OK,
    COMPILE_CRASHED,  // died, hung, or could not select
    COMPILE_DECLINED, // with a diagnostic, or because this release cannot read the IR
} CompileStatus;

typedef struct Compiled {
    CompileStatus status;
    GBytes *output;
    char *reason;    // one line, unless the status is COMPILE_OK
    char *signature; // of a crash: the same for the same cause, whatever the input
    char *log;       // what the backend printed, or NULL
} Compiled;

// Never changes `module`, and survives whatever the backend does. `flags` are resolved.
Compiled backend_compile(Backend *backend, const CodegenFlags *flags, LLVMModuleRef module,
                         OutputKind kind, double timeout_seconds);
void compiled_clear(Compiled *compiled);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Compiled, compiled_clear)
