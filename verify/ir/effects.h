// What a call's attributes let the machine code do around it.
#pragma once

#include "verify/ir/behaviour.h"

// Whether an access after the call may be made before it.
Term effects_allow_hoisting(const CallEffects *effects);
// `memory`, with what lies within `reach` taken from `from`.
Term reach_overwrite(const Behaviour *behaviour, Reach reach, Term memory, Term from);
Term reach_touches(const Behaviour *behaviour, Reach reach, Term address, Term length);
// Of a call or a function: it neither frees memory nor lets another thread do so.
bool promises_no_free(LLVMValueRef holder);
