// Replaces the source's choices with terms over the inputs. Any such term is a fair pick, so a poor
// one costs a round of the search and never a false proof.
#pragma once

#include "verify/solver/solver.h"

// Values of the choices that make a goal false on some inputs.
typedef struct Escape {
    const Inputs *inputs, *values;
    Term condition; // that the values had to meet
} Escape;

// `goal`, under picks that agree with `escape`. `picks` (Term to Term) starts empty, and carries
// what each round has learnt to the next.
Term picks_improve(GHashTable *picks, const Query *query, Term goal, Escape escape);
