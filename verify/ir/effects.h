// What a call's attributes let the machine code do around it.
#pragma once

#include "verify/ir/behaviour.h"

// Whether an access after the call may be made before it.
Term effects_allow_hoisting(const CallEffects *effects);
