// Accesses of a whole vector, made of the bus's aligned accesses of up to 8 bytes.
#pragma once

#include "verify/hexagon/hvx/vector.h"
#include "verify/hexagon/packet.h"

// An aligned access ignores the low bits of its address.
const Vector *hvx_load(Arena *arena, HexBus *bus, Term when, Term address, bool is_aligned);
// `enabled` has a condition for each byte, or is NULL.
void hvx_store(HexBus *bus, Term when, Term address, bool is_aligned, const Vector *value,
               const Term *enabled);
