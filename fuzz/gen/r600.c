// R600's programs: kernels, which store their results, and shaders, which export them.
#include "fuzz/gen/gen.h"
#include "verify/r600/spaces.h"
#include "verify/r600/stage.h"

enum { MAX_PRIVATE_BYTES = 64, MAX_LOCAL_REGIONS = 3, MAX_SHADER_INPUTS = 8, MAX_EXPORTS = 60 };
enum { EXPORT_PIXEL, EXPORT_POSITION, EXPORT_PARAMETER, FIRST_POSITION = 60 };

static bool is_pixel_shader(const Gen *gen) {
    return LLVMGetFunctionCallConv(gen->function) == LLVMAMDGPUPSCallConv;
}

static LLVMTypeRef single(const Gen *gen) {
    return LLVMFloatTypeInContext(gen->context);
}

static LLVMTypeRef quad(LLVMTypeRef element) {
    return LLVMVectorType(element, CHANNELS);
}

static LLVMValueRef number(Gen *gen, unsigned bound) {
    return gen_splat(gen->i32, random_below(gen->random, bound));
}

static LLVMValueRef call(Gen *gen, const char *name, LLVMValueRef *arguments) {
    g_autofree char *full = g_strconcat("r600.", name, NULL);
    return gen_intrinsic(gen, full, TYPES(NULL), arguments);
}

static void begin(Gen *gen) {
    unsigned convention = gen_chance(gen, 80)   ? LLVMAMDGPUKERNELCallConv
                          : gen_chance(gen, 60) ? LLVMAMDGPUPSCallConv
                          : gen_chance(gen, 80) ? LLVMAMDGPUVSCallConv
                          : gen_chance(gen, 50) ? LLVMAMDGPUGSCallConv
                                                : LLVMAMDGPUCSCallConv;
    LLVMSetFunctionCallConv(gen->function, convention);
    if (is_shader(gen->function) && gen_chance(gen, 70))
        gen->common_types[0] = gen_chance(gen, 50) ? single(gen) : quad(single(gen));
    else if (gen_varies(gen, FEATURE_VECTORS, 30))
        gen->common_types[0] = quad(gen_varies(gen, FEATURE_FLOATS, 60) ? single(gen) : gen->i32);
}

static LLVMValueRef shader_parameter(Gen *gen, LLVMTypeRef element) {
    Parameter *parameter = gen_parameter(gen, quad(element));
    parameter->attributes[0] = gen_attribute(gen, "inreg", 0);
    return parameter->placeholder;
}

static LLVMValueRef launch_number(Gen *gen) {
    static const char *const NAMES[] = {"tidig",   "tidig",       "tgid",
                                        "ngroups", "global.size", "local.size"};
    const char *kind = RANDOM_PICK(gen->random, NAMES);
    g_autofree char *name = g_strdup_printf("read.%s.%c", kind, 'x' + random_below(gen->random, 3));
    return call(gen, name, VALUES(NULL));
}

static LLVMValueRef input(Gen *gen, LLVMTypeRef type) {
    if (!is_shader(gen->function))
        return type == gen->i32 && gen_chance(gen, 12) ? launch_number(gen) : NULL;
    LLVMTypeRef element = type_is_vector(type) ? LLVMGetElementType(type) : type;
    bool is_dword = element == gen->i32 || element == single(gen);
    if (gen->parameters->len >= MAX_SHADER_INPUTS || type_bits(type) > CHANNELS * DWORD_BITS ||
        gen_chance(gen, 15))
        return gen_load(gen, type);
    if (is_dword && type == quad(element))
        return shader_parameter(gen, element);
    if (is_dword && type == element) {
        LLVMValueRef vector = shader_parameter(gen, element);
        return LLVMBuildExtractElement(gen->builder, vector, number(gen, CHANNELS), "");
    }
    LLVMTypeRef whole = LLVMIntTypeInContext(gen->context, CHANNELS * DWORD_BITS);
    LLVMValueRef bits = LLVMBuildBitCast(gen->builder, shader_parameter(gen, gen->i32), whole, "");
    bits = LLVMBuildTruncOrBitCast(gen->builder, bits,
                                   LLVMIntTypeInContext(gen->context, type_bits(type)), "");
    return LLVMBuildBitCast(gen->builder, bits, type, "");
}

static void in_space(Gen *gen, GenRegion *region, unsigned space) {
    LLVMTypeRef usual = gen->pointer;
    gen->pointer = LLVMPointerTypeInContext(gen->context, space);
    region_in_argument(gen, region);
    gen->pointer = usual;
}

