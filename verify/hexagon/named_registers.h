// llvm.read_register, llvm.write_register, and the intrinsics that read a counter.
#pragma once

#include "verify/hexagon/boundary.h"

// Their parts of the dialect.
void named_find(Function *function);
void named_enter(Run *run);
bool named_decode(Function *function, Node *node, const char *name);

// Whether the compiler must leave `reg` to the program, as if it were a global variable.
bool named_is_reserved(const TracedCpu *traced, HexRegister reg);
// The reserved registers must be the IR's at `event`, which the path is at where `when`.
void named_compare(TracedCpu *traced, const Event *event, Term when);
void named_finish_call(TracedCpu *traced);
// Notes what the watched registers hold now.
void named_watch(TracedCpu *traced);
// Notes what `packet`, which has just run, has read of the watched counters.
void named_watch_counters(TracedCpu *traced, const HexPacket *packet);
