// What Hexagon's ABI makes of variable arguments in the IR.
#pragma once

#include "verify/hexagon/abi.h"

// Lives as long as the convention's program.
const Dialect *hex_dialect_new(Convention *convention);
// The variable arguments that `function` was passed on the stack, or NULL if it does not read them.
const Object *hex_stack_varargs(const Function *function);
