// The memory that a function may use, and addresses inside it.
#include "fuzz/gen/gen.h"

enum { MAX_ALIGNMENT = 128, MAX_SCALAR_ALIGNMENT = 8, MAX_INITIALISED_BYTES = 256 };

unsigned natural_alignment(LLVMTypeRef type) {
    unsigned power = power_below(2 * type_bytes(type) - 1);
    return MIN(power, type_is_vector(type) ? MAX_ALIGNMENT : MAX_SCALAR_ALIGNMENT);
}

LLVMValueRef gen_offset(Gen *gen, LLVMValueRef base, unsigned offset) {
    LLVMValueRef index = gen_splat(gen->i32, offset);
    return offset ? LLVMBuildInBoundsGEP2(gen->builder, gen->i8, base, &index, 1, "") : base;
}

LLVMValueRef gen_global(Gen *gen, const char *name, unsigned bytes, unsigned alignment) {
    LLVMValueRef global = LLVMAddGlobalInAddressSpace(gen->module, LLVMArrayType2(gen->i8, bytes),
                                                      name, gen->target->table_space);
    LLVMSetGlobalConstant(global, gen->target->table_space != 0);
    LLVMSetAlignment(global, alignment);
    LLVMSetInitializer(global, LLVMConstNull(LLVMGlobalGetValueType(global)));
    return global;
}

LLVMValueRef gen_alloca(Gen *gen, LLVMTypeRef type, unsigned alignment) {
    g_auto(LLVMBuilderRef) builder = LLVMCreateBuilderInContext(gen->context);
    LLVMBasicBlockRef entry = LLVMGetEntryBasicBlock(gen->function);
    LLVMPositionBuilder(builder, entry, LLVMGetFirstInstruction(entry));
    LLVMValueRef slot = LLVMBuildAlloca(builder, type, "slot");
    LLVMSetAlignment(slot, alignment);
    return slot;
}

static void fill_randomly(Gen *gen, LLVMValueRef global, unsigned bytes) {
    g_autoptr(GArray) data = g_array_set_size(g_array_new(false, true, 1), bytes);
    for (unsigned i = 0; i < MIN(bytes, MAX_INITIALISED_BYTES); i++)
        data->data[i] = (char)random_bits(gen->random);
    LLVMSetInitializer(global, LLVMConstStringInContext2(gen->context, data->data, bytes, true));
}

void region_in_table(Gen *gen, GenRegion *region) {
    region->base = gen_global(gen, "table", region->bytes, region->alignment);
    region->writable = false;
    fill_randomly(gen, region->base, region->bytes);
    LLVMSetGlobalConstant(region->base, true);
    LLVMSetLinkage(region->base, LLVMInternalLinkage);
}

static void in_global(Gen *gen, GenRegion *region) {
    static const LLVMThreadLocalMode MODELS[] = {LLVMGeneralDynamicTLSModel,
                                                 LLVMInitialExecTLSModel, LLVMLocalExecTLSModel};
    LLVMValueRef global = gen_global(gen, "data", region->bytes, region->alignment);
    region->base = global;
    if (gen_varies(gen, FEATURE_TLS, 70)) {
        LLVMSetThreadLocalMode(global, RANDOM_PICK(gen->random, MODELS));
        region->base =
            gen_intrinsic(gen, "threadlocal.address", TYPES(gen->pointer), VALUES(global));
    } else if (gen_chance(gen, 30)) {
        LLVMSetInitializer(global, NULL);
    } else if (gen_chance(gen, 30)) {
        LLVMSetVisibility(global, LLVMHiddenVisibility);
    }
}

static void in_frame(Gen *gen, GenRegion *region) {
    unsigned large = 1U << random_between(gen->random, 4, 7);
    if (gen_chance(gen, 15))
        region->alignment = MAX(region->alignment, large);
    region->base = gen_alloca(gen, LLVMArrayType2(gen->i8, region->bytes), region->alignment);
    LLVMBuildMemSet(gen->builder, region->base, gen_operand(gen, gen->i8),
                    gen_splat(gen->i32, region->bytes), region->alignment);
}

