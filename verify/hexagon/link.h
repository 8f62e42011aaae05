#pragma once

#include "verify/machine/image.h"

// Links a Hexagon ELF object. Each section and undefined symbol is aligned as much as it asks and
// no more, with unused space between them. Fails on a damaged object, or one for another machine.
Image *hexagon_link(GBytes *object, ExtentOf extent_of, void *context, GError **error);
