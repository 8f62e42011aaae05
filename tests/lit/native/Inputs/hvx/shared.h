#pragma once

#include <stdint.h>

enum { WORDS = 32, HALVES = 64, BYTES = 128 };

typedef int32_t Words __attribute__((vector_size(BYTES)));
typedef int16_t Halves __attribute__((vector_size(BYTES)));
typedef uint8_t Bytes __attribute__((vector_size(BYTES)));
typedef int32_t Pair __attribute__((vector_size(2 * BYTES)));

// Of lane i of `scramble`. None comes twice, which LLVM gets wrong: see hvx_build_repeated_word.ll.
#define SOURCE(i) ((i) * ((i) + 1) / 2 * 5 % 64)

// The pair skips v1, which `b` then takes.
Pair widen(Words a, int scale, Pair sum, Halves b);
Halves narrow(Pair a);
Bytes clamp(Bytes a, Bytes limit, int shift);
Words scramble(Words a, Words b);
Words around(Words (*function)(Words), Words a, Words b);
// `h` and `last` go on the stack, and `late` takes the register that the first pair skips.
Pair crowd(Words first, Pair a, Pair b, Pair c, Pair d, Pair e, Pair f, Pair g, Pair h, Words late,
           Words last);
int accumulate(const Words *rows, int count, void *unaligned);
void runtime_report(uint32_t checksum);
