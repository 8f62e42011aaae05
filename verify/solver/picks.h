// Replaces the source's choices with terms over the inputs. Any such term is a fair pick, so a poor
// one costs a round of the search and never a false proof.
#pragma once

#include "verify/solver/solver.h"

// Values of the choices that make a goal false on some inputs.
typedef struct Escape {
    const Inputs *inputs, *values;
    Term condition; // that the values had to meet
} Escape;

// Makes `picks` (Term to Term) agree with `escape`. They start empty, and carry what each round has
// learnt to the next.
void picks_improve(GHashTable *picks, Term goal, Escape escape);
// `a` under `picks` (may be NULL). Other choices are at their guesses, or else at zero.
Term picks_apply(Term a, const Query *query, GHashTable *picks);
