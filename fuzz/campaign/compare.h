// Checks a campaign's programs against a base. Only what the patch changed is validated, and only
// a regression is a finding.
#pragma once

#include "fuzz/campaign/executor.h"

// In place of executor_run. Each candidate's result has a change, and its `features` are empty
// unless its code differs.
void compare_run(Executor *executor, Candidate **candidates, unsigned count);
// Counts and sends a fault that the base is known not to have, as it is.
void compare_send(Executor *executor, const CodegenFlags *flags, LLVMModuleRef module,
                  Result *result);
