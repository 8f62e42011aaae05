// What a traced processor does for HVX.
#pragma once

#include "verify/hexagon/boundary.h"

// Before the path is made, whose length depends on the bus's.
void hvx_prepare(TracedCpu *traced);
