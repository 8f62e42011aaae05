// Types. A program draws most of its own from a few common ones, so that its operations connect.
#include "fuzz/gen/gen.h"

enum { MAX_ORDINARY_BITS = 256, HVX_LANES = 0 };

// clang-format off
static const struct TypeRow {
    unsigned lanes, width; // HVX_LANES: as many as fill an HVX register
    bool is_float;
    unsigned weight;
    uint64_t needs;
} TYPE_ROWS[] = {
    {1, 32, false, 30, 0}, {1, 64, false, 16, 0}, {1, 16, false, 6, 0}, {1, 8, false, 6, 0},
    {1, 1, false, 2, 0},
    {1, 32, true, 90, FEATURE_BIT(FLOATS)}, {1, 64, true, 45, FEATURE_BIT(FLOATS)},
    {1, 16, true, 120, FEATURE_BIT(HALVES)},
    {1, 128, false, 25, FEATURE_BIT(ODD_TYPES)}, {1, 24, false, 10, FEATURE_BIT(ODD_TYPES)},
    {1, 48, false, 10, FEATURE_BIT(ODD_TYPES)},  {1, 33, false, 8, FEATURE_BIT(ODD_TYPES)},
    {1, 7, false, 8, FEATURE_BIT(ODD_TYPES)},    {1, 4, false, 6, FEATURE_BIT(ODD_TYPES)},
    {1, 2, false, 4, FEATURE_BIT(ODD_TYPES)},    {1, 17, false, 6, FEATURE_BIT(ODD_TYPES)},
    {1, 63, false, 4, FEATURE_BIT(ODD_TYPES)},   {1, 96, false, 6, FEATURE_BIT(ODD_TYPES)},
    {4, 8, false, 45, FEATURE_BIT(VECTORS)},  {2, 16, false, 45, FEATURE_BIT(VECTORS)},
    {8, 8, false, 45, FEATURE_BIT(VECTORS)},  {4, 16, false, 45, FEATURE_BIT(VECTORS)},
    {2, 32, false, 45, FEATURE_BIT(VECTORS)},
    {2, 1, false, 35, FEATURE_BIT(VECTORS) | FEATURE_BIT(MASKS)}, {4, 1, false, 45, FEATURE_BIT(VECTORS) | FEATURE_BIT(MASKS)},
    {8, 1, false, 45, FEATURE_BIT(VECTORS) | FEATURE_BIT(MASKS)},
    {2, 32, true, 40, FEATURE_BIT(VECTORS) | FEATURE_BIT(FLOATS)}, {2, 16, true, 40, FEATURE_BIT(VECTORS) | FEATURE_BIT(HALVES)},
    {2, 8, false, 40, FEATURE_BIT(VECTORS) | FEATURE_BIT(ODD_TYPES)},  {3, 8, false, 20, FEATURE_BIT(VECTORS) | FEATURE_BIT(ODD_TYPES)},
    {3, 16, false, 20, FEATURE_BIT(VECTORS) | FEATURE_BIT(ODD_TYPES)}, {4, 32, false, 30, FEATURE_BIT(VECTORS) | FEATURE_BIT(ODD_TYPES)},
    {2, 64, false, 30, FEATURE_BIT(VECTORS) | FEATURE_BIT(ODD_TYPES)}, {8, 16, false, 20, FEATURE_BIT(VECTORS) | FEATURE_BIT(ODD_TYPES)},
    {16, 8, false, 10, FEATURE_BIT(VECTORS) | FEATURE_BIT(ODD_TYPES)}, {16, 1, false, 10, FEATURE_BIT(VECTORS) | FEATURE_BIT(ODD_TYPES)},
    {HVX_LANES, 8, false, 500, FEATURE_BIT(HVX)},  {HVX_LANES, 16, false, 700, FEATURE_BIT(HVX)},
    {HVX_LANES, 32, false, 900, FEATURE_BIT(HVX)}, {HVX_LANES, 32, true, 2000, FEATURE_BIT(HVX) | FEATURE_BIT(FLOATS)},
    {HVX_LANES, 16, true, 2000, FEATURE_BIT(HVX) | FEATURE_BIT(HALVES)},
};
// clang-format on

