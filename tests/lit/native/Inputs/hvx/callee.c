// One half of a vector program.
#include "shared.h"

Pair widen(Words a, int scale, Pair sum, Halves b) {
    return sum + __builtin_convertvector(b, Pair) * scale + a[5];
}

Halves narrow(Pair a) {
    return __builtin_convertvector(a >> 3, Halves);
}

Bytes clamp(Bytes a, Bytes limit, int shift) {
    __asm__ volatile("v0 = vxor(v0,v0)" : : : "v0");
    Bytes is_over = (Bytes)(a > limit);
    return ((limit & is_over) | (a * a & ~is_over)) >> (uint8_t)shift;
}

#define FOUR(i) SOURCE(4 * (i)), SOURCE(4 * (i) + 1), SOURCE(4 * (i) + 2), SOURCE(4 * (i) + 3)

Words scramble(Words a, Words b) {
    return __builtin_shufflevector(a, b, FOUR(0), FOUR(1), FOUR(2), FOUR(3), FOUR(4), FOUR(5),
                                   FOUR(6), FOUR(7));
}

// No vector or predicate register survives the call.
Words around(Words (*function)(Words), Words a, Words b) {
    Words is_less = a < b, result = function(a - b);
    return ((result & is_less) | (b & ~is_less)) + a;
}

Pair crowd(Words first, Pair a, Pair b, Pair c, Pair d, Pair e, Pair f, Pair g, Pair h, Words late,
           Words last) {
    return (a ^ b ^ c) + (d ^ e ^ f) + g - h + (first[1] + 2 * late[2] + 3 * last[31]);
}

int accumulate(const Words *rows, int count, void *unaligned) {
    Words total = {0};
    for (int i = 0; i < count; i++)
        total = total * 3 + rows[i];
    __builtin_memcpy(unaligned, &total, sizeof total);
    return __builtin_reduce_xor(total) + total[count];
}
