// One question to Z3, asked in a child process so that neither time nor memory can run over.
#pragma once

#include "verify/solver/solver.h"

// Whether `formula` can be true. Choices are variables here.
Solution smt_solve(Term formula, double deadline);
