// Inline assembly as a part of the IR.
#pragma once

#include "verify/hexagon/inline/constraints.h"

// Marked assembly is opaque. Any other is run on the model if it is a straight line of modelled
// instructions that keep to their constraints.
void assembly_decode(Function *function, Node *node);
