// What the solver is told about atoms, short of their definitions. All of it is always true.
#pragma once

#include "verify/solver/sat/blast.h"

// Whether the two are one function, though perhaps at different widths.
bool atoms_are_akin(const Atom *a, const Atom *b);
// Whether two that are akin now have equal operands and yet different results.
bool atoms_conflict(const Atom *a, const Atom *b);
// Requires equal results for equal operands.
void relate_atoms(Blaster *blaster, const Atom *a, const Atom *b);
// Requires simple bounds on the result. False if there are none.
bool bound_atom(const Atom *atom);
// Requires the right result for the present values of the operands.
void pin_atom(const Atom *atom, Bits result);
