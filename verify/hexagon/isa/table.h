// The rows, with their families expanded, indexed by shape.
#pragma once

#include "verify/hexagon/isa/meaning.h"

// The meaning of the instructions of that shape, or NULL. It lasts as long as the process.
const HexMeaning *table_find(const TextShape *shape);
