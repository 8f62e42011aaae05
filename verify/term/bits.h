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
    unsigned spare = (MAX_WIDTH - width) % MAX_WIDTH;
    return (SignedBits)(value << spare) >> spare;
}

// "0x" and one digit for every four bits of the width.
typedef struct BitsText {
    char text[2 + MAX_WIDTH / 4 + 1];
} BitsText;
BitsText bits_hex(Bits value, unsigned width);

// The position of the highest set bit, plus one.
static inline unsigned bits_length(Bits value) {
    if (value >> 64)
        return 128 - __builtin_clzll((uint64_t)(value >> 64));
    return value ? 64 - __builtin_clzll((uint64_t)value) : 0;
}

// MAX_WIDTH for zero.
static inline unsigned bits_trailing_zeros(Bits value) {
    return value ? bits_length(value & -value) - 1 : MAX_WIDTH;
}

static inline unsigned bits_popcount(Bits value) {
    return __builtin_popcountll((uint64_t)value) + __builtin_popcountll((uint64_t)(value >> 64));
}

static inline Bits bits_sign_bit(unsigned width) {
    return bits_mask(width) ^ (bits_mask(width) >> 1);
}

Bits bits_reverse(Bits value, unsigned width);

// Scrambles a hash with one more word.
static inline uint64_t bits_mix(uint64_t hash, uint64_t word) {
    hash = (hash ^ (hash >> 29) ^ 0x9e3779b97f4a7c15) * 0xbf58476d1ce4e5b9 + word;
    hash = (hash ^ (hash >> 32)) * 0x94d049bb133111eb;
    return hash ^ (hash >> 31);
}