static void in_lds(Gen *gen, GenRegion *region) {
    LLVMTypeRef type = LLVMArrayType2(gen->i8, region->bytes);
    region->base = LLVMAddGlobalInAddressSpace(gen->module, type, "shared", SPACE_LOCAL);
    LLVMSetInitializer(region->base, LLVMGetPoison(type));
    LLVMSetAlignment(region->base, region->alignment);
}

// Filled a dword at a time, since a backend may make a loop of a memset.
static void in_registers(Gen *gen, GenRegion *region) {
    unsigned dwords = (region->bytes + DWORD - 1) / DWORD;
    region->base = gen_alloca(gen, LLVMArrayType2(gen->i32, dwords), region->alignment);
    LLVMValueRef fill = gen_operand(gen, gen->i32);
    for (unsigned i = 0; i < dwords; i++)
        gen_store_at(gen, i % 3 ? generate_constant(gen->random, gen->i32) : fill,
                     gen_offset(gen, region->base, DWORD * i), DWORD);
}

static void in_constant_buffer(Gen *gen, GenRegion *region) {
    unsigned space = SPACE_FIRST_BUFFER + random_below(gen->random, 2);
    region->base = LLVMConstNull(LLVMPointerTypeInContext(gen->context, space));
    region->base = LLVMConstGEP2(
        gen->i8, region->base,
        VALUES(gen_splat(gen->i32, VECTOR_BYTES * random_between(gen->random, 1, 40))), 1);
    region->alignment = MAX(region->alignment, VECTOR_BYTES);
    region->writable = false;
}

static unsigned count_variables(const Gen *gen) {
    unsigned count = 0;
    FOR_EACH (GenRegion, region, gen->regions)
        count += LLVMIsAGlobalVariable(region->base) && region->writable;
    return count;
}

static void place(Gen *gen, GenRegion *region, bool writable) {
    bool is_small = region->bytes <= MAX_PRIVATE_BYTES;
    if (is_shader(gen->function) && !writable && region->alignment <= VECTOR_BYTES &&
        gen_chance(gen, 15)) {
        in_constant_buffer(gen, region);
    } else if (!writable && gen_chance(gen, is_shader(gen->function) ? 50 : 8)) {
        region_in_table(gen, region);
    } else if (is_shader(gen->function) || (is_small && gen_chance(gen, 25))) {
        in_registers(gen, region);
    } else if (gen_chance(gen, 20) && count_variables(gen) < MAX_LOCAL_REGIONS) {
        in_lds(gen, region);
    } else if (!writable && gen_chance(gen, 15)) {
        in_space(gen, region, SPACE_CONSTANT);
        region->writable = false;
    } else {
        in_space(gen, region, gen_chance(gen, 8) ? SPACE_LOCAL : SPACE_GLOBAL);
    }
}

static LLVMValueRef new_output(Gen *gen, G_GNUC_UNUSED unsigned bytes) {
    return gen_parameter(gen, gen->pointer)->placeholder;
}

// `output_bytes` counts the exports.
static void export(Gen *gen, LLVMValueRef vector) {
    unsigned slot = gen->output_bytes++ % MAX_EXPORTS;
    if (!is_pixel_shader(gen) && slot && gen_chance(gen, 10)) {
        call(gen, "store.stream.output",
             VALUES(vector, gen_splat(gen->i32, CHANNELS * slot), number(gen, STREAM_BUFFERS),
                    gen_splat(gen->i32, random_between(gen->random, 1, 15))));
        return;
    }
    unsigned type = is_pixel_shader(gen) ? EXPORT_PIXEL : slot ? EXPORT_PARAMETER : EXPORT_POSITION;
    call(gen, "store.swizzle",
         VALUES(vector, gen_splat(gen->i32, type == EXPORT_POSITION ? FIRST_POSITION : slot),
                gen_splat(gen->i32, type)));
}

static void append_dwords(Gen *gen, LLVMValueRef lane, GPtrArray *dwords) {
    unsigned width = type_width(LLVMTypeOf(lane));
    LLVMTypeRef whole = LLVMIntTypeInContext(gen->context, width);
    for (unsigned low = 0; low < width; low += DWORD_BITS) {
        LLVMValueRef bits = LLVMBuildBitCast(gen->builder, lane, whole, "");
        bits = low ? LLVMBuildLShr(gen->builder, bits, gen_splat(whole, low), "") : bits;
        bits = LLVMBuildIntCast2(gen->builder, bits, gen->i32, false, "");
        g_ptr_array_add(dwords, LLVMBuildBitCast(gen->builder, bits, single(gen), ""));
    }
}

