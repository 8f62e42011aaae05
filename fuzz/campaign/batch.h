// Many specimens in one module, since a backend takes as long to start as to compile a function.
#pragma once

#include "fuzz/specimen.h"

#include <jansson.h>

// `specimens` have the same context and flags. NULL if they cannot be linked.
LLVMModuleRef batch_link(Specimen *const *specimens, unsigned count);
// The copy of specimen number `index`.
LLVMValueRef batch_function(LLVMModuleRef batch, const Specimen *specimen, unsigned index);
// A new counterexample like one of a batch, with the names that the specimen has by itself.
json_t *batch_unmark(const json_t *counterexample);
// The number of the specimen that a failed backend's log blames, or -1.
int batch_culprit(const char *log, unsigned count);
