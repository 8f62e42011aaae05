// Addresses that a linker or a caller picks. A region, such as a section or the stack, lies at its
// link address plus a displacement, which is an input that tests leave at zero.
//
// Terms are folded as if the regions' displacements were legal: no region wraps around or holds
// address 0, and no two overlap. Inputs that a solver finds must be held to t_illegal_regions.
#pragma once

#include "verify/term/term.h"

// Whether a region may be larger than its size, by an amount that is an input too. One that grows
// up has any number of bytes more, below 2^GROWTH_BITS. One that grows down has none or that many.
typedef enum Growth { GROWS_NOT, GROWS_UP, GROWS_DOWN } Growth;
enum { GROWTH_BITS = 30 };

typedef struct Region {
    const char *name; // no other region has it
    uint32_t address, size;
    uint32_t alignment; // that its displacement has
    bool may_be_null;   // as an undefined weak symbol is
    Growth growth;
    uint32_t usual_growth; // in tests
} Region;

// Where a link address of `region` lies in this run. A NULL region does not move.
Term t_moved(Terms *terms, const Region *region, uint32_t address);
Term t_displacement(Terms *terms, const Region *region);
// How many bytes more than its size `region` (may be NULL) has.
Term t_growth(Terms *terms, const Region *region);
// The link address of `address`, were it in `region`.
Term t_unmoved(Term address, const Region *region);
// The region that `address` is computed from, or NULL. It may lie outside of it. On concrete inputs
// it is the one that holds the address, of those whose displacements have been asked for.
const Region *t_region(Term address);
// Whether any displacement goes into `a`.
bool t_has_displacement(Term a);
// Where the two ranges lie in regions of their own, and so cannot overlap.
Term t_apart(Term a, Term a_length, Term b, Term b_length);
// `memory`, whose addresses are link addresses in `region`, as it lies in this run.
Term t_memory_moved(Term memory, const Region *region);

// For callers to keep a term by any address of their own.
GHashTable *terms_memo(Terms *terms);
// Those whose displacements have been asked for.
const GPtrArray *terms_regions(const Terms *terms);
uint32_t inputs_displacement(const Inputs *inputs, const Region *region);
void inputs_displace(Inputs *inputs, const Region *region, uint32_t displacement);
void inputs_grow(Inputs *inputs, const Region *region, uint32_t growth);
// Adds to `rules` each condition of a legal layout that `inputs` break. Returns whether any is.
bool t_illegal_regions(Terms *terms, const Inputs *inputs, GPtrArray *rules);
