// Switches: the options of llc that CodegenFlags has no member for. A list of them is an interned
// string with a space between each two, or NULL.
#pragma once

#include "backend/backend.h"

#define NO_SMALL_DATA "-hexagon-small-data-threshold=0"

// Both lists. A switch of `later` takes the place of an earlier one of its name.
const char *switches_join(const char *earlier, const char *later);
// Those of `switches` whose names `others` does not have.
const char *switches_without(const char *switches, const char *others);
// The caller frees the vector.
char **switches_split(const char *switches);
// What follows the = of the switch `name` ("fp-contract"), "" if nothing does, or NULL. Interned.
const char *switches_value(const char *switches, const char *name);

// Adds one switch that an input names, and so perhaps a stranger. One that only says what to print
// is dropped, and one that could load code or reach a file goes to `withheld`.
void switches_add_untrusted(CodegenFlags *flags, const char *word);

// The name of a switch under which right code breaks the ABI that backstop checks, or NULL.
const char *switches_find_unmodelled(const char *switches);
// Gives a function's float operations the freedoms that `switches` give the backend.
void switches_relax_floats(const char *switches, LLVMValueRef function);
