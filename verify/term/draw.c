#include "verify/term/draw.h"

#include "verify/term/ieee.h"

#include <math.h>

typedef struct Prng {
    uint64_t state;
} Prng;

static uint64_t below(Prng *prng, uint64_t sides) {
    prng->state = bits_mix(prng->state, 1);
    return sides ? prng->state % sides : prng->state;
}

static Bits noise(Prng *prng) {
    Bits high = below(prng, 0);
    return high << 64 | below(prng, 0);
}

static Bits nudged(Prng *prng, Bits value) {
    return value + below(prng, 3) - 1;
}

static Bits draw_integer(Prng *prng, unsigned width) {
    switch (below(prng, 12)) {
    case 0:
        return nudged(prng, 0);
    case 1:
        return below(prng, 9);
    case 2:
        return -(Bits)below(prng, 70);
    case 3:
        return below(prng, 2 * width + 4); // shift amounts
    case 4:
        return nudged(prng, bits_sign_bit(width));
    case 5:
        return nudged(prng, (Bits)1 << below(prng, width));
    case 6: { // the limits of a narrower type
        Bits limit = (Bits)1 << ((8 << below(prng, 4)) - below(prng, 2));
        return nudged(prng, below(prng, 2) ? limit : -limit);
    }
    case 7:
    case 8: {
        Bits bits = noise(prng);
        return (Bits)bits_signed(bits, 1 + below(prng, width));
    }
    default:
        return noise(prng);
    }
}

static Bits draw_magnitude(Prng *prng, unsigned width) {
    Bits infinity = float_infinity(width), least_normal = (Bits)1 << float_fraction_bits(width);
    switch (below(prng, 12)) {
    case 0:
        return 0;
    case 1:
        return infinity - below(prng, 2);
    case 2:
        return infinity | least_normal >> 1;
    case 3:
        return below(prng, 2) ? infinity + 1 : infinity | noise(prng);
    case 4:
        return below(prng, 2) ? 1 : nudged(prng, least_normal);
    case 5: // the limits of integer types
        return nudged(prng, float_encode(ldexp(1, (8 << below(prng, 4)) - below(prng, 2)), width));
    case 6:
    case 7:
        return float_encode((double)below(prng, 17) / 2, width);
    case 8:
    case 9: {
        Bits power = float_encode(ldexp(1, (int)below(prng, 40) - 4), width);
        return power | (noise(prng) & (least_normal - 1));
    }
    default:
        return noise(prng);
    }
}

static Bits draw_float(Prng *prng, unsigned width) {
    Bits magnitude = draw_magnitude(prng, width) & bits_mask(width - 1);
    return below(prng, 2) ? magnitude : magnitude | bits_sign_bit(width);
}

// Under one seed in four, all pointers lie within a few words of each other.
static Bits draw_pointer(Prng *prng, uint64_t seed) {
    enum { PAGE = 0x1000, PAGES = INPUTS_HEAP_BYTES / PAGE };
    bool is_simple = seed < SIMPLE_SEEDS, is_crowded = !is_simple && bits_mix(seed, 2) % 4 == 0;
    uint32_t page = is_crowded ? PAGES / 2 : 1 + below(prng, PAGES - 2);
    uint32_t alignment = below(prng, 8) ? 8 : 1U << below(prng, 3);
    return INPUTS_HEAP_START + page * PAGE + (is_simple ? 0 : below(prng, 3) * alignment);
}

// Some seeds give several inputs the same dice, so that operands are equal.
static Prng prng_for(uint64_t seed, InputKey key) {
    uint64_t own = bits_mix(seed, key);
    bool shares = seed >= SIMPLE_SEEDS && bits_mix(seed, 3) % 4 == 0 && own % 3 != 0;
    return (Prng){shares ? seed : own};
}

Bits draw_value(uint64_t seed, InputKey key, unsigned width, Hint hint) {
    Prng own = {bits_mix(seed, key)}, prng = prng_for(seed, key);
    if (hint == HINT_ZERO || hint == HINT_DISPLACEMENT)
        return 0;
    if (hint == HINT_NOISE)
        return noise(&own);
    if (hint == HINT_POINTER)
        return draw_pointer(&own, seed);
    bool is_float = hint == HINT_FLOAT && (width == 16 || width == 32 || width == 64);
    if (seed >= SIMPLE_SEEDS)
        return is_float ? draw_float(&prng, width) : draw_integer(&prng, width);
    int small = (int)below(&prng, 3 + seed) - (seed >= SIMPLE_SEEDS / 2 ? 2 : 0);
    return is_float ? float_encode(small, width) : (Bits)small;
}

// A seed favours one kind of word, as code that follows pointers needs several in a row.
uint32_t draw_word(uint64_t seed, InputKey key) {
    static const Hint kinds[] = {HINT_INTEGER, HINT_POINTER, HINT_NOISE, HINT_INTEGER, HINT_FLOAT};
    Prng prng = {bits_mix(key, seed)};
    uint64_t kind = below(&prng, 4) ? seed : below(&prng, 0);
    return (uint32_t)draw_value(seed, key, 32, kinds[kind % G_N_ELEMENTS(kinds)]);
}
