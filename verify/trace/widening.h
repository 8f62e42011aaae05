#pragma once

#include "verify/trace/trace.h"

// Lets the machine code load the aligned block at `address` wherever the IR touches a byte of it.
// The block is no longer than a page, so that load cannot fault.
void trace_permit_block(Trace *trace, Term address, unsigned bytes);
