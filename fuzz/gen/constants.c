// Constants near the edges: of the type, of shift amounts, and of the machine's immediate fields.
#include "fuzz/gen/gen.h"

#include <math.h>

typedef unsigned __int128 Bits;
typedef LLVMValueRef LaneMaker(Random *random, LLVMTypeRef element);

static LLVMValueRef integer(LLVMTypeRef type, Bits bits) {
    unsigned width = type_width(type);
    if (width < MAX_WIDTH)
        bits &= ((Bits)1 << width) - 1;
    return LLVMConstIntOfArbitraryPrecision(type, 2, (uint64_t[]){bits, bits >> 64});
}

static Bits edge_bits(Random *random, unsigned width) {
    Bits power = (Bits)1 << random_below(random, width), sign = (Bits)1 << (width - 1);
    Bits nudge = (Bits)random_below(random, 3) - 1, any = random_bits(random);
    any = any << 64 | random_bits(random);
    Bits small = random_below(random, 17), run = (power - 1) << random_below(random, width);
    Bits repeated = (any & 0xff) * (~(Bits)0 / 0xff), halves = (Bits)width / 2 + nudge;
    const Bits choices[] = {
        nudge,     nudge,  small,    small,        -small,        power,          power,
        power - 1, ~power, -power,   sign + nudge, power + nudge, -power + nudge, width + nudge,
        halves,    run,    repeated, any,          any & 0xffff,  any & 0xff};
    return RANDOM_PICK(random, choices);
}

static LLVMValueRef edge_integer(Random *random, LLVMTypeRef element) {
    return integer(element, edge_bits(random, MIN(type_width(element), MAX_WIDTH)));
}

static LLVMValueRef edge_float(Random *random, LLVMTypeRef element) {
    static const double EDGES[] = {
        0,      0,      1,       1,        0.5,      2,         1.5,      3,      0.1,
        10,     255,    65504,   0x1p-14,  0x1p23,   0x1p24,    0x1p31,   0x1p32, 0x1p52,
        0x1p63, 0x1p64, 0x1p127, 0x1p-126, 0x1p-149, 0x1p-1074, INFINITY, NAN};
    double value = RANDOM_PICK(random, EDGES);
    if (random_percent(random, 15))
        value = (double)random_below(random, 1 << 20) / 64;
    return LLVMConstReal(element, random_percent(random, 30) ? -value : value);
}

static LLVMValueRef shift_amount(Random *random, LLVMTypeRef element) {
    unsigned width = type_width(element), any = random_below(random, width);
    const unsigned choices[] = {1, width - 1, width / 2, any, any, any, any & ~7U};
    return integer(element, RANDOM_PICK(random, choices) % width);
}

// Neither 0 nor -1, unless the type has no other value.
static LLVMValueRef divisor(Random *random, LLVMTypeRef element) {
    LLVMValueRef value = random_percent(random, 50)
                             ? integer(element, random_between(random, 2, 15))
                             : edge_integer(random, element);
    return LLVMIsNull(value) || value == LLVMConstAllOnes(element) ? integer(element, 1) : value;
}

// A vector is as often uneven as a splat.
static LLVMValueRef fill(Random *random, LLVMTypeRef type, LaneMaker *make) {
    if (!type_is_vector(type))
        return make(random, type);
    unsigned count = type_lanes(type), period = random_percent(random, 50) ? 1 : MIN(count, 8);
    g_autoptr(GPtrArray) lanes = g_ptr_array_sized_new(count);
    for (unsigned i = 0; i < count; i++)
        g_ptr_array_add(lanes,
                        i < period ? make(random, type_element(type)) : lanes->pdata[i - period]);
    return LLVMConstVector((LLVMValueRef *)lanes->pdata, count);
}

LLVMValueRef generate_constant(Random *random, LLVMTypeRef type) {
    return fill(random, type, type_is_float(type) ? edge_float : edge_integer);
}

LLVMValueRef gen_shift_constant(Gen *gen, LLVMTypeRef type) {
    return fill(gen->random, type, shift_amount);
}

LLVMValueRef gen_divisor_constant(Gen *gen, LLVMTypeRef type) {
    return fill(gen->random, type, divisor);
}

LLVMValueRef gen_splat(LLVMTypeRef type, int64_t value) {
    LLVMValueRef lane = integer(type_element(type), value);
    if (!type_is_vector(type))
        return lane;
    g_autoptr(GPtrArray) lanes = g_ptr_array_new();
    for (unsigned i = 0; i < type_lanes(type); i++)
        g_ptr_array_add(lanes, lane);
    return LLVMConstVector((LLVMValueRef *)lanes->pdata, lanes->len);
}
