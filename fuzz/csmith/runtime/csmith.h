// All that a Csmith program needs, with no C library. It stands in for Csmith's header of this
// name.
#pragma once

#include <float.h>
#include <limits.h>
#include <stdint.h>

// What Csmith's safe_math.h expects of its includer.
#define STATIC static
#define FUNC_NAME(name) (safe_##name)
#define UNDEFINED(value) (value)
#define LOG_INDEX
#define LOG_EXEC
#define NO_FLOAT
float fabsf(float value);
double fabs(double value);
#include <safe_math.h>

#define assert(condition) ((void)0)
#define printf(...) ((void)0)

void runtime_report(uint32_t checksum);

// The generated main() calls these, and passes on the variable.
static uint32_t crc32_context = 0x811c9dc5;

static inline void platform_main_begin(void) {}

static inline void crc32_gentab(void) {}

__attribute__((noinline)) static void transparent_crc(uint64_t value, const char *name,
                                                      int verbose) {
    (void)name;
    (void)verbose;
    for (int half = 0; half < 2; half++, value >>= 32) {
        crc32_context = (crc32_context ^ (uint32_t)value) * 0x9e3779b1;
        crc32_context ^= crc32_context >> 15;
    }
}

static inline void platform_main_end(uint32_t checksum, int verbose) {
    (void)verbose;
    runtime_report(checksum);
}
