// Float operations as circuits.
#pragma once

#include "verify/solver/sat/word.h"
#include "verify/term/node.h"

Wire word_is_nan(Word a);
// The operation of `node` on `args`.
Word word_float_operation(Term node, const Word *args);
