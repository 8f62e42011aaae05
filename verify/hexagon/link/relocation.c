#include "verify/hexagon/link/relocation.h"

#include "verify/hexagon/decode/words.h"

#include <glib.h>
#include <string.h>

// clang-format off
static const RelocationKind kinds[] = {
    [1]  = {"B22_PCREL",     FIELD_BRANCH_22, BASE_PLACE, .branches = true},
    [2]  = {"B15_PCREL",     FIELD_BRANCH_15, BASE_PLACE, .branches = true},
    [3]  = {"B7_PCREL",      FIELD_BRANCH_7,  BASE_PLACE, .branches = true},
    [4]  = {"LO16",          FIELD_LOW_16,    .base = BASE_NONE},
    [5]  = {"HI16",          FIELD_HIGH_16,   .base = BASE_NONE},
    [6]  = {"32",            FIELD_WORD,      .base = BASE_NONE},
    [7]  = {"16",            FIELD_HALF,      .base = BASE_NONE},
    [8]  = {"8",             FIELD_BYTE,      .base = BASE_NONE},
    [9]  = {"GPREL16_0",     FIELD_GP_BYTE,   .base = BASE_SMALL_DATA},
    [10] = {"GPREL16_1",     FIELD_GP_HALF,   .base = BASE_SMALL_DATA},
    [11] = {"GPREL16_2",     FIELD_GP_WORD,   .base = BASE_SMALL_DATA},
    [12] = {"GPREL16_3",     FIELD_GP_DOUBLE, .base = BASE_SMALL_DATA},
    [14] = {"B13_PCREL",     FIELD_BRANCH_13, BASE_PLACE, .branches = true},
    [15] = {"B9_PCREL",      FIELD_BRANCH_9,  BASE_PLACE, .branches = true},
    [16] = {"B32_PCREL_X",   FIELD_EXTENDER,  .base = BASE_PLACE},
    [17] = {"32_6_X",        FIELD_EXTENDER,  .base = BASE_NONE},
    [18] = {"B22_PCREL_X",   FIELD_EXTENDED_BRANCH, BASE_PLACE, .branches = true},
    [19] = {"B15_PCREL_X",   FIELD_EXTENDED_BRANCH, BASE_PLACE, .branches = true},
    [21] = {"B9_PCREL_X",    FIELD_EXTENDED_BRANCH, BASE_PLACE, .branches = true},
    [22] = {"B7_PCREL_X",    FIELD_EXTENDED_LOOP, BASE_PLACE, .branches = true},
    [23] = {"16_X",          FIELD_EXTENDED, .base = BASE_NONE},
    [24] = {"12_X",          FIELD_EXTENDED_USUAL, .base = BASE_NONE},
    [25] = {"11_X",          FIELD_EXTENDED_11, .base = BASE_NONE},
    [26] = {"10_X",          FIELD_EXTENDED_USUAL, .base = BASE_NONE},
    [27] = {"9_X",           FIELD_EXTENDED_USUAL, .base = BASE_NONE},
    [28] = {"8_X",           FIELD_EXTENDED_8, .base = BASE_NONE},
    [29] = {"7_X",           FIELD_EXTENDED_USUAL, .base = BASE_NONE},
    [30] = {"6_X",           FIELD_EXTENDED, .base = BASE_NONE},
    [31] = {"32_PCREL",      FIELD_WORD,      .base = BASE_PLACE},
    [36] = {"PLT_B22_PCREL", FIELD_BRANCH_22, BASE_PLACE, .branches = true},
    [37] = {"GOTREL_LO16",   FIELD_LOW_16,    .base = BASE_GOT},
    [38] = {"GOTREL_HI16",   FIELD_HIGH_16,   .base = BASE_GOT},
    [39] = {"GOTREL_32",     FIELD_WORD,      .base = BASE_GOT},
    [40] = {"GOT_LO16",      FIELD_LOW_16,    BASE_GOT,  .got = GOT_ADDRESS},
    [41] = {"GOT_HI16",      FIELD_HIGH_16,   BASE_GOT,  .got = GOT_ADDRESS},
    [42] = {"GOT_32",        FIELD_WORD,      BASE_GOT,  .got = GOT_ADDRESS},
    [49] = {"GD_PLT_B22_PCREL", FIELD_BRANCH_22, BASE_PLACE, .finds_thread_data = true},
    [54] = {"IE_LO16",       FIELD_LOW_16,    BASE_NONE, .got = GOT_THREAD_OFFSET},
    [55] = {"IE_HI16",       FIELD_HIGH_16,   BASE_NONE, .got = GOT_THREAD_OFFSET},
    [56] = {"IE_32",         FIELD_WORD,      BASE_NONE, .got = GOT_THREAD_OFFSET},
    [57] = {"IE_GOT_LO16",   FIELD_LOW_16,    BASE_GOT,  .got = GOT_THREAD_OFFSET},
    [58] = {"IE_GOT_HI16",   FIELD_HIGH_16,   BASE_GOT,  .got = GOT_THREAD_OFFSET},
    [59] = {"IE_GOT_32",     FIELD_WORD,      BASE_GOT,  .got = GOT_THREAD_OFFSET},
    [61] = {"TPREL_LO16",    FIELD_LOW_16,    .base = BASE_THREAD},
    [62] = {"TPREL_HI16",    FIELD_HIGH_16,   .base = BASE_THREAD},
    [63] = {"TPREL_32",      FIELD_WORD,      .base = BASE_THREAD},
    [65] = {"6_PCREL_X",     FIELD_EXTENDED, .base = BASE_PLACE},
    [66] = {"GOTREL_32_6_X", FIELD_EXTENDER,  .base = BASE_GOT},
    [67] = {"GOTREL_16_X",   FIELD_EXTENDED, .base = BASE_GOT},
    [68] = {"GOTREL_11_X",   FIELD_EXTENDED_11, .base = BASE_GOT},
    [69] = {"GOT_32_6_X",    FIELD_EXTENDER,  BASE_GOT,  .got = GOT_ADDRESS},
    [70] = {"GOT_16_X",      FIELD_EXTENDED, BASE_GOT,  .got = GOT_ADDRESS},
    [71] = {"GOT_11_X",      FIELD_EXTENDED_11, BASE_GOT,  .got = GOT_ADDRESS},
    [75] = {"GD_GOT_32_6_X", FIELD_EXTENDER,  BASE_GOT,  .got = GOT_THREAD_ADDRESS},
    [76] = {"GD_GOT_16_X",   FIELD_EXTENDED, BASE_GOT,  .got = GOT_THREAD_ADDRESS},
    [77] = {"GD_GOT_11_X",   FIELD_EXTENDED_11, BASE_GOT,  .got = GOT_THREAD_ADDRESS},
    [78] = {"IE_32_6_X",     FIELD_EXTENDER,  BASE_NONE, .got = GOT_THREAD_OFFSET},
    [79] = {"IE_16_X",       FIELD_EXTENDED, BASE_NONE, .got = GOT_THREAD_OFFSET},
    [80] = {"IE_GOT_32_6_X", FIELD_EXTENDER,  BASE_GOT,  .got = GOT_THREAD_OFFSET},
    [81] = {"IE_GOT_16_X",   FIELD_EXTENDED, BASE_GOT,  .got = GOT_THREAD_OFFSET},
    [82] = {"IE_GOT_11_X",   FIELD_EXTENDED_11, BASE_GOT,  .got = GOT_THREAD_OFFSET},
    [83] = {"TPREL_32_6_X",  FIELD_EXTENDER,  .base = BASE_THREAD},
    [84] = {"TPREL_16_X",    FIELD_EXTENDED, .base = BASE_THREAD},
    [85] = {"TPREL_11_X",    FIELD_EXTENDED_11, .base = BASE_THREAD},
    [95] = {"GD_PLT_B22_PCREL_X", FIELD_EXTENDED_BRANCH, BASE_PLACE, .finds_thread_data = true},
    [96] = {"GD_PLT_B32_PCREL_X", FIELD_EXTENDER, BASE_PLACE, .finds_thread_data = true},
};

