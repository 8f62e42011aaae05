#include "verify/term/draw.h"

#include "verify/term/ieee.h"

#include <math.h>

typedef struct Dice {
    uint64_t state;
} Dice;

static uint64_t roll(Dice *dice, uint64_t sides) {
    dice->state = bits_mix(dice->state, 1);
    return sides ? dice->state % sides : dice->state;
}

static Bits noise(Dice *dice) {
    Bits high = roll(dice, 0);
    return high << 64 | roll(dice, 0);
}

static Bits nudged(Dice *dice, Bits value) {
    return value + roll(dice, 3) - 1;
}

static Bits draw_integer(Dice *dice, unsigned width) {
    switch (roll(dice, 12)) {
    case 0:
        return nudged(dice, 0);
    case 1:
        return roll(dice, 9);
    case 2:
        return -(Bits)roll(dice, 70);
    case 3:
        return roll(dice, 2 * width + 4); // shift amounts
    case 4:
        return nudged(dice, bits_sign_bit(width));
    case 5:
        return nudged(dice, (Bits)1 << roll(dice, width));
    case 6: { // the limits of a narrower type
        Bits limit = (Bits)1 << ((8 << roll(dice, 4)) - roll(dice, 2));
        return nudged(dice, roll(dice, 2) ? limit : -limit);
    }
    case 7:
    case 8: {
        Bits bits = noise(dice);
        return (Bits)bits_signed(bits, 1 + roll(dice, width));
    }
    default:
        return noise(dice);
    }
}

static Bits draw_magnitude(Dice *dice, unsigned width) {
    Bits infinity = float_infinity(width), least_normal = (Bits)1 << float_fraction_bits(width);
    switch (roll(dice, 12)) {
    case 0:
        return 0;
    case 1:
        return infinity - roll(dice, 2);
    case 2:
        return infinity | least_normal >> 1;
    case 3:
        return roll(dice, 2) ? infinity + 1 : infinity | noise(dice);
    case 4:
        return roll(dice, 2) ? 1 : nudged(dice, least_normal);
    case 5: // the limits of integer types
        return nudged(dice, float_encode(ldexp(1, (8 << roll(dice, 4)) - roll(dice, 2)), width));
    case 6:
    case 7:
        return float_encode((double)roll(dice, 17) / 2, width);
    case 8:
    case 9: {
        Bits power = float_encode(ldexp(1, (int)roll(dice, 40) - 4), width);
        return power | (noise(dice) & (least_normal - 1));
    }
    default:
        return noise(dice);
    }
}

static Bits draw_float(Dice *dice, unsigned width) {
    Bits magnitude = draw_magnitude(dice, width) & bits_mask(width - 1);
    return roll(dice, 2) ? magnitude : magnitude | bits_sign_bit(width);
}

// Under one seed in four, all pointers lie within a few words of each other.
static Bits draw_pointer(Dice *dice, uint64_t seed) {
    enum { PAGE = 0x1000, PAGES = INPUTS_HEAP_BYTES / PAGE };
    bool is_simple = seed < SIMPLE_SEEDS, is_crowded = !is_simple && bits_mix(seed, 2) % 4 == 0;
    uint32_t page = is_crowded ? PAGES / 2 : 1 + roll(dice, PAGES - 2);
    uint32_t alignment = roll(dice, 8) ? 8 : 1U << roll(dice, 3);
    return INPUTS_HEAP_START + page * PAGE + (is_simple ? 0 : roll(dice, 3) * alignment);
}

// Some seeds give several inputs the same dice, so that operands are equal.
static Dice dice_for(uint64_t seed, InputKey key) {
    uint64_t own = bits_mix(seed, key);
    bool shares = seed >= SIMPLE_SEEDS && bits_mix(seed, 3) % 4 == 0 && own % 3 != 0;
    return (Dice){shares ? seed : own};
}

Bits draw_value(uint64_t seed, InputKey key, unsigned width, Hint hint) {
    Dice own = {bits_mix(seed, key)}, dice = dice_for(seed, key);
    if (hint == HINT_ZERO || hint == HINT_DISPLACEMENT)
        return 0;
    if (hint == HINT_NOISE)
        return noise(&own);
    if (hint == HINT_POINTER)
        return draw_pointer(&own, seed);
    bool is_float = hint == HINT_FLOAT && (width == 16 || width == 32 || width == 64);
    if (seed >= SIMPLE_SEEDS)
        return is_float ? draw_float(&dice, width) : draw_integer(&dice, width);
    int small = (int)roll(&dice, 3 + seed) - (seed >= SIMPLE_SEEDS / 2 ? 2 : 0);
    return is_float ? float_encode(small, width) : (Bits)small;
}

// A seed favours one kind of word, as code that follows pointers needs several in a row.
uint32_t draw_word(uint64_t seed, InputKey key) {
    static const Hint kinds[] = {HINT_INTEGER, HINT_POINTER, HINT_NOISE, HINT_INTEGER, HINT_FLOAT};
    Dice dice = {bits_mix(key, seed)};
    uint64_t kind = roll(&dice, 4) ? seed : roll(&dice, 0);
    return (uint32_t)draw_value(seed, key, 32, kinds[kind % G_N_ELEMENTS(kinds)]);
}
