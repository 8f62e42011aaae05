// Undefined behaviour, and sources of poison, that can be seen without running a program.
#pragma once

#include "backend/llvm/api.h"

typedef enum Hazard {
    HAZARD_UNDEFINED_VALUE, // an operand with undef or poison in it
    HAZARD_UNREACHABLE,
    HAZARD_ENDLESS_LOOP,     // where the program is run, or has promised to end
    HAZARD_CONSTANT_ADDRESS, // null, or another made-up pointer
    HAZARD_UNINITIALISED,    // a load from a local that nothing writes
    HAZARD_DIVISION,
    HAZARD_OUT_OF_RANGE,   // a shift's amount, or a lane's index
    HAZARD_BROKEN_PROMISE, // llvm.assume(false)
    HAZARD_COUNT,
} Hazard;

typedef struct Hazards {
    unsigned counts[HAZARD_COUNT];
} Hazards;

Hazards hazards_count(LLVMModuleRef module, bool is_run);
// Whether `after` has more of any kind.
bool hazards_grew(const Hazards *before, const Hazards *after);
