// Loads and stores, addresses as values, block copies, and atomics.
#include "fuzz/gen/gen.h"

enum { MAX_COPY_BYTES = 72, MAX_DEAD_LOADS = 3 };

static unsigned choose_alignment(Gen *gen, LLVMTypeRef type) {
    unsigned natural = natural_alignment(type);
    return gen_varies(gen, FEATURE_UNALIGNED, 50)
               ? natural >> random_below(gen->random, g_bit_storage(natural))
               : natural;
}

static LLVMValueRef finish_access(Gen *gen, LLVMValueRef access, unsigned alignment) {
    LLVMSetAlignment(access, alignment);
    LLVMSetVolatile(access, gen_varies(gen, FEATURE_VOLATILE, 50));
    return access;
}

LLVMValueRef gen_load_at(Gen *gen, LLVMTypeRef type, LLVMValueRef address, unsigned alignment) {
    return finish_access(gen, LLVMBuildLoad2(gen->builder, type, address, ""), alignment);
}

void gen_store_at(Gen *gen, LLVMValueRef value, LLVMValueRef address, unsigned alignment) {
    finish_access(gen, LLVMBuildStore(gen->builder, value, address), alignment);
}

LLVMValueRef gen_load(Gen *gen, LLVMTypeRef type) {
    unsigned alignment = choose_alignment(gen, type);
    return gen_load_at(gen, type, gen_address(gen, type_bytes(type), alignment, false), alignment);
}

static void load(Gen *gen, LLVMValueRef x) {
    LLVMTypeRef type = gen_chance(gen, 60) ? LLVMTypeOf(x) : gen_type(gen);
    bool is_padded = gen->options->closed && type_width(type) % 8;
    gen_define(gen, gen_load(gen, is_padded ? LLVMTypeOf(x) : type));
}

static void load_extended(Gen *gen, LLVMValueRef x) {
    LLVMTypeRef type = LLVMTypeOf(x);
    if (!type_is_integer(type) || type_width(type) % 16) {
        load(gen, x);
        return;
    }
    unsigned halvings = random_between(gen->random, 1, 3);
    unsigned width = MAX(type_width(type) >> halvings & ~7U, 8);
    LLVMValueRef narrow = gen_load(gen, type_integer_like(type, width));
    // Two extensions of different kinds must not both fold into the load.
    if (2 * width < type_width(type) && gen_chance(gen, 40))
        narrow =
            LLVMBuildIntCast2(gen->builder, narrow, type_integer_like(type, type_width(type) / 2),
                              gen_chance(gen, 50), "");
    gen_define(gen, LLVMBuildIntCast2(gen->builder, narrow, type, gen_chance(gen, 50), ""));
}

static void store(Gen *gen, LLVMValueRef x) {
    LLVMTypeRef type = LLVMTypeOf(x);
    if (gen_chance(gen, 20))
        x = generate_constant(gen->random, type);
    else if (type_is_integer(type) && type_width(type) % 16 == 0 && gen_chance(gen, 25))
        x = LLVMBuildTrunc(gen->builder, x, type = type_integer_like(type, type_width(type) / 2),
                           "");
    unsigned alignment = choose_alignment(gen, type);
    gen_store_at(gen, x, gen_address(gen, type_bytes(type), alignment, true), alignment);
}

static void update(Gen *gen, LLVMValueRef x) {
    static const char *const UPDATES[] = {"add", "sub", "and", "or"};
    LLVMTypeRef type = LLVMTypeOf(x);
    if (!type_is_integer(type)) {
        store(gen, x);
        return;
    }
    unsigned alignment = natural_alignment(type);
    LLVMValueRef address = gen_address(gen, type_bytes(type), alignment, true);
    LLVMValueRef old = gen_load_at(gen, type, address, alignment);
    LLVMValueRef change = gen_chance(gen, 50) ? x : generate_constant(gen->random, type);
    gen_store_at(gen, gen_binary(gen, RANDOM_PICK(gen->random, UPDATES), old, change), address,
                 alignment);
}

static void load_dead(Gen *gen, LLVMValueRef x) {
    if (!gen_has(gen, FEATURE_VOLATILE)) {
        load(gen, x);
        return;
    }
    for (unsigned n = random_between(gen->random, 1, MAX_DEAD_LOADS); n > 0; n--)
        LLVMSetVolatile(gen_load(gen, LLVMTypeOf(x)), true);
}

bool emit_access(Gen *gen, LLVMValueRef x) {
    static void (*const FORMS[])(Gen *, LLVMValueRef) = {load,  load,   load_extended, store,
                                                         store, update, load_dead};
    // The padding of a type that fills no whole byte is the target's own affair.
    if (gen->options->closed && (type_width(LLVMTypeOf(x)) % 8 || gen_has(gen, FEATURE_ODD_TYPES) ||
                                 gen_has(gen, FEATURE_MASKS)))
        return false;
    RANDOM_PICK(gen->random, FORMS)(gen, x);
    return true;
}

