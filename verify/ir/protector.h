// Which functions the LangRef gives a stack protector.
#pragma once

#include "verify/ir/program.h"

Protection function_protection(const Function *function);
// What this local alone calls for. The guard must lie above one that requires it.
Protection local_protection(const Function *function, const Object *local);
