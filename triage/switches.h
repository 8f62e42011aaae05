#pragma once

#include <glib.h>

// The llc options that each turn off one optimisation of `target`, the narrowest first, as far as
// `help` (what llc --help-hidden prints) has them. The strings are static.
GPtrArray *switches_for(const char *target, const char *help);
