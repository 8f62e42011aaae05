#pragma once

#include "verify/trace/target.h"

extern const Target R600_TARGET;
