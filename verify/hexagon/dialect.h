// What Hexagon and its ABI add to the IR.
#pragma once

#include "verify/hexagon/abi.h"
#include "verify/ir/run.h"

const Dialect *hex_dialect_new(Convention *convention);
Convention *hex_convention_of(const Function *function);
