// Marked assembly, of which nothing is known but its constraints.
#pragma once

#include "verify/hexagon/inline/constraints.h"
#include "verify/ir/run.h"

// A node's detail.
typedef struct Opaque {
    Assembly assembly;
    unsigned number; // in its mark
    const char *name;
    // The backend must keep it, and keep it in order. Else its outputs are a function of its
    // inputs.
    bool is_event;
} Opaque;

// False if the assembly has no mark.
bool opaque_decode(Function *function, Node *node, const Assembly *assembly);
// NULL if the node is something else.
const Opaque *opaque_of(const Node *node);

// What the two sides must agree on for an operand before the assembly runs.
typedef enum Passed { PASSED_NOTHING, PASSED_VALUE, PASSED_ADDRESS } Passed;
Passed operand_passed(const AsmOperand *operand);
// Whether the assembly gives the operand a value.
static inline bool operand_is_set(const AsmOperand *operand) {
    return operand->is_output && operand->width;
}
// That value: after `event`, or if there is none, as a function of what is passed.
Term opaque_output(const Opaque *opaque, unsigned operand, const Event *event, Terms *terms,
                   const Term *passed, unsigned count);

// Puts an output in the call's result, or in memory.
void operand_deliver(Run *run, const Node *node, const AsmOperand *operand, Lane lane,
                     Value result);
