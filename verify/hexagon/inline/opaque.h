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
// How many lanes the assembly gives the operand.
static inline unsigned operand_lanes_set(const AsmOperand *operand) {
    if (!operand->is_output)
        return 0;
    return operand->kind == OPERAND_VECTOR ? operand->shape->count : operand->width != 0;
}
// An unknown function of all the lanes that are passed.
Term opaque_digest(const Opaque *opaque, Terms *terms, const Term *passed, unsigned count);
// A lane of an output: after `event`, or if there is none, as a function of that digest.
Term opaque_output(const Opaque *opaque, unsigned operand, unsigned lane, const Event *event,
                   Term digest);

// Puts a lane of an output in the call's result, or in memory.
void operand_deliver(Run *run, const Node *node, const AsmOperand *operand, unsigned index,
                     Lane lane, Value result);
