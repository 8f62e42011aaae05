// Runs a function's machine code against the behaviour of its IR.
#pragma once

#include "verify/hexagon/boundary.h"

// On the model, along every path. `is_exact` is the trace's.
const Trace *hex_explore(Code *code, const Behaviour *source, Limits limits, bool is_exact);
// On QEMU, with the `inputs` that `source` ran on. It sees registers and memory at calls and at the
// return, but no single access. A store at `watched` (may be 0) is seen even if the IR makes none.
const Trace *hex_run_on_qemu(Code *code, const Behaviour *source, const Inputs *inputs,
                             uint32_t watched, double deadline);
