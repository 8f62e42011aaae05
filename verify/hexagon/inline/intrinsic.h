// The llvm.hexagon intrinsics. Each means what its instruction does in the model.
#pragma once

#include "verify/hexagon/inline/fragment.h"
#include "verify/hexagon/syntax.h"

// A node's detail.
typedef struct Intrinsic {
    Fragment fragment; // its inputs are the call's arguments
    const HexForm *form;
    // The form's operand for each argument and each result.
    int arguments[MAX_HEX_OPERANDS], results[MAX_HEX_OPERANDS];
    int start_argument;  // of a circular buffer, or -1
    int target_argument; // at which its operand is stored, or -1
} Intrinsic;

// `name` lacks "llvm.hexagon.". False if it has no model.
bool intrinsic_decode(Function *function, Node *node, const char *name);
// The intrinsic behind an event, or NULL.
const Intrinsic *intrinsic_of(const Function *function, const Event *event);
// Whether the instruction does more than the model shows. Its intrinsic is then an event.
bool has_unseen_effect(const struct HexMeaning *meaning);
