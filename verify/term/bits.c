#include "verify/term/bits.h"

BitsText bits_hex(Bits value, unsigned width) {
    BitsText result = {"0x"};
    unsigned digits = (width + 3) / 4;
    value &= bits_mask(width);
    for (unsigned i = 0; i < digits; i++)
        result.text[2 + i] = "0123456789abcdef"[(value >> 4 * (digits - 1 - i)) & 15];
    return result;
}

Bits bits_reverse(Bits value, unsigned width) {
    Bits reversed = 0;
    for (unsigned i = 0; i < width; i++, value >>= 1)
        reversed = reversed << 1 | (value & 1);
    return reversed;
}
