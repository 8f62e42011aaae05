// Where each of the chip's memories lies in the one that the IR and the machine code share. All but
// global memory are in the layout's reserved range, and global memory is shifted round that.
#pragma once

#include "verify/r600/code/microcode.h"

enum {
    SPACE_GLOBAL = 1,
    SPACE_LOCAL = 3,
    SPACE_CONSTANT,
    SPACE_PRIVATE,
    SPACE_ARGUMENTS = 7,
    SPACE_FIRST_BUFFER,
};

enum {
    RESERVED_START = 0x07800000, // the object's code and constants come first
    CODE_END = 0x08000000,
    LDS_BASE = CODE_END,
    LDS_BYTES = 0x8000,
    BUFFER_BASE = 0x08100000,
    BUFFER_BYTES = 0x10000,
    // Each type of export, and then each stream buffer, is an array of this size.
    OUTPUT_BASE = 0x08200000,
    OUTPUT_BYTES = 0x40000,
    KILLED_ADDRESS = 0x083f0000,  // a word that is 1 once the pixel is killed
    BARRIER_ADDRESS = 0x083f1000, // a barrier is a call to it
    RESERVED_BYTES = 0x08400000 - RESERVED_START,
    STACK_BYTES = 0x100000, // where the IR's allocas lie
};

enum { VECTOR_BYTES = CHANNELS * DWORD, OUTPUT_SLOTS = 1 << 13 };

static inline uint32_t buffer_address(unsigned buffer) {
    return BUFFER_BASE + buffer * BUFFER_BYTES;
}

static inline uint32_t export_address(unsigned type, unsigned slot, unsigned channel) {
    return OUTPUT_BASE + type * OUTPUT_BYTES + slot * VECTOR_BYTES + channel * DWORD;
}

static inline uint32_t stream_address(unsigned buffer, unsigned dword) {
    return export_address(EXPORT_TYPES + buffer, 0, dword);
}