typedef enum Range { RANGE_ANY, RANGE_SIGNED, RANGE_UNSIGNED } Range;

// The value, shifted right, is spread over the bits of the mask from low to high.
static const struct Layout {
    unsigned bytes;
    uint32_t mask; // 0 if it depends on the instruction
    unsigned shift;
    Range range;
} layouts[] = {
    [FIELD_WORD]      = {4, 0xffffffff, 0,  RANGE_ANY},
    [FIELD_HALF]      = {2, 0x0000ffff, 0,  RANGE_UNSIGNED},
    [FIELD_BYTE]      = {1, 0x000000ff, 0,  RANGE_UNSIGNED},
    [FIELD_LOW_16]    = {4, 0x00c03fff, 0,  RANGE_ANY},
    [FIELD_HIGH_16]   = {4, 0x00c03fff, 16, RANGE_ANY},
    [FIELD_EXTENDER]  = {4, 0x0fff3fff, 6,  RANGE_ANY},
    [FIELD_EXTENDED]  = {4, 0,          0,  RANGE_ANY},
    [FIELD_BRANCH_22] = {4, 0x01ff3ffe, 2,  RANGE_SIGNED},
    [FIELD_BRANCH_15] = {4, 0x00df20fe, 2,  RANGE_SIGNED},
    [FIELD_BRANCH_13] = {4, 0x00202ffe, 2,  RANGE_SIGNED},
    [FIELD_BRANCH_9]  = {4, 0x003000fe, 2,  RANGE_SIGNED},
    [FIELD_BRANCH_7]  = {4, 0x00001f18, 2,  RANGE_SIGNED},
    [FIELD_GP_BYTE]   = {4, 0,          0,  RANGE_UNSIGNED},
    [FIELD_GP_HALF]   = {4, 0,          1,  RANGE_UNSIGNED},
    [FIELD_GP_WORD]   = {4, 0,          2,  RANGE_UNSIGNED},
    [FIELD_GP_DOUBLE] = {4, 0,          3,  RANGE_UNSIGNED},
};

