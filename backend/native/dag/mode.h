// The type of a value in the DAG: an integer of any width, a float, or a vector of either.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// An integer's mode is its width, so that 32 means i32. 0 means no value.
typedef uint32_t Mode;

enum {
    MODE_LANE_SHIFT = 16,
    MODE_FLOAT = 1 << 30,
    I1 = 1,
    I8 = 8,
    I16 = 16,
    I32 = 32,
    I64 = 64,
    F16 = MODE_FLOAT | 16,
    F32 = MODE_FLOAT | 32,
    F64 = MODE_FLOAT | 64,
    POINTER = I32,
};

// Of a lane.
static inline unsigned mode_bits(Mode mode) {
    return mode & ((1 << MODE_LANE_SHIFT) - 1);
}

// 0 for a scalar.
static inline unsigned mode_lanes(Mode mode) {
    return (mode & ~MODE_FLOAT) >> MODE_LANE_SHIFT;
}

static inline unsigned mode_size(Mode mode) {
    return mode_bits(mode) * (mode_lanes(mode) ? mode_lanes(mode) : 1);
}

static inline bool mode_is_float(Mode mode) {
    return mode & MODE_FLOAT;
}

static inline bool mode_is_integer(Mode mode) {
    return mode && mode == mode_bits(mode);
}

static inline Mode mode_lane(Mode mode) {
    return (mode & MODE_FLOAT) | mode_bits(mode);
}

static inline Mode mode_vector(Mode lane, unsigned lanes) {
    return lane | lanes << MODE_LANE_SHIFT;
}

static inline uint64_t low_bits(unsigned count) {
    return count >= 64 ? UINT64_MAX : ((uint64_t)1 << count) - 1;
}

static inline int64_t sign_extended(uint64_t bits, unsigned count) {
    return count >= 64 ? (int64_t)bits : (int64_t)(bits << (64 - count)) >> (64 - count);
}
