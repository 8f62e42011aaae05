#pragma once

#include "verify/term/term.h"

// Adds what the constant `bits` mean, such as " (-1)" or " (0.5)".
void number_explain(GString *text, Term bits, bool is_float);