enum { ROW_COUNT = G_N_ELEMENTS(TYPE_ROWS) };

static LLVMTypeRef row_type(const Gen *gen, const struct TypeRow *row) {
    unsigned lanes = row->lanes == HVX_LANES ? gen->hvx_bytes * 8 / row->width : row->lanes;
    LLVMTypeRef shape = lanes > 1 ? LLVMVectorType(gen->i1, lanes) : gen->i1;
    return row->is_float ? type_float_like(shape, row->width)
                         : type_integer_like(shape, row->width);
}

static bool is_available(const Gen *gen, const struct TypeRow *row, uint64_t features) {
    return !(row->needs & ~features) && (row->lanes != HVX_LANES || gen->hvx_bytes);
}

// Mostly one register; else a pair, half of one, or a length that the backend must round up.
static LLVMTypeRef vary_hvx_length(Gen *gen, LLVMTypeRef type) {
    unsigned lanes = type_lanes(type), draw = random_below(gen->random, 100);
    unsigned count = draw < 18   ? 2 * lanes
                     : draw < 28 ? lanes / 2
                     : draw < 34 ? random_between(gen->random, lanes / 2 + 1, 2 * lanes - 1)
                                 : lanes;
    return LLVMVectorType(type_element(type), count);
}

static bool is_for_hvx(const Gen *gen, LLVMTypeRef type) {
    return gen->hvx_bytes && type_lanes(type) >= gen->hvx_bytes / 4;
}

static LLVMTypeRef any_type(Gen *gen) {
    unsigned weights[ROW_COUNT] = {0};
    for (size_t i = 0; i < ROW_COUNT; i++)
        weights[i] = is_available(gen, &TYPE_ROWS[i], gen->features) ? TYPE_ROWS[i].weight : 0;
    const struct TypeRow *row =
        &TYPE_ROWS[random_weighted(gen->random, weights, ROW_COUNT, sizeof *weights)];
    if (row->is_float && row->width == 64 && gen_avoids(gen, "double"))
        return any_type(gen);
    LLVMTypeRef type = row_type(gen, row);
    type = row->lanes == HVX_LANES ? vary_hvx_length(gen, type) : type;
    bool as_mask = row->lanes == HVX_LANES && gen_varies(gen, FEATURE_MASKS, 50);
    return as_mask ? type_integer_like(type, 1) : type;
}

void gen_choose_common_types(Gen *gen) {
    for (size_t i = 0; i < MAX_COMMON_TYPES; i++)
        gen->common_types[i] = i && gen_chance(gen, 50) ? gen->common_types[0] : any_type(gen);
}

LLVMTypeRef gen_type(Gen *gen) {
    return gen_chance(gen, 90) ? RANDOM_PICK(gen->random, gen->common_types) : any_type(gen);
}

static unsigned any_width(Gen *gen, bool is_float) {
    static const unsigned WIDTHS[] = {1, 8, 8, 16, 16, 32, 32, 32, 64, 64};
    if (is_float)
        return gen_varies(gen, FEATURE_HALVES, 50)                ? 16
               : gen_chance(gen, 60) || gen_avoids(gen, "double") ? 32
                                                                  : 64;
    return gen_varies(gen, FEATURE_ODD_TYPES, 30) ? random_between(gen->random, 2, MAX_WIDTH)
                                                  : RANDOM_PICK(gen->random, WIDTHS);
}