void region_in_argument(Gen *gen, GenRegion *region) {
    LLVMAttributeRef kind = gen_chance(gen, 70) ? NULL : gen_attribute(gen, "noalias", 0);
    if (region->alignment <= MAX_SCALAR_ALIGNMENT && gen_varies(gen, FEATURE_CALLS, 40))
        kind = gen_type_attribute(gen, "byval", LLVMArrayType2(gen->i8, region->bytes));
    Parameter *parameter = gen_parameter(gen, gen->pointer);
    parameter->attributes[0] = gen_attribute(gen, "align", region->alignment);
    parameter->attributes[1] = gen_attribute(gen, "dereferenceable", region->bytes);
    parameter->attributes[2] = kind;
    region->base = parameter->placeholder;
}

static GenRegion new_region(Gen *gen, unsigned bytes, unsigned alignment, bool writable) {
    static const unsigned SIZES[] = {8, 16, 16, 32, 64, 64, 256};
    unsigned size = RANDOM_PICK(gen->random, SIZES);
    GenRegion region = {.bytes = MAX(size, bytes),
                        .alignment = MAX(alignment, MAX_SCALAR_ALIGNMENT),
                        .writable = true};
    if (gen->target->place) {
        gen->target->place(gen, &region, writable);
    } else if (!writable && gen_chance(gen, gen->options->closed ? 50 : 8)) {
        region_in_table(gen, &region);
    } else if (gen->options->closed || (writable && gen_chance(gen, 15))) {
        in_frame(gen, &region);
    } else {
        // Offsets this far need a constant extender.
        region.bytes += gen_chance(gen, 8) ? 1U << random_between(gen->random, 10, 14) : 0;
        (gen_chance(gen, 50) ? region_in_argument : in_global)(gen, &region);
    }
    g_array_append_val(gen->regions, region);
    return region;
}

GenRegion gen_region(Gen *gen, unsigned bytes, unsigned alignment, bool writable) {
    if (gen->regions->len && gen_chance(gen, 80)) {
        GenRegion region =
            g_array_index(gen->regions, GenRegion, random_below(gen->random, gen->regions->len));
        if (region.bytes >= bytes && region.alignment >= alignment && region.writable >= writable)
            return region;
    }
    return new_region(gen, bytes, alignment, writable);
}

static LLVMValueRef field_at(Gen *gen, LLVMValueRef base, unsigned offset) {
    LLVMTypeRef fields[] = {LLVMArrayType2(gen->i8, offset), gen->i8};
    return LLVMBuildStructGEP2(
        gen->builder, LLVMStructTypeInContext(gen->context, fields, 2, false), base, 1, "");
}

LLVMValueRef gen_address(Gen *gen, unsigned bytes, unsigned alignment, bool writable) {
    GenRegion region = gen_region(gen, bytes, alignment, writable);
    unsigned places = (region.bytes - bytes) / alignment + 1;
    // What a backend knows of such an address is only what its two choices share.
    if (places > 1 && gen->favours_rare && gen_chance(gen, 20)) {
        LLVMValueRef choices[2];
        for (size_t i = 0; i < G_N_ELEMENTS(choices); i++)
            choices[i] =
                gen_offset(gen, region.base, random_below(gen->random, MIN(places, 8)) * alignment);
        LLVMValueRef condition = gen_condition(gen, gen_value(gen, gen->i32));
        return LLVMBuildSelect(gen->builder, condition, choices[0], choices[1], "");
    }
    if (places > 1 && gen_chance(gen, 25)) {
        unsigned reach = power_below(MIN(places, 16));
        LLVMValueRef index = gen_index(gen, reach);
        LLVMValueRef base =
            gen_offset(gen, region.base, random_below(gen->random, places - reach + 1) * alignment);
        return LLVMBuildInBoundsGEP2(gen->builder, LLVMArrayType2(gen->i8, alignment), base, &index,
                                     1, "");
    }
    // Accesses that crowd at the start overlap, and so must keep their order.
    unsigned place = random_below(gen->random, gen_chance(gen, 60) ? MIN(places, 3) : places);
    return (gen_chance(gen, 8) ? field_at : gen_offset)(gen, region.base, place * alignment);
}
