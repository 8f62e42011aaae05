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
    const char *switches;     // llc's other options; see switches.h
    char *const *c_arguments; // more for clang, such as -I and -D; NULL-terminated, or NULL
    unsigned size;            // 1 for -Os and 2 for -Oz, at level 2
    const char *withheld;     // switches that an input asks for, and only the user may give
    bool rewrites_ir;         // set by module_parse: the backend gets other IR than the file holds
} CodegenFlags;

// Fills in every NULL of `flags` from `module` (may be NULL) and the defaults, with interned
// strings. Fails on an unknown target; the CPU and features are for backend_accepts to judge.
bool codegen_resolve(CodegenFlags *flags, LLVMModuleRef module, GError **error);
// Gives `module` the triple and data layout of resolved `flags`, and adopts them for each function.
// Only a function for another machine loses its own CPU and features. Returns whether llc would
// now make other code of the module than before.
bool codegen_adopt(const CodegenFlags *flags, LLVMModuleRef module);
// Writes into a function what -Os and the options for fast floats say.
void codegen_adopt_function(const CodegenFlags *flags, LLVMValueRef function);
// What a function is compiled for: as in llc, its own CPU, and its own features before `flags`'.
CodegenFlags codegen_function_flags(const CodegenFlags *flags, LLVMValueRef function);
// Takes its own CPU and features away.
void codegen_forget_own(LLVMValueRef function);
const char *codegen_target_title(const char *target); // "Hexagon"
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
// Fails if this backend does not know the CPU or a feature of resolved `flags`.
bool backend_accepts(Backend *backend, const CodegenFlags *flags, GError **error);
// Fails if it does not take these switches.
bool backend_accepts_switches(const Backend *backend, const char *switches, GError **error);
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
