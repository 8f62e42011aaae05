// LLVM's Hexagon assembler.
#pragma once

#include <glib.h>

// It has every scalar instruction that the model has.
#define HEX_ASSEMBLER_CPU "hexagonv73"
#define HEX_ASSEMBLER_FEATURES "+audio"

// The bytes of `text`. NULL unless it is nothing but instructions that name no symbol.
GBytes *hex_assemble(const char *text);
