// Runs a function's machine code by itself on the model, and the functions that it calls.
#pragma once

#include "verify/hexagon/code.h"

Simulation hex_simulate(void *linked, LLVMValueRef function, const Bits *const *arguments,
                        double deadline);
