// The llvm.r600 intrinsics, the gradient samples, and the generic intrinsics that differ here.
#include "backend/native/data.h"
#include "backend/native/r600/lower/lowering.h"

enum { OUTPUT_SLOTS = 1 << 13, STREAM_BUFFERS = 4, TEXTURE_OPERANDS = 10 };

typedef enum Stage { IN_ANY, IN_KERNEL, IN_SHADER } Stage;

typedef struct Row Row;
typedef struct Use {
    Translator *t;
    Dag *d;
    LLVMValueRef call;
    const Row *row;
    const char *name;
} Use;

struct Row {
    const char *name; // one that ends with a dot is followed by x, y or z
    Datum (*lower)(const Use *use);
    Stage stage;
    const char *instruction;
    unsigned number;
};

static unsigned immediate(const Use *use, unsigned index, uint64_t limit) {
    LLVMValueRef operand = LLVMGetOperand(use->call, index);
    if (!LLVMIsAConstantInt(operand) || LLVMConstIntGetZExtValue(operand) >= limit)
        compilation_decline(use->d->c, "%s with an operand that is no constant, or out of range",
                            use->name);
    return LLVMConstIntGetZExtValue(operand);
}

static unsigned dimension_of(const Use *use) {
    return use->name[strlen(use->row->name)] - 'x';
}

static Datum read_id(const Use *use) {
    return datum_single(use->d, lowering_of(use->d)->ids[use->row->number][dimension_of(use)]);
}

static Datum read_size(const Use *use) {
    DagValue *place = constant(use->d, I32, DIMENSIONS * use->row->number + dimension_of(use));
    return datum_single(use->d, named(use->d, "CONST_COPY", I32, place, NULL));
}

static Datum implicit_arguments(const Use *use) {
    return datum_single(use->d, constant(use->d, POINTER, lowering_of(use->d)->implicit_arguments));
}

static Datum barrier(const Use *use) {
    r600_build(use->d, "GROUP_BARRIER", NULL, NULL);
    return (Datum){0};
}

static Datum kill_pixel(const Use *use) {
    program_of(use->d)->may_kill = true;
    DagValue *value = operand_scalar(use->t, use->call, 0);
    r600_build(use->d, "KILLGT", (DagValue *[]){constant(use->d, I32, 0), value}, NULL);
    return (Datum){0};
}

static void copy_lanes(const Use *use, unsigned index, DagValue **to) {
    memcpy(to, operand_lanes(use->t, use->call, index).at, CHANNELS * sizeof(DagValue *));
}

static Datum output(const Use *use) {
    bool is_stream = use->row->number;
    DagValue *operands[CHANNELS + 2];
    copy_lanes(use, 0, operands);
    operands[CHANNELS] = constant(use->d, I32, immediate(use, 1, OUTPUT_SLOTS));
    operands[CHANNELS + 1] =
        constant(use->d, I32, immediate(use, 2, is_stream ? STREAM_BUFFERS : EXPORT_TYPES));
    unsigned mask = is_stream ? immediate(use, 3, 1 << CHANNELS) : low_bits(CHANNELS);
    for (unsigned i = 0; i < CHANNELS; i++)
        operands[i] = mask >> i & 1 ? operands[i] : NULL;
    if (mask)
        r600_build(use->d, use->row->instruction, operands, NULL);
    return (Datum){0};
}

static Datum by_lanes(const Use *use) {
    Datum in = operand_lanes(use->t, use->call, 0), result = datum_new(use->d, in.count);
    if (in.at[0]->mode != F32)
        compilation_decline(use->d->c, "%s of what is no float", use->name);
    for (unsigned i = 0; i < in.count; i++)
        result.at[i] = named(use->d, use->row->instruction, F32, in.at[i], NULL);
    return result;
}

static Datum typed(const Use *use, DagValue *const *dwords) {
    Datum result = datum_new(use->d, form_of(use->t, LLVMTypeOf(use->call))->count);
    for (unsigned i = 0; i < result.count; i++)
        result.at[i] = bitcast(use->d, lane_mode_of(use->t, use->call), dwords[i]);
    return result;
}

