// The routines that compiled code calls though the IR does not, each by its meaning.
#pragma once

#include "verify/hexagon/abi.h"

bool hex_is_routine(const char *name);
bool hex_routine_restores(const char *name, HexRegister reg);
// Whether `function` has an instruction that the routine may be called for.
bool hex_routine_serves(const char *name, const Function *function);
// Runs one, and gives the address that it returns to.
// `function` (may be NULL) is the IR that the calling code is held against.
Term hex_run_routine(Cpu *cpu, Convention *convention, const Function *function, const char *name);
