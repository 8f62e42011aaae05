// A value of any width is a list of lanes, the lowest first: one for a scalar, and one for each
// element of a vector or an aggregate. The IR, the DAG and the machines all use this.
#pragma once

#include "verify/term/term.h"

typedef struct Lane {
    Term bits;
    Term poison; // one bit; or a mask, for bytes of memory
    Term origin; // as wide as the bits: the object that a pointer is derived from, or zero
} Lane;

// These two have no origin.
Lane lane_of(Term bits);
Lane lane_poisoned(Term bits, Term poison);
Lane lane_ite(Term condition, Lane then, Lane otherwise);
// At most MAX_WIDTH bits from `low` up, across lanes of one width. It is poison if any of them is.
Lane lanes_slice(const Lane *lanes, unsigned low, unsigned width);
