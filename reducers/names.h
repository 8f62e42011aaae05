// Names for values, blocks and globals. A counterexample names parameters and globals too, so each
// function returns a copy of `hint` (may be NULL) that follows the new names in `function`.
#pragma once

#include "backend/llvm/api.h"
#include "verify/result/counterexample.h"

// Names what has no name, so that it is known again after an edit.
Counterexample *names_complete(LLVMModuleRef module, const char *function,
                               const Counterexample *hint);
// Short names in order: %a, %v1, %b1, @g. Declared functions keep theirs, which may mean something
// to the backend. If `rename_functions`, the defined ones become @f, @f1..., and `*function` (if
// set) follows, as an interned string.
Counterexample *names_tidy(LLVMModuleRef module, const char **function, bool rename_functions,
                           const Counterexample *hint);
