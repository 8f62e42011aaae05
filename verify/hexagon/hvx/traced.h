// What the bus of a traced processor does for HVX. See HexBus.
#pragma once

#include "verify/hexagon/packet.h"

unsigned hvx_guess_alignment(HexBus *bus, Term when, Term address, unsigned wanted);
void hvx_check_reach(HexBus *bus, Term when, Term address, const Term *enabled);
