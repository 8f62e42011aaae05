// What running a scalar instruction and an HVX one have in common.
#pragma once

#include "verify/hexagon/isa/meaning.h"
#include "verify/prove/target.h"

// An instruction's form, and where its inputs and outputs are among the form's operands.
typedef struct Layout {
    const HexForm *form;
    int inputs[MAX_HEX_OPERANDS], outputs[MAX_RESULTS];
    bool is_hvx;
} Layout;

typedef struct Bus {
    HexBus bus;
    Execution *execution;
} Bus;

// target.c
Bus hexagon_bus(Execution *execution);
// An input that is a scalar register or an immediate. NULL if the run has stopped.
Term hexagon_scalar_operand(Execution *execution, const Layout *layout, unsigned input);

// hvx.c
// Whether a form means anything outside a packet of several instructions.
bool hvx_stands_alone(const HexForm *form);
void hvx_run(Execution *execution, const Layout *layout);
// For an instruction on registers that has no form. It runs only in a rule that needs no more.
bool hvx_is_opaque(const Instruction *instruction);
void hvx_run_opaque(Execution *execution);
bool hvx_is_pseudo(const Instruction *instruction);
void hvx_run_pseudo(Execution *execution);
