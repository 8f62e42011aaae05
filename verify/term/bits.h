// Concrete bit-vector values.
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { MAX_WIDTH = 128 };

// A value of some width is held zero-extended.
__extension__ typedef unsigned __int128 Bits;
__extension__ typedef __int128 SignedBits;

static inline Bits bits_mask(unsigned width) {
    return width >= MAX_WIDTH ? ~(Bits)0 : ((Bits)1 << width) - 1;
}

static inline SignedBits bits_signed(Bits value, unsigned width) {
    return (SignedBits)(value << (MAX_WIDTH - width)) >> (MAX_WIDTH - width);
}

// "0x" and one digit for every four bits of the width.
typedef struct BitsText {
    char text[2 + MAX_WIDTH / 4 + 1];
} BitsText;
BitsText bits_hex(Bits value, unsigned width);
