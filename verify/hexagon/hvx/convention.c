#include "verify/hexagon/hvx/convention.h"

#include "verify/trace/target.h"

enum { WORD = 32, PAIR = 64, FIRST_WITH_FLOATS = 68, FIRST_TO_PASS_MASKS = 21 };

static unsigned rounded_up(unsigned count) {
    return 1U << g_bit_storage(count - 1);
}

// A mask travels as the vector that it selects from.
static HvxPassing mask_passing(const Convention *convention, const Field *field) {
    unsigned bytes = convention->vector_bytes, count = field->count;
    if (count <= 8)
        return HVX_AS_WITHOUT;
    bool is_passed = convention->release == NOT_LLVM || convention->release >= FIRST_TO_PASS_MASKS;
    return is_passed && count == rounded_up(count) && count >= bytes / 4 ? HVX_IN_VECTORS
                                                                         : HVX_UNKNOWN;
}

// LLVM turns qfloat on with hvxv68, unless it is told not to.
static HvxPassing float_passing(const Convention *convention) {
    const char *features = convention->features;
    unsigned version = hvx_version(features);
    if (version && version < FIRST_WITH_FLOATS)
        return HVX_AS_WITHOUT;
    bool has_floats = !strstr(features, "-hvx-qfloat") || strstr(features, "+hvx-ieee-fp");
    return version && has_floats && convention->vector_bytes == MAX_VECTOR_BYTES ? HVX_IN_VECTORS
                                                                                 : HVX_UNKNOWN;
}

// LLVM widens a vector of half the length or more, and splits a long one into pairs.
HvxPassing hvx_passing(const Convention *convention, const Field *field) {
    unsigned bits = 8 * convention->vector_bytes, total = field->count * field->width;
    if (!convention->has_hvx || field->count == 1 ||
        (!field->is_float && field->width >= 8 && (total == WORD || total == PAIR)))
        return HVX_AS_WITHOUT;
    if (field->width == 1)
        return bits || field->count <= 8 ? mask_passing(convention, field) : HVX_UNKNOWN;
    if (field->width == PAIR)
        return HVX_AS_WITHOUT;
    HvxPassing of_element = field->is_float ? float_passing(convention) : HVX_IN_VECTORS;
    if (of_element != HVX_IN_VECTORS)
        return of_element;
    if (!bits || field->width > WORD || field->width < 8 ||
        field->width != rounded_up(field->width))
        return HVX_UNKNOWN;
    unsigned room = rounded_up(field->count) * field->width;
    if (room != total)
        return room == bits || room == 2 * bits ? HVX_IN_VECTORS : HVX_UNKNOWN;
    unsigned least =
        convention->widened_bytes ? MIN(8 * convention->widened_bytes, bits / 2) : bits / 2;
    return total >= least ? HVX_IN_VECTORS : HVX_AS_WITHOUT;
}

unsigned hvx_assign(const Convention *convention, const Field *field, uint64_t *taken,
                    GArray *parts) {
    unsigned bits = 8 * convention->vector_bytes, words = bits / WORD, lane = 0, used = 0;
    unsigned stride = field->width > 1 ? field->width : MAX(bits / field->count, 8);
    unsigned size = field->width > 1 && field->count * stride > bits ? 2 : 1;
    for (; lane < field->count; used++) {
        HvxRegister first = HVX_V0;
        while (first < HVX_ARGUMENT_REGISTERS && *taken >> first & bits_mask(size))
            first += size;
        if (first == HVX_ARGUMENT_REGISTERS)
            return 0;
        *taken |= (uint64_t)bits_mask(size) << first;
        for (unsigned word = 0; word < size * words && lane < field->count; word++) {
            Part part = {.place = HEX_REGISTER_COUNT + first * words + word,
                         .vector_words = words,
                         .width = WORD,
                         .first = field->first + lane,
                         .count = MIN(WORD / stride, field->count - lane),
                         .stride = stride};
            g_array_append_val(parts, part);
            lane += part.count;
        }
    }
    return used;
}
