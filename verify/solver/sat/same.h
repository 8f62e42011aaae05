// When two terms are equal for the plain reason that their selects lead to the same parts. The
// solver then proves once for the word what it would otherwise prove for each bit.
#pragma once

#include "verify/solver/sat/blast.h"

// A wire that implies that the two are equal.
Wire wire_same(Blaster *blaster, Term a, Term b, double deadline);
