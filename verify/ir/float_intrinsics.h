// The float intrinsics that are more than one Operation of the same name.
#pragma once

#include "verify/ir/run.h"

// `name` lacks "llvm." and its types. Returns whether it is one of them.
bool decode_float_intrinsic(Function *function, Node *node, const char *name);
// values.c: as run_arithmetic, for a comparison that is not an instruction.
Value run_with_predicate(Run *run, const Node *node, unsigned predicate);
