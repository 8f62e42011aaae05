// Runs one HVX instruction on lanes, for those who have operands and no bytes. See docs/hvx.md.
#pragma once

#include "verify/hexagon/hvx/vector.h"
#include "verify/hexagon/syntax.h"

// As hex_form and hex_forms, which know only the scalar instructions.
const HexForm *hvx_form(const char *syntax);
const GPtrArray *hvx_forms(void);
// By the name that its opcode and its intrinsic share: "vaddw" for V6_vaddw. NULL without a model.
const HexForm *hvx_form_named(const char *name);

// By the form's operands. Each has its value in the one array that suits its kind.
typedef struct HvxOperands {
    Term scalars[MAX_HEX_OPERANDS];
    const Vector *vectors[MAX_HEX_OPERANDS];
    const Vector *gathered; // a gather's result, to give to the store of `Os8.new` that follows
} HvxOperands;

// Runs `form` at the length of bus->vector_bytes. It reads and writes `operands` as hex_form_run
// does. The vectors that it makes are in `arena`.
void hvx_form_run(const HexForm *form, HvxOperands *operands, HexBus *bus, Arena *arena);
