// Runs packets beside another thread.
#pragma once

#include "verify/hexagon/boundary.h"
#include "verify/trace/atomic.h"

AtomicStepKind hex_step_kind(const HexPacket *packet);
// As hex_execute, on the current path.
HexTransfers hex_execute_shared(TracedCpu *traced, const HexPacket *packet);
