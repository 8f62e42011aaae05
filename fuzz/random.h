// A seeded stream of choices (SplitMix64) that is the same on every machine. C leaves the order of
// a call's arguments open, so never draw twice among the arguments of one call.
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct Random {
    uint64_t state;
} Random;

static inline uint64_t random_bits(Random *random) {
    uint64_t z = random->state += 0x9e3779b97f4a7c15;
    z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9;
    z = (z ^ z >> 27) * 0x94d049bb133111eb;
    return z ^ z >> 31;
}

static inline unsigned random_below(Random *random, unsigned bound) {
    g_assert(bound > 0);
    return random_bits(random) % bound;
}

static inline unsigned random_between(Random *random, unsigned least, unsigned most) {
    return least + random_below(random, most - least + 1);
}

// From 0 up to 1.
static inline double random_fraction(Random *random) {
    return (double)(random_bits(random) >> 11) * 0x1p-53;
}

static inline bool random_percent(Random *random, unsigned percent) {
    return random_below(random, 100) < percent;
}

// `weights` is the first of `count` unsigned numbers, `stride` bytes apart.
static inline size_t random_weighted(Random *random, const void *weights, size_t count,
                                     size_t stride) {
    unsigned total = 0;
    for (size_t i = 0; i < count; i++)
        // NOLINTNEXTLINE(clang-analyzer-core.uninitialized.Assign): it loses a table's initialiser
        total += *(const unsigned *)((const char *)weights + i * stride);
    unsigned draw = random_below(random, total);
    for (size_t i = 0; i + 1 < count; i++) {
        unsigned weight = *(const unsigned *)((const char *)weights + i * stride);
        if (draw < weight)
            return i;
        draw -= weight;
    }
    return count - 1;
}

#define RANDOM_PICK(random, array) ((array)[random_below(random, G_N_ELEMENTS(array))])
// A row of a table that has a `weight` column.
#define RANDOM_ROW(random, table)                                                                  \
    (&(table)[random_weighted(random,                                                              \
                              (const char *)(table) + offsetof(__typeof__(*(table)), weight),      \
                              G_N_ELEMENTS(table), sizeof(table)[0])])
#define RANDOM_ITEM(random, pointers) ((pointers)->pdata[random_below(random, (pointers)->len)])
