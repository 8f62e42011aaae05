// Variable arguments, as the IR sees them on Hexagon.
#pragma once

#include "verify/hexagon/abi.h"

// The local that stands for the variable arguments on the stack, or NULL.
const Object *hex_stack_varargs(const Function *function);
// Whether it may move its named arguments down the stack, to save registers next to the rest.
bool hex_may_move_named(const Function *function);

// Its parts of the dialect.
void varargs_add_areas(Function *function);
void varargs_save_registers(Run *run);
bool varargs_decode(Function *function, Node *node, const char *name);
