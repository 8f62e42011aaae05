// Floors of quotients, in a form that is nearly canonical: carries, slices and wrapping are all
// floors, and those of a product that is built from halves cancel.
#pragma once

#include "verify/solver/algebra/polynomial.h"

// The divisor is positive.
Polynomial *poly_floor(Ring *ring, Polynomial *a, Number divisor);
// `a` less multiples of `modulus`, with each factor as near to zero as it can be.
Polynomial *poly_reduce(Ring *ring, Polynomial *a, Number modulus);
// `a`, with its range narrowed by what its floors are floors of.
Polynomial *poly_tighten(Ring *ring, Polynomial *a);
