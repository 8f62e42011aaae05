// Makes a regression fit to show: reduced, with the code of both sides.
#pragma once

#include "triage/gate.h"
#include "triage/test_case.h"
#include "verify/validate/pair.h"

// Whether the base gave no code that could be held against the fault `result`.
bool regression_lacks_base(const Result *result);
// Reduces the program of `trial`, whose `result` has regressed from the trial's base. The outcome
// is judged anew. Its change is `same` only if the base could not compile the program, and has the
// same fault on what is left of it.
Reduced regression_reduce(TrialPool *pool, Trial trial, Result *result, double deadline);
// Sets the input, flags and listings of `item`.
void regression_describe(GateItem *item, Backend *const backends[SIDES], const Reduced *reduced);
// Both, for the first few regressions of `gate` that come from files. Their verdicts stand.
void regressions_explain(Gate *gate, const Setup *setup, double deadline);

// Fails too if it lacks the target or CPU of `flags`, as then nothing could be compared.
Backend *base_open(const char *name, const CodegenFlags *flags, GError **error);
// `names` are those that the backends were opened with.
void gate_name_backends(Gate *gate, const char *const names[SIDES], Backend *const backends[SIDES]);
