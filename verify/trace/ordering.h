// Keeps plain accesses on their side of the operations that acquire and release.
#pragma once

#include "verify/trace/atomic.h"
#include "verify/trace/epoch.h"

// False if just one of two addresses is on the stack, going by their constants.
bool may_meet(const Trace *trace, Term address, Term other);
bool may_meet_atomic(const Trace *trace, Term address);
// Where `touch` is a plain access of memory that another thread may be using at this point.
Term ordering_is_broken(Trace *trace, const AtomicStep *step, const Touch *touch);
// What the IR has stored by the time of `atomic` must be in memory where `when` holds.
void ordering_check_release(Trace *trace, const Atomic *atomic, Term when);
