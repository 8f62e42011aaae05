// An index of runs of stores to constant addresses, so that a load need not walk them.
#pragma once

#include "verify/term/fold.h"

// Notes a store to a constant address.
void run_extend(Term store);
// The memory under the run that ends with `store`.
Term run_base(Term store);
// Whether the run may write a byte from `least` to `most`.
bool run_touches(Term store, Bits least, Bits most);
// The last store of the run, up to `store`, that wrote the byte. Else NULL.
Term run_writer(Term store, uint32_t address);
