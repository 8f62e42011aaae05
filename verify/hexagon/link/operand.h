// The operands that relocations fill in, as terms that follow their symbols wherever those lie.
#pragma once

#include "verify/hexagon/packet.h"
#include "verify/machine/image.h"

typedef struct LinkedOperand {
    unsigned index;
    uint32_t value;                  // at the link addresses
    const Reference *extender, *own; // the relocations of the two words; one may be NULL
} LinkedOperand;

// Ties a packet that was decoded from `section` to its region, and its operands to their
// relocations. If one fills in no operand, the packet has no model.
void packet_link(HexDecoder *decoder, Arena *arena, const Image *image, const Section *section,
                 HexPacket *packet);
Term linked_operand_value(Terms *terms, const LinkedOperand *operand);
