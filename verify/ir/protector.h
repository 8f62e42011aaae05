// Which functions the LangRef gives a stack protector.
#pragma once

#include "verify/ir/program.h"

// Sets the `protection` of the function and of its locals.
void find_protection(Function *function);
