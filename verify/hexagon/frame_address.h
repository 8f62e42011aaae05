// llvm.frameaddress and llvm.returnaddress.
#pragma once

#include "verify/ir/run.h"

bool frame_address_decode(Function *function, Node *node, const char *name);
