// What the files of this folder share.
#pragma once

#include "verify/r600/code/microcode.h"

#define BAD_CLAUSE "bad clause"
#define BAD_EXPORT "bad export"
#define ILLEGAL_GROUP "illegal group"
#define NO_END "no end of program"
#define UNBALANCED "unbalanced stack"
#define UNDECLARED "undeclared resource"
#define NO_MODEL NULL

void note_defect(Microcode *code, unsigned address, const char *kind, const char *format, ...)
    G_GNUC_PRINTF(4, 5);
void note_register(Microcode *code, unsigned address, unsigned number);
uint64_t word_at(const Microcode *code, unsigned address);
// earlier_chips.c: these two give the word as Evergreen would have it.
uint64_t control_word_at(Microcode *code, unsigned address);
uint64_t alu_word_at(Microcode *code, unsigned address);
Units earlier_units(const Microcode *code, const AluOp *op);

// Fields are numbered across both halves of a word.
static inline unsigned field(uint64_t word, unsigned low, unsigned width) {
    return word >> low & ((1ULL << width) - 1);
}

extern const FetchFormat FETCH_FORMATS[];

void decode_alu_clause(Microcode *code, Control *control);
void decode_fetch_clause(Microcode *code, Control *clause);
// Gives each instruction its slot, and checks that the group can be issued.
void check_group(Microcode *code, Group *group);
// Checks the stack, and sets `next` and `resume`.
void follow_control(Microcode *code);
