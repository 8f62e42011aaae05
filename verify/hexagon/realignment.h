// Finds whether a frame that is realigned can be proved once for every stack pointer on entry.
#pragma once

#include "verify/hexagon/code.h"

// NULL unless the code rounds the stack pointer down to `alignment`, and uses the stack pointer
// from before that only to address memory at constant distances.
const Realignment *hex_find_realignment(const Code *code, uint32_t alignment);
// For a path that goes back to the caller from the packet at that address. A stack pointer that is
// made from the rounded one is the entry's at one remainder at most.
void hex_check_realigned_exit(Trace *trace, const Path *path, uint32_t packet);