LLVMTypeRef gen_type_like(Gen *gen, LLVMTypeRef shape, bool is_float) {
    unsigned lanes = type_lanes(shape), width = any_width(gen, is_float);
    // Widening makes a pair of a register, and narrowing half of one.
    static const unsigned HALF_REGISTERS[] = {1, 2, 2, 4, 4};
    unsigned filled = is_for_hvx(gen, shape)
                          ? gen->hvx_bytes * 4 * RANDOM_PICK(gen->random, HALF_REGISTERS)
                      : lanes > 16          ? 0
                      : gen_chance(gen, 60) ? 64
                                            : 32;
    if (lanes > 1 && !is_float &&
        (gen_chance(gen, 50) || lanes * width > MAX_ORDINARY_BITS || (width & (width - 1))))
        width = CLAMP(power_below(MAX(filled / lanes, 1)), 8, 32);
    return is_float ? type_float_like(shape, lanes > 16 ? MIN(width, 32) : width)
                    : type_integer_like(shape, width);
}

LLVMTypeRef gen_type_of_size(Gen *gen, LLVMTypeRef type) {
    LLVMTypeRef choices[2 * ROW_COUNT + 1];
    unsigned count = 0, bits = type_bits(type);
    if (is_for_hvx(gen, type) && bits % 32 == 0 && bits != 8 * gen->hvx_bytes &&
        bits > MAX_ORDINARY_BITS) {
        unsigned width = 8U << random_below(gen->random, 3);
        return bits / width <= MAX_LANES
                   ? LLVMVectorType(LLVMIntTypeInContext(gen->context, width), bits / width)
                   : NULL;
    }
    // Few programs have both floats and vectors, so a bitcast may bring in the one that is missing.
    uint64_t other_kind = type_is_float(type)    ? FEATURE_BIT(VECTORS)
                          : type_is_vector(type) ? FEATURE_BIT(FLOATS)
                                                 : 0;
    other_kind &= ~(gen->options->excluded | gen->target->lacks);
    bool crosses = other_kind && !gen->options->closed && gen_chance(gen, 50);
    if (bits <= MAX_WIDTH && (type_is_vector(type) || type_is_float(type)) && !crosses)
        choices[count++] = LLVMIntTypeInContext(gen->context, bits);
    for (const struct TypeRow *row = TYPE_ROWS; row < TYPE_ROWS + ROW_COUNT; row++) {
        if (!is_available(gen, row, gen->features | (crosses ? other_kind : 0)) ||
            (crosses && !(row->needs & other_kind)) ||
            (row->is_float && row->width == 64 && gen_avoids(gen, "double")))
            continue;
        LLVMTypeRef other = row_type(gen, row), mask = type_integer_like(other, 1);
        if (other != type && type_bits(other) == bits)
            choices[count++] = other;
        if (row->lanes == HVX_LANES && mask != type && type_bits(mask) == bits)
            choices[count++] = mask;
    }
    return count ? choices[random_below(gen->random, count)] : NULL;
}

// Where the ABI is silent, the validator can only see a crash.
bool gen_passes(Gen *gen, LLVMTypeRef type) {
    unsigned registers = gen->hvx_bytes ? type_bits(type) / (8 * gen->hvx_bytes) : 0;
    if (registers && registers <= 2 && type_bits(type) == registers * 8 * gen->hvx_bytes &&
        (type_is_integer(type) || gen->has_hvx_floats))
        return gen_chance(gen, 70);
    bool is_unsettled = type_is_mask(type) || type_bits(type) > MAX_ORDINARY_BITS ||
                        (type_is_float(type) && type_width(type) == 16);
    return type_is_plain(type) || gen_chance(gen, is_unsettled ? 4 : 20);
}

bool type_is_plain(LLVMTypeRef type) {
    unsigned width = type_width(type), bits = type_bits(type);
    if (type_is_vector(type))
        return type_is_integer(type) && width >= 8 && width <= 32 && (bits == 32 || bits == 64);
    if (type_is_float(type))
        return width > 16;
    return width == 1 || width == 8 || width == 16 || width == 32 || width == 64;
}
