// The concrete values of the steps in float_steps.h, with their arguments in the same order.
#pragma once

#include "verify/term/bits.h"

Bits value_numerator(const Bits *arguments);
Bits value_denominator(const Bits *arguments);
Bits value_reciprocal(const Bits *arguments);
Bits value_quotient_scale(const Bits *arguments);
Bits value_root(const Bits *arguments);
Bits value_fma_lib(const Bits *arguments);
Bits value_fma_scaled(const Bits *arguments);

Bits value_factor(const Bits *arguments);
Bits value_product_low(const Bits *arguments);
Bits value_product_middle(const Bits *arguments);
Bits value_product_high(const Bits *arguments);
