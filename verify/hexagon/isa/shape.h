// Splits an instruction's text into its operands and the rest, its shape. It reads three spellings
// of one syntax: the disassembler's "r1 = add(r2,#3)", TableGen's "$Rd32 = add($Rs32,#$Ii)", and
// the table's "Rd = add(Rs,#s16)". All three have the shape "R=add(R,#)".
#pragma once

#include <stdbool.h>
#include <stdint.h>

// Each is the character that stands for it in a shape.
typedef enum SlotKind {
    SLOT_NONE,
    SLOT_REGISTER = 'R',
    SLOT_PAIR = 'D',
    SLOT_PREDICATE = 'P',
    SLOT_CONTROL = 'C',
    SLOT_CONTROL_PAIR = 'K',
    SLOT_VECTOR = 'V',
    SLOT_VECTOR_PAIR = 'W',
    SLOT_VECTOR_PREDICATE = 'Q',
    SLOT_IMMEDIATE = '#',
    SLOT_LABEL = 'L',
} SlotKind;

enum { MAX_SLOTS = 6, MAX_SLOT_NAME = 16, MAX_SHAPE = 96 };

typedef struct Slot {
    SlotKind kind;
    char name[MAX_SLOT_NAME]; // empty if the text gives a value
    uint32_t value;           // an immediate, or the number of a register or of a pair's low half
    unsigned bits, scale;     // of the table's immediates: 11 and 2 in "#s11:2"
    bool is_new;
    unsigned start, end; // in the text
} Slot;

typedef struct TextShape {
    char key[MAX_SHAPE];
    unsigned count;
    Slot slots[MAX_SLOTS];
} TextShape;

// False if the text is longer, or has more operands, than any instruction in the table.
bool shape_read(const char *text, TextShape *shape);
// 0 for HVX's kinds.
unsigned slot_width(SlotKind kind);

static inline bool slot_is_hvx(SlotKind kind) {
    return kind == SLOT_VECTOR || kind == SLOT_VECTOR_PAIR || kind == SLOT_VECTOR_PREDICATE;
}
