// The instructions that are steps of a division, a square root or a double-precision product.
// Each is exact on constants and opaque to the solver. A whole sequence, as LLVM emits it, becomes
// the one operation that it computes.
#pragma once

#include "verify/hexagon/isa/builtins.h"

Term step_numerator(Term n, Term d);
Term step_denominator(Term n, Term d);
Term step_reciprocal(Term n, Term d);
Term step_quotient_scale(Term n, Term d);
Term step_root(Term radicand);
Term step_fma_lib(BuiltinCall *call);    // a, b, addend
Term step_fma_scaled(BuiltinCall *call); // a, b, addend, scale

Term step_factor(Term a, Term b);
Term step_product_low(Term a, Term b);
Term step_product_middle(BuiltinCall *call); // a, b, sum
Term step_product_high(BuiltinCall *call);   // a, b, sum
