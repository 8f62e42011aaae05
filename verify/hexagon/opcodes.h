// An opcode is the syntax of a row of the table.
#pragma once

#include "verify/trace/target.h"

void hex_modelled_opcodes(GPtrArray *opcodes);
void hex_opcodes_of(const MachineCode *code, GPtrArray *opcodes);
