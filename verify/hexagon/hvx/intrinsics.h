// The llvm.hexagon.V6 intrinsics. Each means what its instruction does in the model.
#pragma once

#include "verify/hexagon/hvx/form.h"
#include "verify/ir/run.h"

// `name` lacks "llvm.hexagon.V6.". False if it has no model.
bool hvx_intrinsic_decode(Function *function, Node *node, const char *name);
// For the Dialect. A lane that an intrinsic only moves stays plain undef.
bool hvx_mixes_own_lanes(const Node *node);

// The rest is shared with intrinsic_memory.c.

// A node's detail.
typedef struct HvxIntrinsic {
    const HexForm *form;
    unsigned vector_bytes;
    unsigned argument_count;
    int operands[MAX_HEX_OPERANDS]; // the form's for each argument, or -1
} HvxIntrinsic;

// For an intrinsic that loads or stores. False if it has no model.
bool hvx_decode_access(HvxIntrinsic *intrinsic, Node *node);
// From the call's arguments.
HvxOperands hvx_operands(const HvxIntrinsic *intrinsic, Arena *arena, const Value *arguments);
