// Runs a function's machine code against the behaviour of its IR: on the model, or on QEMU.
#pragma once

#include "verify/hexagon/boundary.h"

const Trace *hex_explore(MachineCode *machine, const Behaviour *source, Limits limits,
                         bool is_exact);
const Trace *hex_run_on_qemu(MachineCode *machine, const Behaviour *source, const Inputs *inputs,
                             uint32_t watched, double deadline);