static Datum across(const Use *use) {
    DagValue *operands[2 * CHANNELS], *results[CHANNELS];
    for (unsigned i = 0; i < LLVMGetNumArgOperands(use->call); i++)
        copy_lanes(use, i, operands + CHANNELS * i);
    r600_build(use->d, use->row->instruction, operands, results);
    return typed(use, results);
}

// The call has three offsets, the resource, the sampler, and whether each coordinate is normalised.
// They are packed in that order, the first lowest.
static void build_texture(const Use *use, const char *instruction, unsigned index,
                          DagValue **results) {
    static const uint8_t WIDTHS[TEXTURE_OPERANDS - 1] = {5, 5, 5, 8, 5, 1, 1, 1, 1};
    uint64_t settings = 0;
    for (unsigned i = G_N_ELEMENTS(WIDTHS); i-- > 0;)
        settings = settings << WIDTHS[i] |
                   (immediate(use, i + 1, i < DIMENSIONS ? UINT64_MAX : 1U << WIDTHS[i]) &
                    low_bits(WIDTHS[i]));
    DagValue *operands[CHANNELS + 1] = {[CHANNELS] = constant(use->d, I64, settings)};
    copy_lanes(use, index, operands);
    r600_build(use->d, instruction, operands, results);
}

static Datum texture(const Use *use) {
    DagValue *results[CHANNELS];
    if (LLVMGetNumArgOperands(use->call) > TEXTURE_OPERANDS) {
        build_texture(use, "TEX_SET_GRADIENTS_H", TEXTURE_OPERANDS, NULL);
        build_texture(use, "TEX_SET_GRADIENTS_V", TEXTURE_OPERANDS + 1, NULL);
    }
    build_texture(use, use->row->instruction, 0, results);
    return typed(use, results);
}

static Datum transfer(const Use *use) {
    r600_lower_transfer(use->t, use->call, use->row->number);
    return (Datum){0};
}

static Datum refuse(const Use *use) {
    compilation_decline(use->d->c, "the intrinsic llvm.%s", use->name);
}

// clang-format off
static const Row ROWS[] = {
    {"r600.read.tidig.",         read_id,            IN_KERNEL, NULL, 0},
    {"r600.read.tgid.",          read_id,            IN_KERNEL, NULL, 1},
    {"r600.read.ngroups.",       read_size,          IN_KERNEL, NULL, 0},
    {"r600.read.global.size.",   read_size,          IN_KERNEL, NULL, 1},
    {"r600.read.local.size.",    read_size,          IN_KERNEL, NULL, 2},
    {"r600.implicitarg.ptr",     implicit_arguments, IN_KERNEL, NULL, 0},
    {"r600.group.barrier",       barrier,            IN_KERNEL, NULL, 0},
    {"r600.kill",                kill_pixel,         IN_SHADER, NULL, 0},
    {"r600.store.swizzle",       output,             IN_SHADER, "EXPORT", false},
    {"r600.store.stream.output", output,             IN_SHADER, "MEM_STREAM", true},
    {"r600.recipsqrt.ieee",      by_lanes,           IN_ANY,    "RECIPSQRT_IEEE", 0},
    {"r600.recipsqrt.clamped",   by_lanes,           IN_ANY,    "RECIPSQRT_CLAMPED", 0},
    {"r600.dot4",                across,             IN_ANY,    "DOT4", 0},
    {"r600.cube",                across,             IN_ANY,    "CUBE", 0},
    {"r600.tex",                 texture,            IN_ANY,    "TEX_SAMPLE", 0},
    {"r600.texc",                texture,            IN_ANY,    "TEX_SAMPLE_C", 0},
    {"r600.txl",                 texture,            IN_ANY,    "TEX_SAMPLE_L", 0},
    {"r600.txlc",                texture,            IN_ANY,    "TEX_SAMPLE_C_L", 0},
    {"r600.txb",                 texture,            IN_ANY,    "TEX_SAMPLE_LB", 0},
    {"r600.txbc",                texture,            IN_ANY,    "TEX_SAMPLE_C_LB", 0},
    {"r600.txf",                 texture,            IN_ANY,    "TEX_LD", 0},
    {"r600.txq",                 texture,            IN_ANY,    "TEX_GET_TEXTURE_RESINFO", 0},
    {"r600.ddx",                 texture,            IN_ANY,    "TEX_GET_GRADIENTS_H", 0},
    {"r600.ddy",                 texture,            IN_ANY,    "TEX_GET_GRADIENTS_V", 0},
    {"memcpy",                   transfer,           IN_ANY,    NULL, false},
    {"memmove",                  transfer,           IN_ANY,    NULL, true},
    {"memset",                   transfer,           IN_ANY,    NULL, false},
    {"trap",                     refuse,             IN_ANY,    NULL, 0},
    {"ubsantrap",                refuse,             IN_ANY,    NULL, 0},
    {"load.relative",            refuse,             IN_ANY,    NULL, 0},
};

