// Terms as Z3 expressions, written apart from the encoding that proofs use. A memory, and any
// function that a term applies, is uninterpreted.
#pragma once

#include "verify/term/node.h"

#include <z3.h>

// The operation of `node` on `args`. A condition is a bit-vector of width 1; a memory is NULL.
Z3_ast z3_operation(Z3_context z3, Term node, const Z3_ast *args);
// `done` (Term to Z3_ast) holds what has been translated so far.
Z3_ast z3_translate(Z3_context z3, Term root, GHashTable *done);
Z3_ast z3_constant(Z3_context z3, unsigned width, Bits value);
Z3_ast z3_is_set(Z3_context z3, Z3_ast bit);
Bits z3_value(Z3_context z3, Z3_model model, Z3_ast expression);
