// Source and machine code choose the same values by different conditions, so on any one path their
// comparisons are mostly the same term. Saying so takes a few clauses, where their circuits would
// take a long search.
#pragma once

#include "verify/solver/paths/path.h"

// A deferred condition, and what it comes to on the model's path.
typedef struct Followed {
    Atom *atom;
    Term result;
} Followed;

// Rules out the values of those (of Followed) that contradict what they come to. False if none do.
bool reconcile(const SelectPath *path, const GArray *followed);
// Equates the atom, on this path, with what it comes to. Returns whether the model breaks that.
bool tie_to_path(const SelectPath *whole, Atom *atom);
// Notes a lemma about the atom. One that has needed many gets its circuit, which serves all paths.
void charge_atom(const SelectPath *path, Atom *atom);
