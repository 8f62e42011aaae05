// One half of a program that runs under QEMU. Each function here is called from caller.c.
#include "shared.h"

#include <stdarg.h>

_Thread_local int per_thread;

int64_t many(int8_t a, int64_t b, uint16_t c, double d, int e, int64_t f, float g) {
    return a + b * 3 + c * 5 + (int64_t)d * 7 + e * 11 + f * 13 + (int)g * 17;
}

Big turn(int first, Big big, int last) {
    return (Big){{big.words[4] + first, big.words[3], big.words[2], big.words[1], last}};
}

int64_t total(int count, ...) {
    va_list list, again;
    va_start(list, count);
    va_copy(again, list);
    int64_t sum = va_arg(again, int);
    for (int i = 0; i < count; i++)
        sum = sum * 3 + (i % 2 ? va_arg(list, int64_t) : va_arg(list, int));
    va_end(again);
    va_end(list);
    return sum;
}

Halves lanes(Bytes a, Halves b) {
    return __builtin_convertvector(a, Halves) - __builtin_shufflevector(b, b, 3, 2, 1, 0);
}

int apply(int (*function)(int), int x) {
    return function(x + 1);
}

int misalignment(const void *address, int alignment) {
    return (int)((uintptr_t)address % alignment);
}

void *own_return_address(void) {
    return __builtin_return_address(0);
}

void *callers_frame(void) {
    return __builtin_frame_address(1);
}

void unwind_to(void (*handler)(void)) {
    __builtin_eh_return(0, handler);
}

void bump_per_thread(void) {
    per_thread += 5;
}
