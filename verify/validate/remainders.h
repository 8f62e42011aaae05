// One proof for every remainder of the stack pointer, where a frame is realigned. See Realignment.
#pragma once

#include "verify/validate/check.h"

// Moves the check's stack pointer to where nothing is rounded off. The locals stay in their places.
void remainders_take_closest(Check *check);
// Whether what was concluded there holds for the other remainders, or makes them pointless.
bool remainders_are_covered(const Check *check, const Conclusion *conclusion);
