// Writes a program's checksum to standard output. For Hexagon, which Debian has no libraries for,
// it also has the entry point and the routines that the backend calls. It is compiled at -O0, so
// that no loop here turns into a call of the routine that it is in.
#include <stddef.h>
#include <stdint.h>

#ifndef __hexagon__
#include <unistd.h>

// The sandbox allows no more system calls once a byte is written.
__attribute__((constructor)) static void enter_sandbox(void) {
    if (write(STDOUT_FILENO, "", 1) != 1)
        _exit(1);
}

void runtime_report(uint32_t checksum) {
    _exit(write(STDOUT_FILENO, &checksum, sizeof checksum) != sizeof checksum);
}
#else
enum { SYSTEM_WRITE = 64, SYSTEM_EXIT = 93 };

static void system_call(uint32_t number, uint32_t a, uint32_t b, uint32_t c) {
    __asm__ volatile("r6 = %0; r0 = %1; r1 = %2; r2 = %3; trap0(#1)"
                     :
                     : "r"(number), "r"(a), "r"(b), "r"(c)
                     : "r0", "r1", "r2", "r6", "memory");
}

void runtime_report(uint32_t checksum) {
    system_call(SYSTEM_WRITE, 1, (uint32_t)&checksum, sizeof checksum);
    system_call(SYSTEM_EXIT, 0, 0, 0);
}

int main(void);

// The sandbox allows no more system calls once a byte is written.
void _start(void) {
    system_call(SYSTEM_WRITE, 1, (uint32_t)"", 1);
    main();
}

void *memset(void *to, int byte, size_t size) {
    while (size--)
        ((uint8_t *)to)[size] = byte;
    return to;
}

void *memmove(void *to, const void *from, size_t size) {
    for (size_t i = 0; i < size; i++) {
        size_t at = to < from ? i : size - 1 - i;
        ((uint8_t *)to)[at] = ((const uint8_t *)from)[at];
    }
    return to;
}

void *memcpy(void *to, const void *from, size_t size) {
    return memmove(to, from, size);
}

void __hexagon_memcpy_likely_aligned_min32bytes_mult8bytes(void *to, const void *from,
                                                           size_t size) {
    memmove(to, from, size);
}

uint64_t __hexagon_udivdi3(uint64_t a, uint64_t b) {
    uint64_t quotient = 0;
    for (int bit = 63; bit >= 0; bit--) {
        if (a >> bit >= b) {
            a -= b << bit;
            quotient |= 1ULL << bit;
        }
    }
    return quotient;
}

static uint64_t magnitude(int64_t value) {
    return value < 0 ? -(uint64_t)value : (uint64_t)value;
}

int64_t __hexagon_divdi3(int64_t a, int64_t b) {
    uint64_t quotient = __hexagon_udivdi3(magnitude(a), magnitude(b));
    return (a ^ b) < 0 ? -quotient : quotient;
}

uint64_t __hexagon_umoddi3(uint64_t a, uint64_t b) {
    return a - __hexagon_udivdi3(a, b) * b;
}

int64_t __hexagon_moddi3(int64_t a, int64_t b) {
    return a - (uint64_t)__hexagon_divdi3(a, b) * b;
}

uint32_t __hexagon_udivsi3(uint32_t a, uint32_t b) {
    return __hexagon_udivdi3(a, b);
}

int32_t __hexagon_divsi3(int32_t a, int32_t b) {
    return __hexagon_divdi3(a, b);
}

uint32_t __hexagon_umodsi3(uint32_t a, uint32_t b) {
    return __hexagon_umoddi3(a, b);
}

int32_t __hexagon_modsi3(int32_t a, int32_t b) {
    return __hexagon_moddi3(a, b);
}
#endif
