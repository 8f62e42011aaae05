// Concrete floats of 16, 32 or 64 bits.
#pragma once

#include "verify/term/term.h"

Bits float_infinity(unsigned width);
// Exact, as a double holds every float.
double float_decode(Bits bits, unsigned width);
// Rounds to nearest even. A NaN becomes all ones.
Bits float_encode(double value, unsigned width);
