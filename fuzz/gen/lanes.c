// Operations across the lanes of a vector, and on aggregates.
#include "fuzz/gen/gen.h"

enum { MAX_MEMBERS = 4, MAX_ORDINARY_LANES = 8 };

static LLVMValueRef lane_number(Gen *gen, unsigned lanes) {
    if (gen_chance(gen, 30))
        return gen_index(gen, power_below(lanes));
    return gen_splat(gen->i32, random_below(gen->random, lanes));
}

static LLVMValueRef extract(Gen *gen, LLVMValueRef x) {
    return LLVMBuildExtractElement(gen->builder, x, lane_number(gen, type_lanes(LLVMTypeOf(x))),
                                   "");
}

static LLVMValueRef insert(Gen *gen, LLVMValueRef x) {
    LLVMTypeRef type = LLVMTypeOf(x);
    LLVMValueRef element = gen_operand(gen, type_element(type));
    return LLVMBuildInsertElement(gen->builder, x, element, lane_number(gen, type_lanes(type)), "");
}

// Strides cover copies, slides, splats, reversals and packs; the others interleave and swap.
static LLVMValueRef shuffle_mask(Gen *gen, unsigned lanes, unsigned count) {
    static const int STRIDES[] = {0, 1, 1, 1, 2, 2, -1};
    int stride = RANDOM_PICK(gen->random, STRIDES);
    unsigned start = gen_chance(gen, 50) ? 0 : random_below(gen->random, 2 * lanes);
    unsigned form = random_below(gen->random, 8);
    bool holes = !gen->options->closed && gen_chance(gen, 10);
    LLVMValueRef mask[MAX_LANES];
    for (unsigned i = 0; i < count; i++) {
        unsigned lane = form == 0   ? start + i / 2 + i % 2 * lanes
                        : form == 1 ? i ^ (start | 1)
                        : form <= 3 ? random_below(gen->random, 2 * lanes)
                                    : start + i * stride;
        mask[i] = holes && gen_chance(gen, 25) ? LLVMGetPoison(gen->i32)
                                               : gen_splat(gen->i32, lane % (2 * lanes));
    }
    return LLVMConstVector(mask, count);
}

static LLVMValueRef shuffle(Gen *gen, LLVMValueRef x) {
    unsigned lanes = type_lanes(LLVMTypeOf(x)), count = lanes;
    unsigned width = type_width(LLVMTypeOf(x));
    unsigned most = gen->hvx_bytes ? 16 * gen->hvx_bytes / MAX(width, 8) : MAX_ORDINARY_LANES;
    if (gen_chance(gen, 30))
        count = gen_chance(gen, 50) ? MAX(lanes / 2, 2) : MAX(MIN(2 * lanes, most), lanes);
    LLVMValueRef y = gen_operand(gen, LLVMTypeOf(x));
    return LLVMBuildShuffleVector(gen->builder, x, y, shuffle_mask(gen, lanes, count), "");
}

static LLVMValueRef reduce(Gen *gen, LLVMValueRef x) {
    static const char *const REDUCTIONS[] = {"add",  "mul",  "and",  "or",  "xor",
                                             "smin", "smax", "umin", "umax"};
    static const char *const FLOATS[] = {"fmin", "fmax", "fadd", "fmul"};
    if (!type_is_integer(LLVMTypeOf(x)) && gen->options->closed)
        return extract(gen, x);
    const char *operation = type_is_integer(LLVMTypeOf(x)) ? RANDOM_PICK(gen->random, REDUCTIONS)
                                                           : RANDOM_PICK(gen->random, FLOATS);
    g_autofree char *name = g_strconcat("vector.reduce.", operation, NULL);
    if (g_str_equal(operation, "fadd") || g_str_equal(operation, "fmul"))
        return gen_intrinsic(gen, name, TYPES(LLVMTypeOf(x)),
                             VALUES(gen_operand(gen, type_element(LLVMTypeOf(x))), x));
    return gen_intrinsic(gen, name, TYPES(LLVMTypeOf(x)), VALUES(x));
}

