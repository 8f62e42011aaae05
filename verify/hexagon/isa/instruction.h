// A decoded instruction: a row of the table, and its operands.
#pragma once

#include "verify/hexagon/isa/meaning.h"

// It holds nothing that depends on its address: a label is an offset from the packet.
struct HexInstruction {
    const char *text;
    const HexMeaning *meaning; // NULL if there is no model
    uint32_t operands[MAX_HEX_OPERANDS];
    unsigned word;                      // which of the packet's words, not counting extenders
    unsigned producer;                  // the word whose result a new-value store or jump takes
    const struct LinkedOperand *linked; // NULL if no relocation reaches it
};

enum { MAX_PARTS = 4, MAX_WRITES = MAX_STATEMENTS * MAX_PARTS };

// `text` is borrowed.
HexInstruction instruction_read(const char *text);
// The index of the general or vector register that it reads as .new, or -1.
int instruction_new_value(const HexInstruction *instruction);
// What a place comes to in this instruction, from low to high: two registers for a pair, four for
// p3:0. Returns how many.
unsigned instruction_parts(const HexInstruction *instruction, Place place, Place parts[MAX_PARTS]);
// Everything that it may write.
unsigned instruction_writes(const HexInstruction *instruction, Place places[MAX_WRITES]);
bool instruction_writes_predicate(const HexInstruction *instruction);
// Of a register, scalar or HVX's.
const char *place_name(Arena *arena, Place place);
// Its jump or call, or NULL.
const Statement *instruction_branch(const HexInstruction *instruction);

static inline bool is_predicate(Place place) {
    return place >= HEX_P0 && place < HEX_P0 + 4;
}
