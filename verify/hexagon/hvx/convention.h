// Where the calling convention puts vectors under HVX.
#pragma once

#include "verify/hexagon/abi.h"

typedef enum HvxPassing {
    HVX_AS_WITHOUT, // in general registers, as if there were no HVX
    HVX_IN_VECTORS,
    HVX_UNKNOWN,
} HvxPassing;

HvxPassing hvx_passing(const Convention *convention, const Field *field);
// Adds a part for each word of an HVX_IN_VECTORS field, in the first registers that `*taken`, a
// mask, lacks. Returns how many vectors or pairs it took, or 0 if the registers ran out.
unsigned hvx_assign(const Convention *convention, const Field *field, uint64_t *taken,
                    GArray *parts);
