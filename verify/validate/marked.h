// The second check of a function with inline assembly.
#pragma once

#include "verify/validate/check.h"

// Compiles the function again with its assembly marked, and holds the code around that to the
// constraints. Takes `first`, the result for the unit's own object, and gives the one that counts.
Result *check_with_marks(const Unit *unit, LLVMValueRef function, Result *first);
