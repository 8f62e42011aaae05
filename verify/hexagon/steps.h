#pragma once

#include "verify/hexagon/boundary.h"

// As hex_execute. Adds the packet's instructions to the code's log, if it has one.
HexTransfers hex_execute_logged(TracedCpu *traced, const HexPacket *packet);