static void export_value(Gen *gen, LLVMValueRef value) {
    LLVMTypeRef type = LLVMTypeOf(value);
    if (type == quad(single(gen))) {
        export(gen, value);
        return;
    }
    g_autoptr(GPtrArray) dwords = g_ptr_array_new();
    for (unsigned i = 0; i < type_lanes(type); i++) {
        LLVMValueRef lane =
            type_is_vector(type)
                ? LLVMBuildExtractElement(gen->builder, value, gen_splat(gen->i32, i), "")
                : value;
        if (LLVMTypeOf(lane) == single(gen))
            g_ptr_array_add(dwords, lane);
        else
            append_dwords(gen, lane, dwords);
    }
    for (unsigned first = 0; first < dwords->len; first += CHANNELS) {
        LLVMValueRef vector = gen_chance(gen, 50)
                                  ? LLVMGetPoison(quad(single(gen)))
                                  : generate_constant(gen->random, quad(single(gen)));
        unsigned turn = random_below(gen->random, CHANNELS);
        for (unsigned i = 0; i < CHANNELS && first + i < dwords->len; i++)
            vector = LLVMBuildInsertElement(gen->builder, vector, dwords->pdata[first + i],
                                            gen_splat(gen->i32, (i + turn) % CHANNELS), "");
        export(gen, vector);
    }
}

// Drivers keep exports out of branches.
static void observe(Gen *gen, LLVMValueRef value) {
    if (!is_shader(gen->function))
        gen_observe_in_memory(gen, value, new_output);
    else if (!gen->nesting)
        export_value(gen, value);
}

static void end(Gen *gen) {
    LLVMValueRef latest = gen->values->pdata[gen->values->len - 1];
    g_ptr_array_remove(gen->values, latest);
    gen_observe_unused(gen, 0);
    observe(gen, latest);
}

static unsigned space_of(LLVMValueRef pointer) {
    return LLVMGetPointerAddressSpace(LLVMTypeOf(pointer));
}

// Only the LDS gives back the old value.
static bool emit_r600_atomic(Gen *gen, LLVMValueRef x) {
    LLVMTypeRef type = LLVMTypeOf(x);
    if (is_shader(gen->function) || (type != gen->i32 && type != single(gen)))
        return false;
    LLVMValueRef address = gen_address(gen, DWORD, DWORD, true), old = NULL;
    LLVMAtomicOrdering order = LLVMAtomicOrderingMonotonic;
    LLVMAtomicRMWBinOp operation = gen_atomic_update(gen, type);
    // The chip has no instruction for these, so a loop must read what an exchange returns.
    bool needs_loop = operation == LLVMAtomicRMWBinOpNand || operation > LLVMAtomicRMWBinOpUMin;
    if (space_of(address) == SPACE_PRIVATE ||
        (needs_loop && space_of(address) != SPACE_LOCAL && gen_avoids(gen, "global result")))
        return false;
    bool is_used =
        space_of(address) == SPACE_LOCAL ? gen_chance(gen, 70) : !gen_avoids(gen, "global result");
    if (type == gen->i32 && gen_chance(gen, 20)) {
        old = LLVMBuildAtomicCmpXchg(gen->builder, address, gen_operand(gen, gen->i32), x, order,
                                     order, false);
        old = is_used ? LLVMBuildExtractValue(gen->builder, old, gen_chance(gen, 30), "") : NULL;
    } else {
        old = LLVMBuildAtomicRMW(gen->builder, operation, address, x, order, false);
    }
    if (is_used)
        gen_define(gen, old);
    return true;
}

static bool emit_choice_of_address(Gen *gen, LLVMValueRef x) {
    LLVMTypeRef type = LLVMTypeOf(x);
    unsigned alignment = natural_alignment(type);
    bool writes = gen_chance(gen, 50);
    LLVMValueRef a = gen_address(gen, type_bytes(type), alignment, writes);
    LLVMValueRef b = gen_address(gen, type_bytes(type), alignment, writes);
    if (space_of(a) != space_of(b))
        return false;
    LLVMValueRef chosen = LLVMBuildSelect(gen->builder, gen_condition(gen, x), a, b, "");
    if (writes)
        gen_store_at(gen, x, chosen, alignment);
    else
        gen_define(gen, gen_load_at(gen, type, chosen, alignment));
    return true;
}

static void sample(Gen *gen) {
    const TextureOp *op = NULL;
    unsigned count = 0;
    for (const TextureOp *row = TEXTURE_OPS; row->name; row++)
        if (row->kind == TEXTURE_SAMPLE && !gen_avoids(gen, row->intrinsic) &&
            !random_below(gen->random, ++count))
            op = row;
    g_assert(op);
    LLVMValueRef operands[11] = {gen_value(gen, quad(op->takes_integers ? gen->i32 : single(gen)))};
    static const unsigned BOUNDS[] = {8, 8, 8, 32, 16, 2, 2, 2, 2};
    for (size_t i = 0; i < G_N_ELEMENTS(BOUNDS); i++)
        operands[i + 1] = number(gen, BOUNDS[i]);
    gen_define(gen, call(gen, op->intrinsic, operands));
}

