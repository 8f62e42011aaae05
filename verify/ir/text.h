// Values as people read and type them: 0x0000002a, <0x01, 0x02>, {0x01, <0x02, 0x03>}.
#pragma once

#include "verify/ir/number.h"
#include "verify/ir/shape.h"

// Of constant lanes. `shape` may be NULL for a plain number. `explains` adds what the bits mean.
char *value_text(Arena *arena, const Shape *shape, const Lane *lanes, bool explains);
char *bits_text(Arena *arena, const Shape *shape, const Term *lanes, bool explains);

// Also takes decimal numbers, and one number for the bits of a whole vector. A float is its bits
// after "0x", and a value otherwise.
bool value_parse(const char *text, const Shape *shape, Bits *lanes, GError **error);
