// Proves equalities of products and quotients, which are too hard bit by bit.
#pragma once

#include "verify/solver/effort.h"

// False if that could not be shown.
bool algebra_proves_equal(Term a, Term b, Effort effort);
