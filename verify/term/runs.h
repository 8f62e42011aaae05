// An index of runs of stores to constant places in one region, or in none, so that a load need not
// walk them.
#pragma once

#include "verify/term/fold.h"

// Notes a store, if its place is constant.
void run_extend(Term store);
// Whether `store` ends a run. If so, gives its region.
bool run_region(Term store, const Region **region);
// The memory under the run that ends with `store`.
Term run_base(Term store);
// These take link addresses. Whether the run may write a byte from `least` to `most`.
bool run_touches(Term store, Bits least, Bits most);
// The last store of the run, up to `store`, that wrote the byte. Else NULL.
Term run_writer(Term store, uint32_t address);
