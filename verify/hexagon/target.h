#pragma once

#include "verify/trace/target.h"

extern const Target HEXAGON_TARGET;
