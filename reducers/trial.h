// One question about one program: how does it fare with a backend, or with the user's test?
#pragma once

#include "backend/backend.h"
#include "verify/result/result.h"

// Each effort includes those before it.
typedef enum TrialEffort {
    EFFORT_COMPILE, // code that compiles is `unknown`
    EFFORT_HINT,    // run the hint
    EFFORT_TEST,    // run the validator's tests
    EFFORT_SOLVE,
} TrialEffort;

typedef struct Trial {
    const char *backend;
    // If set, a fault counts only where this backend compiles the program and has no such fault.
    const char *base;
    bool judges_change;   // instead, the result is that of the function which the patch harms most
    CodegenFlags flags;   // resolved
    const char *text;     // valid IR
    const char *function; // the one to validate; NULL for all
    TrialEffort effort;
    Counterexample *hint;   // an earlier counterexample, or NULL
    double compile_seconds; // a backend that takes longer has hung
    double check_seconds;   // for each function
    bool with_assembly;     // adds the assembly to a refutation, and the log to a crash
    bool with_values;       // adds the values to the counterexample
    bool confirm;           // under QEMU
    bool reuses_code;       // the object of a recent trial of this text and these flags will do
    // If set, this command line decides in the backend's place. It gets the path of the program as
    // one more argument, and exit status 0 is `refuted`.
    GPtrArray *test;
    const char *test_path; // where the program is written for it; the pool sets this
} Trial;

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Trial, struct_unref)
extern const StructType TRIAL_TYPE;

// What a process keeps from one trial to the next.
typedef struct TrialRunner TrialRunner;

TrialRunner *trial_runner_new(void);
void trial_runner_free(TrialRunner *runner);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TrialRunner, trial_runner_free)

// The code of `module` for a person to read, or NULL. The caller frees it.
char *trial_listing(Backend *backend, const CodegenFlags *flags, LLVMModuleRef module,
                    double seconds);

// The result of a trial: its first fault, else its least decided function. A trial that could not
// be run at all is `unsupported`, and has an error.
Result *trial_run(TrialRunner *runner, Trial trial);