// Where the low six bits of an extendable operand lie, by the instruction's leading bits. The first
// match counts, and any other instruction has them in bits 5 to 10.
static const struct {
    const char *leading;
    uint32_t mask;
} extended_fields[] = {
    {"0001",      0x00007e}, // compare and jump
    {"0010",      0x00007e}, // new-value jump
    {"0101",      0x00007e}, // jump, call
    {"0011100",   0x00201f}, // predicated store of an immediate
    {"00111100",  0x00003f}, // store of an immediate
    {"0011111",   0x001f80}, // operation on memory
    {"01000..0",  0x0020f8}, // predicated store
    {"01001..0",  0x00003f}, // absolute store
    {"01100000",  0x000f18}, // loop set-up
    {"01101001",  0x000f18},
    {"01101010",  0x001f80}, // add(pc,#u6)
    {"011111001", 0x1f2000}, // combine(#s8,#U6)
    {"1001101",   0x000f60}, // absolute-set load
    {"1001110",   0x000f60}, // load with a scaled index
    {"10011111",  0x1f0100}, // predicated absolute load
    {"10101111",  0x030078}, // predicated absolute store
    {"1010",      0x00003f}, // other stores
    {"11010111",  0x6020e0}, // multiply and add
    {"11011000",  0x6020e0},
    {"11011111",  0x6020e0},
    {"11011011",  0x6020e0}, // two adds
    {"11011110",  0x2020e8}, // shift, then combine with an immediate
};

// The places that a linker can give those bits, for the types that do not suit every instruction.
static const uint32_t reachable_masks[][4] = {
    [FIELD_EXTENDED_USUAL]  = {0x7e0},
    [FIELD_EXTENDED_8]      = {0x7e0, 0x00003f, 0x2020e8, 0x3f00000},
    [FIELD_EXTENDED_11]     = {0x7e0, 0x00003f, 0x3f00000},
    [FIELD_EXTENDED_BRANCH] = {0x07e},
    [FIELD_EXTENDED_LOOP]   = {0xf18},
};
// clang-format on

const RelocationKind *relocation_kind(unsigned type) {
    return type < G_N_ELEMENTS(kinds) && kinds[type].name ? &kinds[type] : NULL;
}

static bool starts_with(uint32_t word, const char *bits) {
    for (; *bits; bits++, word <<= 1)
        if (*bits != '.' && (unsigned)(*bits - '0') != word >> 31)
            return false;
    return true;
}

static uint32_t mask_in(RelocationField field, uint32_t word) {
    if (!field_is_extended(field))
        return starts_with(word, ".......1") ? 0x061f3fe0 : 0x061f20ff; // a load, or a store
    if (word_parse_bits(word) == PARSE_DUPLEX)
        return 0x03f00000;
    for (size_t i = 0; i < G_N_ELEMENTS(extended_fields); i++)
        if (starts_with(word, extended_fields[i].leading))
            return extended_fields[i].mask;
    return 0x7e0;
}

static bool can_reach(RelocationField field, uint32_t mask) {
    bool can = !field_is_extended(field) || field == FIELD_EXTENDED;
    for (size_t i = 0; !can && i < G_N_ELEMENTS(reachable_masks[0]); i++)
        can = reachable_masks[field][i] == mask;
    return can;
}

unsigned relocation_number_bytes(RelocationField field) {
    return field <= FIELD_BYTE ? layouts[field].bytes : 0;
}

uint32_t relocation_all_ones(RelocationField field) {
    const struct Layout *layout = &layouts[field];
    return (layout->range == RANGE_SIGNED ? UINT32_MAX : UINT16_MAX) << layout->shift;
}

static bool fits(const struct Layout *layout, uint32_t mask, uint32_t value) {
    if (layout->range == RANGE_ANY)
        return true;
    uint32_t limit = 1U << (__builtin_popcount(mask) + layout->shift);
    uint32_t least = layout->range == RANGE_SIGNED ? -(limit / 2) : 0;
    return value - least < limit && value % (1U << layout->shift) == 0;
}

bool relocation_store(RelocationField field, uint8_t *place, size_t available, uint32_t value) {
    const struct Layout *layout = &layouts[field_is_extended(field) ? FIELD_EXTENDED : field];
    if (available < layout->bytes)
        return false;
    uint32_t word = 0;
    memcpy(&word, place, layout->bytes);
    uint32_t mask = layout->mask ? layout->mask : mask_in(field, word);
    if (!can_reach(field, mask) || !fits(layout, mask, value))
        return false;
    word &= ~mask;
    for (value >>= layout->shift; mask; mask &= mask - 1, value >>= 1)
        word |= value & 1 ? mask & -mask : 0;
    memcpy(place, &word, layout->bytes);
    return true;
}
