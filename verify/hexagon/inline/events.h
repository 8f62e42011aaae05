// Where machine code comes to an event that is no call.
#pragma once

#include "verify/hexagon/boundary.h"
#include "verify/hexagon/inline/marks.h"

// Holds marked assembly against the IR's, and lets it do whatever its constraints allow.
void hex_execute_mark(TracedCpu *traced, const Mark *mark);
// Holds the packet's locked access or cache operation against the IR's intrinsic, and runs the rest
// of it. False, having done nothing, if the packet has no such instruction.
bool hex_execute_intrinsic(TracedCpu *traced, const HexPacket *packet, HexTransfers *transfers);
