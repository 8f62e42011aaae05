// A second encoding, for products and quotients, whose gates no SAT solver sees through.
#pragma once

#include "verify/solver/certify/smtlib.h"

// Asserts the condition, with each bit-vector as its unsigned value. An operation that is not
// arithmetic may have any result, so only `unsat` tells anything.
Script *script_in_integers(Term condition);
