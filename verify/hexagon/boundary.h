// Where a function's machine code meets the world: its entry, its calls and its return.
#pragma once

#include "verify/hexagon/code.h"
#include "verify/trace/trace.h"

// A processor whose state is the current path of a trace.
typedef struct TracedCpu {
    Cpu cpu;
    Trace *trace;
    Code *code;
    Term on_entry[HEX_REGISTER_COUNT];
    bool is_retrying;     // an attempt at an atomic update is being made to fail
    GArray *vector_loads; // see hvx/traced.c
} TracedCpu;

void hex_lay_out(const MachineCode *machine, const Function *function, uint32_t stack_pointer,
                 Layout *layout, Placement *placement);

// Makes the path that enters the function the current one.
void boundary_enter(TracedCpu *traced, Code *code, Trace *trace);
void boundary_resume(TracedCpu *traced, Path *path);
bool boundary_is_secret(const TracedCpu *traced, Term address, unsigned bytes);
Term boundary_load(TracedCpu *traced, Term when, Term address, unsigned bytes);
// Whether a jump to `target` can be taken for a tail call.
bool boundary_may_call(TracedCpu *traced, Term target);
// Calls `callee`, as a routine or as one of the IR's calls. Gives the address that it returns to,
// or NULL if the path ends here.
Term boundary_call(TracedCpu *traced, Term callee);
void boundary_return(TracedCpu *traced);
