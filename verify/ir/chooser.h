// Where the IR leaves a value open, the machine code is right if some pick explains it.
#pragma once

#include "verify/solver/solver.h"

typedef struct Chooser {
    // NULL takes every guess: enough for a proof, but a mismatch then shows nothing.
    GArray *open;     // of Guess
    unsigned choices; // how many were asked for
    // If set, a pick is nobody's to make: it is an input, named by this and a number.
    const char *input_name;
} Chooser;

// Any value as wide as `guess`. Nothing is chosen if it is certain that `matters` is false.
Term choose(Chooser *chooser, Term matters, Term guess);
