// The stack protector. Its guard may be overwritten as soon as it is stored, or by any callee that
// can reach the frame, and then the function must not return.
#pragma once

#include "verify/trace/trace.h"

// The address of the step at which the guard is overwritten, or 0.
#define INPUT_GUARD_OVERWRITTEN "the guard is overwritten at"
#define INPUT_GUARD_CHANGE "the guard's flipped bits"

// What the machine code loads from __stack_chk_guard, which lies at `address`.
Term guard_load_secret(Trace *trace, Term address);
// After each store of the machine code.
void guard_note_store(Trace *trace, Term when, Term address, Term value);
// After a call, where `when` holds.
void guard_expose(Trace *trace, Term when);
// After a library routine has written to `address`.
void guard_expose_to_routine(Trace *trace, Term address);
// At a call of the IR's.
void guard_check_layout(Trace *trace, const Event *event, Term when);
void guard_check_return(Trace *trace);
// At a call of __stack_chk_fail.
void guard_check_failure(Trace *trace);
