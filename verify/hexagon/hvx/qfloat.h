// HVX's qfloat arithmetic, which is not IEEE's and differs from chip to chip. See docs/hvx.md.
#pragma once

#include "verify/hexagon/isa/builtins.h"

#define QFLOAT_DOUBT "the result turns on qfloat's rounding, which is not IEEE's"
// From this version on, a register holds bits of a qfloat that a store drops.
enum { FIRST_WITH_HIDDEN_BITS = 79 };

// The operands are followed by a sum of these, which says what is a qfloat and not an IEEE float.
enum { FIRST_IS_QFLOAT = 1, SECOND_IS_QFLOAT = 2, RESULT_IS_QFLOAT = 4 };
Term qfloat_add(BuiltinCall *call);
Term qfloat_subtract(BuiltinCall *call);
Term qfloat_multiply(BuiltinCall *call);
Term qfloat_convert(BuiltinCall *call);
