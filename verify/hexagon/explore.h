// Runs a function's machine code against the behaviour of its IR.
#pragma once

#include "verify/hexagon/boundary.h"

// On the model, along every path. `is_exact` is the trace's.
const Trace *hex_explore(Code *code, const Behaviour *source, Limits limits, bool is_exact);
