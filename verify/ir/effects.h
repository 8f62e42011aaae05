// What a call's attributes let the machine code do around it.
#pragma once

#include "verify/ir/behaviour.h"

// Whether an access after the call may be made before it.
Term effects_allow_hoisting(const CallEffects *effects);
// `memory`, with what the callee may write taken from `from`.
Term effects_overwrite(const Behaviour *behaviour, const CallEffects *effects, Term memory,
                       Term from);
// Whether the bytes lie in a private range. A handler of an exception may see all but the locals.
Term effects_spare(const CallEffects *effects, Term address, Term length);
Term reach_touches(const Behaviour *behaviour, Reach reach, Term address, Term length);
// Of a call or a function: it neither frees memory nor lets another thread do so.
bool promises_no_free(LLVMValueRef holder);