// These are no intrinsics of LLVM's: a module declares them.
static const Row GRADIENT_SAMPLES[] = {
    {"r600.txd",                 texture,            IN_ANY,    "TEX_SAMPLE_G", 0},
    {"r600.txdc",                texture,            IN_ANY,    "TEX_SAMPLE_C_G", 0},
};
// clang-format on

static bool is_everywhere(Datum datum, int64_t bits) {
    for (unsigned i = 0; i < datum.count; i++)
        if (datum.at[i]->op != OP_BITCAST || !is_number(datum.at[i]->in[0], bits))
            return false;
    return true;
}

// minnum(maxnum(x, 0), 1). What the modifier makes of a NaN is not known, so there must be none.
static bool lower_clamp(Translator *t, LLVMValueRef call, Datum *result) {
    LLVMValueRef inner = LLVMGetOperand(call, 0);
    if (lane_mode_of(t, call) != F32 || !LLVMIsAIntrinsicInst(inner) ||
        LLVMGetIntrinsicID(LLVMGetCalledValue(inner)) !=
            LLVMLookupIntrinsicID("llvm.maxnum", strlen("llvm.maxnum")) ||
        !(LLVMGetFastMathFlags(inner) & LLVMFastMathNoNaNs) ||
        !is_everywhere(operand_lanes(t, inner, 1), 0) ||
        !is_everywhere(operand_lanes(t, call, 1), FLOAT_ONE))
        return false;
    *result = by_lanes(&(Use){t, t->d, inner, .row = &(Row){.instruction = "CLAMP_R600"}});
    return true;
}

bool r600_lower_intrinsic(Translator *t, LLVMValueRef call, const char *name, Datum *result) {
    for (const Row *row = ROWS; row < ROWS + G_N_ELEMENTS(ROWS); row++) {
        if (row->name[0] != name[0] || !g_str_has_prefix(name, row->name) ||
            (name[strlen(row->name)] && !g_str_has_suffix(row->name, ".")))
            continue;
        if (row->stage == (program_of(t->d)->is_shader ? IN_KERNEL : IN_SHADER))
            compilation_decline(t->c, "llvm.%s in a %s", name,
                                row->stage == IN_KERNEL ? "shader" : "kernel");
        *result = row->lower(&(Use){t, t->d, call, row, name});
        return true;
    }
    return g_str_equal(name, "minnum") && lower_clamp(t, call, result);
}

// That of llvm.r600.tex, with the two gradients after it.
static LLVMTypeRef gradient_sample_type(LLVMContextRef context) {
    LLVMTypeRef vector = LLVMVectorType(LLVMFloatTypeInContext(context), CHANNELS);
    LLVMTypeRef types[TEXTURE_OPERANDS + 2];
    for (unsigned i = 0; i < G_N_ELEMENTS(types); i++)
        types[i] = i && i < TEXTURE_OPERANDS ? LLVMInt32TypeInContext(context) : vector;
    return LLVMFunctionType(vector, types, G_N_ELEMENTS(types), false);
}

Datum r600_lower_call(Translator *t, LLVMValueRef call, G_GNUC_UNUSED bool may_leave) {
    LLVMValueRef callee = LLVMGetCalledValue(call);
    size_t length = 0;
    for (const Row *row = GRADIENT_SAMPLES; row < GRADIENT_SAMPLES + 2; row++)
        if (LLVMIsAFunction(callee) && LLVMIsDeclaration(callee) &&
            g_str_equal(LLVMGetValueName2(callee, &length), row->name) &&
            LLVMGetCalledFunctionType(call) ==
                gradient_sample_type(LLVMGetModuleContext(t->c->module)))
            return texture(&(Use){t, t->d, call, row, row->name});
    compilation_decline(t->c, "the call `%s`", data_describe(t->c, call));
}