bool emit_address(Gen *gen, LLVMValueRef x) {
    LLVMTypeRef type = LLVMTypeOf(x);
    unsigned alignment = natural_alignment(type);
    if (gen_chance(gen, 40)) {
        LLVMValueRef global = gen_global(gen, "data", MAX_COPY_BYTES, 1);
        LLVMValueRef address = gen_offset(gen, global, random_below(gen->random, MAX_COPY_BYTES));
        // Freezing keeps it an instruction, where the builder would make a constant expression.
        address = LLVMBuildFreeze(gen->builder, address, "");
        return gen_define(gen, LLVMBuildPtrToInt(gen->builder, address, gen->i32, ""));
    }
    LLVMValueRef a = gen_address(gen, type_bytes(type), alignment, true);
    LLVMValueRef b = gen_address(gen, type_bytes(type), alignment, true);
    LLVMValueRef chosen = LLVMBuildSelect(gen->builder, gen_condition(gen, x), a, b, "");
    if (gen_chance(gen, 50))
        return gen_define(gen, gen_load_at(gen, type, chosen, alignment));
    gen_store_at(gen, x, chosen, alignment);
    return true;
}

bool emit_copy(Gen *gen, G_GNUC_UNUSED LLVMValueRef x) {
    unsigned alignment = 1U << random_below(gen->random, 4);
    unsigned bytes = random_between(gen->random, 1, MAX_COPY_BYTES);
    if (gen_chance(gen, 50))
        bytes = (bytes + alignment - 1) & -alignment;
    LLVMValueRef length =
        gen_chance(gen, 10) ? gen_index(gen, power_below(bytes)) : gen_splat(gen->i32, bytes);
    LLVMValueRef to = gen_address(gen, bytes, alignment, true);
    if (gen_chance(gen, 30)) {
        LLVMBuildMemSet(gen->builder, to, gen_operand(gen, gen->i8), length, alignment);
    } else if (gen->options->closed || gen_chance(gen, 50)) {
        LLVMBuildMemMove(gen->builder, to, alignment, gen_address(gen, bytes, alignment, false),
                         alignment, length);
    } else {
        // A source of its own cannot overlap.
        LLVMBuildMemCpy(gen->builder, to, alignment, gen_global(gen, "source", bytes, alignment),
                        alignment, length);
    }
    return true;
}

static LLVMValueRef exchange(Gen *gen, LLVMValueRef address, LLVMValueRef x) {
    LLVMValueRef pair = LLVMBuildAtomicCmpXchg(
        gen->builder, address, gen_operand(gen, LLVMTypeOf(x)), x,
        LLVMAtomicOrderingSequentiallyConsistent, LLVMAtomicOrderingMonotonic, false);
    gen_define(gen, LLVMBuildExtractValue(gen->builder, pair, 1, ""));
    return LLVMBuildExtractValue(gen->builder, pair, 0, "");
}

LLVMAtomicRMWBinOp gen_atomic_update(Gen *gen, LLVMTypeRef type) {
    if (type_is_float(type))
        return random_between(gen->random, LLVMAtomicRMWBinOpFAdd, LLVMAtomicRMWBinOpFMin);
    if (gen_chance(gen, 20))
        return random_between(gen->random, LLVMAtomicRMWBinOpUIncWrap,
                              gen_allows(gen, 20) ? LLVMAtomicRMWBinOpUSubSat
                                                  : LLVMAtomicRMWBinOpUDecWrap);
    return random_between(gen->random, LLVMAtomicRMWBinOpXchg, LLVMAtomicRMWBinOpUMin);
}

bool emit_atomic(Gen *gen, LLVMValueRef x) {
    static const LLVMAtomicOrdering ORDERINGS[] = {LLVMAtomicOrderingMonotonic,
                                                   LLVMAtomicOrderingSequentiallyConsistent};
    LLVMTypeRef type = LLVMTypeOf(x);
    if (type_is_vector(type) || !type_is_plain(type) || type == gen->i1 ||
        (type_is_float(type) && gen->options->closed))
        return false;
    unsigned bytes = type_bytes(type), form = random_below(gen->random, 8);
    LLVMValueRef address = gen_address(gen, bytes, bytes, true);
    LLVMAtomicOrdering ordering = RANDOM_PICK(gen->random, ORDERINGS);
    if (form <= 1) {
        LLVMValueRef access = form
                                  ? gen_define(gen, LLVMBuildLoad2(gen->builder, type, address, ""))
                                  : LLVMBuildStore(gen->builder, x, address);
        LLVMSetOrdering(access, ordering);
        LLVMSetAlignment(access, bytes);
    } else if (form == 2) {
        LLVMBuildFence(gen->builder, LLVMAtomicOrderingSequentiallyConsistent, false, "");
    } else if (form == 3 && !type_is_float(type)) {
        gen_define(gen, exchange(gen, address, x));
    } else {
        LLVMAtomicRMWBinOp operation = gen_atomic_update(gen, type);
        gen_define(gen, LLVMBuildAtomicRMW(gen->builder, operation, address, x, ordering, false));
    }
    return true;
}