// These reach the selector as subvector nodes, where a shuffle reaches it lane by lane.
static LLVMValueRef move_half(Gen *gen, LLVMValueRef x) {
    LLVMTypeRef whole = LLVMTypeOf(x);
    unsigned lanes = type_lanes(whole) / 2;
    if (lanes < 2 || type_lanes(whole) % 2)
        return shuffle(gen, x);
    LLVMTypeRef half = LLVMVectorType(type_element(whole), lanes);
    LLVMValueRef place = gen_splat(gen->i64, gen_chance(gen, 50) ? lanes : 0);
    if (gen_chance(gen, 50))
        return gen_intrinsic(gen, "vector.extract", TYPES(half, whole), VALUES(x, place));
    return gen_intrinsic(gen, "vector.insert", TYPES(whole, half),
                         VALUES(x, gen_operand(gen, half), place));
}

static LLVMValueRef build_vector(Gen *gen, LLVMValueRef x, LLVMTypeRef type) {
    unsigned lanes = type_lanes(type);
    LLVMValueRef vector =
        LLVMBuildInsertElement(gen->builder, LLVMGetPoison(type), x, gen_splat(gen->i32, 0), "");
    if (lanes > MAX_ORDINARY_LANES || gen_chance(gen, 40))
        return LLVMBuildShuffleVector(gen->builder, vector, LLVMGetPoison(type),
                                      gen_splat(type_like(type, gen->i32), 0), "");
    for (unsigned i = 1; i < lanes; i++)
        vector = LLVMBuildInsertElement(gen->builder, vector, gen_operand(gen, LLVMTypeOf(x)),
                                        gen_splat(gen->i32, i), "");
    return vector;
}

bool emit_lanes(Gen *gen, LLVMValueRef x) {
    static LLVMValueRef (*const FORMS[])(Gen *, LLVMValueRef) = {
        extract, extract, insert, insert, shuffle, shuffle, shuffle, reduce, move_half};
    if (type_is_vector(LLVMTypeOf(x)))
        return gen_define(gen, RANDOM_PICK(gen->random, FORMS)(gen, x));
    LLVMTypeRef type = gen_type(gen);
    return type_is_vector(type) && type_element(type) == LLVMTypeOf(x) &&
           gen_define(gen, build_vector(gen, x, type));
}

static LLVMValueRef build_aggregate(Gen *gen, LLVMTypeRef type, LLVMTypeRef *members,
                                    unsigned count) {
    LLVMValueRef aggregate = LLVMGetPoison(type);
    for (unsigned i = 0; i < count; i++)
        aggregate =
            LLVMBuildInsertValue(gen->builder, aggregate, gen_value(gen, members[i]), i, "");
    return aggregate;
}

// The aggregate goes through a select or through memory, so that it is not simply taken apart.
bool emit_aggregate(Gen *gen, LLVMValueRef x) {
    unsigned count = random_between(gen->random, 2, MAX_MEMBERS);
    bool is_array = gen_chance(gen, 30);
    LLVMTypeRef members[MAX_MEMBERS] = {LLVMTypeOf(x)};
    for (unsigned i = 1; i < count; i++)
        members[i] = is_array ? members[0] : gen_type(gen);
    LLVMTypeRef type =
        is_array ? LLVMArrayType2(members[0], count)
                 : LLVMStructTypeInContext(gen->context, members, count, gen_chance(gen, 20));
    LLVMValueRef aggregate = build_aggregate(gen, type, members, count);
    if (gen_chance(gen, 50)) {
        LLVMValueRef other = LLVMBuildInsertValue(gen->builder, LLVMConstNull(type), x, 0, "");
        aggregate = LLVMBuildSelect(gen->builder, gen_value(gen, gen->i1), aggregate, other, "");
    } else {
        LLVMValueRef slot = gen_alloca(gen, type, sizeof(uint64_t));
        gen_store_at(gen, aggregate, slot, sizeof(uint64_t));
        aggregate = gen_load_at(gen, type, slot, sizeof(uint64_t));
    }
    for (unsigned i = 0; i < count; i++)
        if (i == 0 || gen_chance(gen, 60))
            gen_define(gen, LLVMBuildExtractValue(gen->builder, aggregate, i, ""));
    return true;
}
