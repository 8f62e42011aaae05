// A driver includes the source under test, and defines one CASE for each function to be mutated. A
// case calls its function on inputs for which it is defined, and notes all that it can observe.
#include <stddef.h>
#include <stdint.h>

enum { ROUNDS = 400 };

static uint64_t driver_state = 1;
static uint32_t driver_hash;

static void note(uint64_t value) {
    for (int half = 0; half < 2; half++, value >>= 32) {
        driver_hash = (driver_hash ^ (uint32_t)value) * 0x9e3779b1;
        driver_hash ^= driver_hash >> 15;
    }
}

static void note_bytes(const void *bytes, size_t size) {
    while (size--)
        note(((const uint8_t *)bytes)[size]);
}

static uint64_t uniform(void) {
    driver_state ^= driver_state << 13;
    driver_state ^= driver_state >> 7;
    return driver_state ^= driver_state << 17;
}

// Often small, or next to a power of two.
static int64_t any(void) {
    uint64_t choice = uniform(), sign = choice & 4 ? -1 : 1;
    unsigned shift = choice & 8 ? (8 << (choice >> 8 & 3)) - 1 : choice >> 8 & 63;
    switch (choice & 3) {
    case 0:
        return uniform();
    case 1:
        return sign * (uniform() >> shift);
    case 2:
        return sign * (uniform() & 63) >> (choice & 16 ? 4 : 0);
    default:
        return sign * ((1ULL << shift) + (uniform() & 3) - 2);
    }
}

static unsigned below(unsigned limit) {
    return (uint32_t)uniform() % limit;
}

// Fresh bytes, with some to spare at each end, where a stray store is seen.
static _Alignas(64) uint8_t driver_memory[2][192];
#define BUFFER(number) ((void *)(driver_memory[number] + 32))

static void scramble(void *bytes, size_t size) {
    for (uint32_t *word = bytes; size >= sizeof *word; size -= sizeof *word)
        *word++ = uniform();
}

#define CASE(name, ...)                                                                            \
    uint32_t case_##name(void) {                                                                   \
        for (int round = 0; round < ROUNDS; round++) {                                             \
            scramble(driver_memory, sizeof driver_memory);                                         \
            __VA_ARGS__;                                                                           \
            for (size_t i = 0; i < sizeof driver_memory / 8; i++)                                  \
                note(((uint64_t *)driver_memory)[i]);                                              \
        }                                                                                          \
        return driver_hash;                                                                        \
    }
#define CALL(name, ...) CASE(name, note((uint64_t)name(__VA_ARGS__)))
