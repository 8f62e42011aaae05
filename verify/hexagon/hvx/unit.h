// HVX's registers while one packet runs.
#pragma once

#include "verify/hexagon/hvx/registers.h"
#include "verify/hexagon/isa/instruction.h"

typedef struct VectorUnit VectorUnit;

// It and its vectors are in `arena`.
VectorUnit *vector_unit_new(Arena *arena, HexBus *bus, Term *registers);
// Sees what a .cur or a .tmp has written so far.
const Vector *vector_unit_read(VectorUnit *unit, const HexInstruction *instruction, Place place);
// The part of what `producer` has written that goes to the register `place`.
const Vector *vector_unit_new_value(VectorUnit *unit, const HexInstruction *producer,
                                    const Effects *effects, Place place);
void vector_unit_write(VectorUnit *unit, const HexInstruction *instruction, Term when,
                       struct Write write);
void vector_unit_commit(VectorUnit *unit);
