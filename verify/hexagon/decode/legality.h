// The rules that a packet's instructions must keep together.
#pragma once

#include "verify/hexagon/packet.h"

// The first rule that the modelled instructions of `packet` break, or NULL.
const char *packet_broken_rule(Arena *arena, const HexPacket *packet);
// Something in a legal packet whose effect we cannot be sure of, or NULL.
const char *packet_doubt(Arena *arena, const HexPacket *packet);
