// LLVM's Hexagon disassembler, a packet at a time.
#pragma once

#include "verify/hexagon/decode/words.h"

#include <glib.h>

typedef struct Disassembler Disassembler;

enum { MAX_WORD_TEXT = 128 };

// Labels are offsets from the packet. A duplex's halves and a compound's are separated by ';'.
typedef struct WordTexts {
    char at[MAX_PACKET_WORDS][MAX_WORD_TEXT];
} WordTexts;

Disassembler *disassembler_new(const char *cpu, const char *features);
void disassembler_free(Disassembler *disassembler);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Disassembler, disassembler_free)

// False if LLVM refuses the packet. It does not say why.
bool disassemble(Disassembler *disassembler, const Words *words, WordTexts *texts);
// One word of a refused packet, tried in a packet made to suit it. A .new register shows as r0
// or v0.
bool disassemble_alone(Disassembler *disassembler, const Words *words, unsigned index,
                       char text[MAX_WORD_TEXT]);
