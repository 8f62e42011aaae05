// Runs a function's machine code by itself on the model, and the functions that it calls.
#pragma once

#include "verify/hexagon/abi.h"

typedef enum Ending { ENDING_RETURNED, ENDING_FAULT, ENDING_UNMODELLED, ENDING_TIMEOUT } Ending;

typedef struct Simulation {
    Ending ending;
    const char *text; // the result, as value_text gives it; or why there is none
    const char *explained;
    size_t packets;
} Simulation;

// `arguments` holds the lanes of each parameter. Globals start as the object leaves them, and all
// other memory as zeros. The texts live in the program's arena.
Simulation hex_simulate(HexDecoder *decoder, Convention *convention, LLVMValueRef function,
                        const Bits *const *arguments, double deadline);
