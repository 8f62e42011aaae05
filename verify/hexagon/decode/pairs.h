// LLVM's disassembler drops the low bit of a register pair's number. The manual wants it clear, and
// QEMU takes an odd number for that register and the next.
#pragma once

#include "verify/hexagon/decode/disassembler.h"

// Whether the word at `index`, which reads as `text`, numbers a pair from an odd register.
bool word_has_odd_pair(Disassembler *disassembler, const Words *words, unsigned index,
                       const char *text);
