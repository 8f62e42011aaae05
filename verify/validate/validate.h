// Checks the machine code of a function against its IR.
#pragma once

#include "backend/backend.h"
#include "verify/result/result.h"

typedef struct ValidateOptions {
    CodegenFlags flags;         // resolved
    double timeout_seconds;     // for one function
    unsigned unroll;            // 0 for the default
    bool test_only;             // never start Z3: what is only tested is `unknown`
    bool confirm;               // run each counterexample under QEMU too; sets `qemu`
    const Counterexample *hint; // an earlier counterexample to try first, or NULL
    bool hint_only;             // try nothing else, and leave the counterexample as it is
    bool terse;       // leave a counterexample as it is found; with test_only, seek no endless loop
    bool with_values; // add to a counterexample the last values of the named instructions
    bool shows_invariants;       // say what relates the two sides in each loop
    struct Certifier *certifier; // has Z3 confirm each proof; or NULL
} ValidateOptions;

// Keeps what is costly to make, such as decoders, from one module to the next.
typedef struct Validator Validator;

Validator *validator_new(void);
void validator_free(Validator *validator);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Validator, validator_free)

// Names the globals that have no name and makes the private ones internal, so that each has a
// symbol in the object. Call it before compiling.
void validate_prepare(LLVMModuleRef module);

// A module with its linked object. It borrows the module and the options.
typedef struct Unit Unit;

// The conventions that no ABI fixes are those of `backend`, or for NULL of the built-in LLVM.
// It also compiles each function that has inline assembly a second time.
Unit *unit_new(Validator *validator, Backend *backend, LLVMModuleRef module, GBytes *object,
               const ValidateOptions *options, GError **error);
// For an object that the backend did not make.
void unit_forget_backend(Unit *unit);
void unit_free(Unit *unit);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Unit, unit_free)

// A new result. A refuted one has a counterexample where one applies, a report, and a
// signature that names the clause broken.
Result *unit_validate(Unit *unit, LLVMValueRef function, const char *location);

// The same for the globals that no function names, as WHOLE_MODULE. NULL if there are none.
Result *unit_validate_data(Unit *unit, const char *location);

// Gives the text of an object, which the caller frees. NULL if the backend's own listing serves.
typedef char *(*Disassembler)(GBytes *object, GError **error);
Disassembler target_disassembler(const char *target);

// The opcodes that `target` has a model for, and those of them in the code of `function`, in order.
// Each is a name whose address stands for it. The caller frees the arrays.
GPtrArray *modelled_opcodes(const char *target);
GPtrArray *unit_opcodes(Unit *unit, LLVMValueRef function);

// Runs `function` on the machine model. If it returns, the result has `returned`, and its verdict
// means nothing.
// Fails if `arguments` (NULL-terminated) do not fit its parameters.
Result *unit_execute(Unit *unit, LLVMValueRef function, char *const *arguments,
                     const char *location, GError **error);

// How long a backend may take over `module` before it has hung. A large module gets more, and a
// time limit for proofs can only add to it.
double validate_compile_seconds(const ValidateOptions *options, LLVMModuleRef module);
// The part of that which is for its size.
double validate_size_seconds(LLVMModuleRef module);
// Compiles to an object. A backend that claims success has still crashed if what it wrote is no
// object for the target, or lacks a function of `module`; the signature then starts with
// BAD_OBJECT.
Compiled validate_compile(Backend *backend, const CodegenFlags *flags, LLVMModuleRef module,
                          double timeout_seconds);
#define BAD_OBJECT "bad object"
// The name of a result that is about a whole module.
#define WHOLE_MODULE "(module)"
// The result for a function whose compilation, begun at `start`, failed.
Result *validate_failure(const Compiled *compiled, const char *name, const char *location,
                         double start);
// The result for a function whose object unit_new refused with `error`.
Result *validate_link_failure(const GError *error, const char *name, const char *location);

// Compiles `function` by itself, and validates it. A backend's failure is a result too.
Result *validate_function(Validator *validator, Backend *backend, LLVMValueRef function,
                          const ValidateOptions *options, const char *location);
