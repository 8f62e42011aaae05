// Globals, as directives for an ELF assembler.
#pragma once

#include "backend/native/compilation.h"

// Starts the definition of a function or a variable: its section, binding, alignment and label.
void data_begin_definition(Compilation *c, LLVMValueRef global, unsigned alignment);
// Every variable and alias, the bindings of what is only declared, and the pooled constants.
void data_print_globals(Compilation *c);

// The bits of an integer or float constant, lowest byte first. They last for the current function.
const uint8_t *data_number_bytes(Compilation *c, LLVMValueRef constant);
// Writes the bytes of a constant that holds no address over the zeros of `image`.
void data_copy_constant(Compilation *c, LLVMValueRef constant, uint8_t *image);
// The start of a value's text, for a diagnostic.
const char *data_describe(Compilation *c, LLVMValueRef value);
