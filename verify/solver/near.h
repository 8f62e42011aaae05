// Draws other inputs that meet the conditions which a model meets.
#pragma once

#include "verify/term/tape.h"

typedef struct Near Near;

// Borrows the conditions (of Term).
Near *near_new(const GPtrArray *conditions);
void near_free(Near *near);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Near, near_free)

// Gives `inputs` the model's values for what goes into each condition that they break. Returns
// whether they then meet all.
bool near_repair(Near *near, const Inputs *model, Inputs *inputs);
// Gives each pointer among the nodes (of Term) an aligned place of its own. Arrays that overlap are
// often undefined.
void spread_pointers(const GPtrArray *nodes, Inputs *inputs, unsigned seed);
