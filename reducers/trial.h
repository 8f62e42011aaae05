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
    CodegenFlags flags;   // resolved
    const char *text;     // valid IR
    const char *function; // the one to validate; NULL for all
    TrialEffort effort;
    json_t *hint;           // an earlier counterexample, or NULL
    double compile_seconds; // a backend that takes longer has hung
    double check_seconds;   // for each function
    bool with_assembly;     // adds "assembly" to a refutation, and the backend's "log" to a crash
    bool with_values;       // adds "values" to the counterexample
    bool confirm;           // under QEMU
    // If set, this command line decides in the backend's place. It gets the path of the program as
    // one more argument, and exit status 0 is `refuted`.
    char *const *test;
} Trial;

json_t *trial_pack(const Trial *trial);

// What a process keeps from one trial to the next.
typedef struct TrialRunner TrialRunner;

TrialRunner *trial_runner_new(void);
void trial_runner_free(TrialRunner *runner);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TrialRunner, trial_runner_free)

// The result of a packed trial: its first fault, else its least decided function. A trial that
// could not be run at all is `unsupported`, and has an "error". A user's test finds the program at
// `test_path`.
json_t *trial_run(TrialRunner *runner, json_t *packed, const char *test_path);

bool result_is_fault(const json_t *result);
bool result_is_hang(const json_t *result);
// Whether the trial's worker died or was stopped. Such a result says nothing of the program.
bool result_is_unfinished(const json_t *result);