// The chip's modifier has the bounds 0 and 1; the others must not be taken for them.
static void clamp(Gen *gen, LLVMValueRef x) {
    LLVMTypeRef type = LLVMTypeOf(x);
    LLVMValueRef low = gen_chance(gen, 70) ? LLVMConstReal(type, 0) : gen_operand(gen, type);
    LLVMValueRef high = gen_chance(gen, 70) ? LLVMConstReal(type, 1) : gen_operand(gen, type);
    LLVMValueRef raised = gen_binary(gen, "maxnum", x, low);
    LLVMSetFastMathFlags(raised, gen_chance(gen, 70) ? LLVMFastMathNoNaNs : LLVMFastMathNone);
    gen_define(gen, gen_binary(gen, "minnum", raised, high));
}

static bool emit_r600_intrinsic(Gen *gen, LLVMValueRef x) {
    unsigned form = random_below(gen->random, is_shader(gen->function) ? 8 : 5);
    LLVMValueRef scalar = LLVMTypeOf(x) == single(gen) ? x : NULL;
    if (form == 0 && scalar) {
        const char *name = gen_chance(gen, 50) ? "r600.recipsqrt.ieee" : "r600.recipsqrt.clamped";
        gen_define(gen, gen_intrinsic(gen, name, TYPES(single(gen)), VALUES(scalar)));
    } else if (form == 2 && scalar && !is_pixel_shader(gen)) {
        clamp(gen, scalar);
    } else if (form == 1) {
        LLVMValueRef a = gen_value(gen, quad(single(gen)));
        gen_define(gen, gen_chance(gen, 70)
                            ? call(gen, "dot4", VALUES(a, gen_operand(gen, quad(single(gen)))))
                            : call(gen, "cube", VALUES(a)));
    } else if (!is_shader(gen->function)) {
        if (gen->nesting)
            return false;
        call(gen, "group.barrier", VALUES(NULL));
    } else if (form == 2 && is_pixel_shader(gen)) {
        call(gen, "kill", VALUES(scalar ? scalar : gen_value(gen, single(gen))));
    } else {
        sample(gen);
    }
    return true;
}

static const GenCpu CPUS[] = {{"redwood", "", 60},
                              {"cypress", "", 10},
                              {"cayman", "", 25},
                              {"cedar", "", 3},
                              {"turks", "", 2}};

static const char *const AVOIDED[] = {"double",
                                      "variable divisor",
                                      "global result",
                                      "pow",
                                      "exp2",
                                      "log2",
                                      "exp",
                                      "log",
                                      "log10",
                                      "tan",
                                      "udiv.fix",
                                      "sdiv.fix",
                                      "fdiv",
                                      "frem",
                                      "sqrt",
                                      "sin",
                                      "cos",
                                      "fma",
                                      "canonicalize",
                                      "lround",
                                      "txl",
                                      "txlc",
                                      "txb",
                                      "txbc",
                                      "txf",
                                      "txq",
                                      "ddx",
                                      "ddy",
                                      NULL};

const GenTarget R600_GEN_TARGET = {
    .cpus = CPUS,
    .cpu_count = G_N_ELEMENTS(CPUS),
    .pointer_space = SPACE_GLOBAL,
    .table_space = SPACE_CONSTANT,
    .lacks = FEATURE_BIT(CALLS) | FEATURE_BIT(HINTS) | FEATURE_BIT(HVX) | FEATURE_BIT(TLS) |
             FEATURE_BIT(BUILTINS) | FEATURE_BIT(ASSEMBLY) | FEATURE_BIT(MASKED) |
             FEATURE_BIT(FLOAT_FUNCTIONS) | FEATURE_BIT(FRAMES),
    .percents = {[FEATURE_MEMORY] = 45,
                 [FEATURE_ATOMICS] = 10,
                 [FEATURE_BRANCHES] = 28,
                 [FEATURE_MACHINE] = 15,
                 [FEATURE_FLOATS] = 35,
                 [FEATURE_HALVES] = 1,
                 [FEATURE_COPIES] = 2},
    .emitters = {[FEATURE_ATOMICS] = emit_r600_atomic,
                 [FEATURE_ADDRESSES] = emit_choice_of_address,
                 [FEATURE_MACHINE] = emit_r600_intrinsic},
    .avoided = AVOIDED,
    .begin = begin,
    .end = end,
    .place = place,
    .input = input,
    .observe = observe};
