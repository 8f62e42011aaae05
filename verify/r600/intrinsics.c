// What R600 adds to the IR: its address spaces and the llvm.r600 intrinsics.
#include "verify/ir/run.h"
#include "verify/r600/kernel.h"
#include "verify/term/ieee.h"

static const char PREFIX[] = "r600.";

#define BUFFER(number)                                                                             \
    [SPACE_FIRST_BUFFER + (number)] = {true, true, BUFFER_BASE + (number) * BUFFER_BYTES,          \
                                       BUFFER_BYTES}

// clang-format off
static const Space SPACES[] = {
    [SPACE_GLOBAL] = {.exists = true},
    [SPACE_LOCAL] = {true, false, LDS_BASE, LDS_BYTES},
    [SPACE_CONSTANT] = {.exists = true, .is_constant = true},
    [SPACE_PRIVATE] = {.exists = true},
    [SPACE_ARGUMENTS] = {true, true, BUFFER_BASE, BUFFER_BYTES},
    BUFFER(0), BUFFER(1), BUFFER(2),  BUFFER(3),  BUFFER(4),  BUFFER(5),  BUFFER(6),  BUFFER(7),
    BUFFER(8), BUFFER(9), BUFFER(10), BUFFER(11), BUFFER(12), BUFFER(13), BUFFER(14), BUFFER(15),
};
// clang-format on

static const Kernel *kernel_of(const Run *run) {
    return run->setting->layout->own;
}

static Term is_out_of_reach(const Run *run, const Space *space, Term address, Term length) {
    if (space == &SPACES[SPACE_PRIVATE])
        return t_bool(run->terms, true);
    if (!space->size)
        return t_bool(run->terms, false);
    const Kernel *kernel = kernel_of(run);
    uint32_t taken = space->base == LDS_BASE      ? kernel->code->resources.lds_bytes
                     : space->base == BUFFER_BASE ? kernel->implicit_start
                                                  : 0;
    taken = MIN(taken, space->size);
    return t_not(range_inside_fixed(address, length, space->base + taken, space->size - taken));
}

// After "r600.", and with any types.
static const char *intrinsic_name(const Node *node) {
    return strstr(value_name(LLVMGetCalledValue(node->value)), PREFIX) + strlen(PREFIX);
}

static unsigned immediate(const Node *node, unsigned index) {
    return LLVMConstIntGetZExtValue(LLVMGetOperand(node->value, index));
}

// `name` lacks "llvm.". The ids have a second name, which is GCN's.
static bool find_launch(const char *name, Launch *launch, unsigned *dimension) {
    static const char READ_PREFIX[] = "r600.read.";
    static const char *const GCN_NAMES[LAUNCH_COUNT][DIMENSIONS] = {
        [LAUNCH_LOCAL_ID] = {"amdgcn.workitem.id.x", "amdgcn.workitem.id.y",
                             "amdgcn.workitem.id.z"},
        [LAUNCH_GROUP_ID] = {"amdgcn.workgroup.id.x", "amdgcn.workgroup.id.y",
                             "amdgcn.workgroup.id.z"},
    };
    const char *own = g_str_has_prefix(name, READ_PREFIX) ? name + strlen(READ_PREFIX) : "";
    for (unsigned i = 0; i < LAUNCH_COUNT * DIMENSIONS; i++) {
        *launch = i / DIMENSIONS;
        *dimension = i % DIMENSIONS;
        if (g_str_equal(own, LAUNCH_NAMES[*launch][*dimension]) ||
            g_strcmp0(name, GCN_NAMES[*launch][*dimension]) == 0)
            return true;
    }
    return false;
}

static Value run_read(Run *run, const Node *node) {
    Launch launch = 0;
    unsigned dimension = 0;
    find_launch(value_name(LLVMGetCalledValue(node->value)) + strlen("llvm."), &launch, &dimension);
    Term value = launch_value(kernel_of(run), run->terms, launch, dimension);
    note_given(run, LAUNCH_NAMES[launch][dimension], value);
    return scalar_value(run, node, lane_of(value));
}

static Value run_implicit_arguments(Run *run, const Node *node) {
    return scalar_value(
        run, node, lane_of(t_const(run->terms, POINTER_WIDTH, kernel_of(run)->implicit_start)));
}

static Value run_barrier(Run *run, const Node *node) {
    for (unsigned i = 0; i < LLVMCountParams(run->function->value); i++)
        if (attribute_find(parameter_of(run->function->value, i), "noalias"))
            run->behaviour->inexact =
                "an access through a noalias pointer may be moved across a barrier";
    note_bare_call(run, node, BARRIER_ADDRESS);
    return no_value(node);
}

static Value run_export(Run *run, const Node *node) {
    Value vector = operand(run, node, 0);
    for (unsigned i = 0; i < CHANNELS; i++)
        memory_poke(run, export_address(immediate(node, 2), immediate(node, 1), i),
                    vector.lanes[i]);
    return no_value(node);
}

static Value run_stream(Run *run, const Node *node) {
    Value vector = operand(run, node, 0);
    for (unsigned i = 0; i < CHANNELS; i++)
        if (immediate(node, 3) >> i & 1)
            memory_poke(run, stream_address(immediate(node, 2), immediate(node, 1) + i),
                        vector.lanes[i]);
    return no_value(node);
}

// An intrinsic that names an instruction means what the instruction does.
static Term apply_instruction(const Run *run, const char *name, Operands *x) {
    Tolerance tolerance = {.mode = run->setting->refuting ? TOLERANCE_LIKELY : TOLERANCE_INPUT,
                           .floats = run->behaviour->floats};
    Operands own = *x;
    own.op = alu_op_named(name);
    own.tolerance = &tolerance;
    return own.op->meaning(&own);
}

static Value run_kill(Run *run, const Node *node) {
    Lane value = scalar_operand(run, node, 0), killed = memory_peek(run, KILLED_ADDRESS);
    Term kills =
        apply_instruction(run, "KILLGT", &(Operands){.in = {t_like(value.bits, 0), value.bits}});
    killed.bits = t_or(killed.bits, t_zext(kills, DWORD_BITS));
    killed.poison = t_or(killed.poison, value.poison);
    memory_poke(run, KILLED_ADDRESS, killed);
    return no_value(node);
}

static Value run_reciprocal_root(Run *run, const Node *node) {
    bool is_clamped = strstr(intrinsic_name(node), "clamped");
    Value in = operand(run, node, 0), result = value_new(run->terms, node->shape);
    for (unsigned i = 0; i < node->shape->count; i++) {
        result.lanes[i] =
            lane_of(apply_instruction(run, is_clamped ? "RECIPSQRT_CLAMPED" : "RECIPSQRT_IEEE",
                                      &(Operands){.in = {in.lanes[i].bits}}));
        result.lanes[i].poison = in.lanes[i].poison;
    }
    return result;
}

// Takes the lanes that each of the four slots reads.
static Value run_across(Run *run, const Node *node, const char *name, const Lane *const *in) {
    Operands x = {0};
    Term poison = t_bool(run->terms, false);
    for (unsigned i = 0; i < 2 * CHANNELS; i++) {
        x.in[i] = in[i]->bits;
        poison = t_or(poison, in[i]->poison);
    }
    Value result = value_new(run->terms, node->shape);
    for (; x.channel < node->shape->count; x.channel++) {
        result.lanes[x.channel] = lane_of(apply_instruction(run, name, &x));
        result.lanes[x.channel].poison = poison;
    }
    return result;
}

static Value run_dot(Run *run, const Node *node) {
    const Lane *a = operand(run, node, 0).lanes, *b = operand(run, node, 1).lanes;
    return run_across(run, node, "DOT4",
                      (const Lane *[]){a, b, a + 1, b + 1, a + 2, b + 2, a + 3, b + 3});
}

static Value run_cube(Run *run, const Node *node) {
    const Lane *x = operand(run, node, 0).lanes, *y = x + 1, *z = x + 2;
    return run_across(run, node, "CUBE", (const Lane *[]){z, y, z, x, x, z, y, z});
}

static const TextureOp *find_texture(const char *name) {
    for (const TextureOp *op = TEXTURE_OPS; op->name; op++)
        if (g_strcmp0(op->intrinsic, name) == 0)
            return op;
    return NULL;
}

static Value run_texture(Run *run, const Node *node) {
    enum { OFFSETS = 1, RESOURCE = 4, SAMPLER, NORMALISED };
    Sampling sampling = {.op = find_texture(intrinsic_name(node)),
                         .resource = immediate(node, RESOURCE),
                         .sampler = immediate(node, SAMPLER)};
    Value coordinates = operand(run, node, 0), result = value_new(run->terms, node->shape);
    for (unsigned i = 0; i < G_N_ELEMENTS(sampling.offsets); i++)
        sampling.offsets[i] = immediate(node, OFFSETS + i) & bits_mask(OFFSET_BITS);
    Term poison = t_bool(run->terms, false);
    for (unsigned i = 0; i < CHANNELS; i++) {
        sampling.normalised |= immediate(node, NORMALISED + i) << i;
        sampling.coordinates[i] = coordinates.lanes[i].bits;
        poison = t_or(poison, coordinates.lanes[i].poison);
        for (unsigned k = 0; sampling.op->kind == TEXTURE_SAMPLE_GRADIENTS && k < GRADIENTS; k++) {
            Lane gradient = operand(run, node, NORMALISED + CHANNELS + k).lanes[i];
            sampling.gradients[k][i] = gradient.bits;
            poison = t_or(poison, gradient.poison);
        }
    }
    for (unsigned i = 0; i < CHANNELS; i++) {
        result.lanes[i] = lane_of(texture_sample(&sampling, i));
        result.lanes[i].poison = poison;
    }
    return result;
}

enum { MAX_IMMEDIATES = 9 };
typedef enum Stage { IN_ANY, IN_KERNEL, IN_SHADER } Stage;

typedef struct Intrinsic {
    const char *name;
    Handler handler;
    Stage stage;
    // The operands after the first that are constants, and for some a number that they stay below.
    unsigned immediates, limits[MAX_IMMEDIATES];
} Intrinsic;

static const Intrinsic INTRINSICS[] = {
    {.name = "implicitarg.ptr", run_implicit_arguments, IN_KERNEL},
    {.name = "group.barrier", run_barrier, IN_KERNEL},
    {"store.swizzle", run_export, IN_SHADER, 2, {OUTPUT_SLOTS, EXPORT_TYPES}},
    {"store.stream.output",
     run_stream,
     IN_SHADER,
     3,
     {OUTPUT_SLOTS, STREAM_BUFFERS, 1 << CHANNELS}},
    {.name = "kill", run_kill, IN_SHADER},
    {.name = "recipsqrt.ieee", run_reciprocal_root},
    {.name = "recipsqrt.clamped", run_reciprocal_root},
    {.name = "dot4", run_dot},
    {.name = "cube", run_cube},
};

static Intrinsic find_intrinsic(const char *name) {
    if (find_launch(name, &(Launch){0}, &(unsigned){0}))
        return (Intrinsic){.handler = run_read, .stage = IN_KERNEL};
    if (!g_str_has_prefix(name, PREFIX))
        return (Intrinsic){0};
    name += strlen(PREFIX);
    for (size_t i = 0; i < G_N_ELEMENTS(INTRINSICS); i++)
        if (g_str_equal(name, INTRINSICS[i].name))
            return INTRINSICS[i];
    if (find_texture(name))
        return (Intrinsic){.handler = run_texture,
                           .immediates = MAX_IMMEDIATES,
                           .limits = {0, 0, 0, 256, 32, 2, 2, 2, 2}};
    return (Intrinsic){0};
}

// LLVM has no intrinsic for one, so a module declares it: as llvm.r600.tex, and then two gradients.
static bool is_gradient_sample(LLVMValueRef call, const char *name) {
    const TextureOp *op = find_texture(name);
    LLVMContextRef context = LLVMGetTypeContext(LLVMTypeOf(call));
    LLVMTypeRef vector = LLVMVectorType(LLVMFloatTypeInContext(context), CHANNELS);
    LLVMTypeRef types[1 + MAX_IMMEDIATES + GRADIENTS];
    for (unsigned i = 0; i < G_N_ELEMENTS(types); i++)
        types[i] = i && i <= MAX_IMMEDIATES ? LLVMInt32TypeInContext(context) : vector;
    return op && op->kind == TEXTURE_SAMPLE_GRADIENTS &&
           LLVMGetCalledFunctionType(call) ==
               LLVMFunctionType(vector, types, G_N_ELEMENTS(types), false);
}

static bool decode_intrinsic(Function *function, Node *node, const char *name) {
    Intrinsic intrinsic = find_intrinsic(name);
    Stage stage = is_shader(function->value) ? IN_SHADER : IN_KERNEL;
    bool fits = intrinsic.handler && (intrinsic.stage == IN_ANY || intrinsic.stage == stage) &&
                (!node->shape->count || node->shape->widths[0] == DWORD_BITS);
    for (unsigned i = 0; fits && i < intrinsic.immediates; i++) {
        unsigned limit = intrinsic.limits[i];
        fits = LLVMIsAConstantInt(LLVMGetOperand(node->value, i + 1)) &&
               (!limit || immediate(node, i + 1) < limit);
        function->misuses_intrinsic |= !fits;
    }
    if (fits)
        node->handler = intrinsic.handler;
    return fits;
}

static bool decode_declared(Function *function, Node *node, const char *name) {
    if (decode_image_query(function, node, name))
        return true;
    return g_str_has_prefix(name, PREFIX) &&
           is_gradient_sample(node->value, name + strlen(PREFIX)) &&
           decode_intrinsic(function, node, name);
}

bool points_to(const Function *function, LLVMValueRef value, unsigned space) {
    const Shape *shape = program_shape(function->program, LLVMTypeOf(value));
    for (unsigned i = 0; i < shape->field_count; i++)
        if (shape->fields[i].is_pointer && shape->fields[i].space == space)
            return true;
    return false;
}

// An alloca lies in registers, and the number that stands for its address is the backend's own.
static bool shows_private_address(const Function *function, const Node *node) {
    LLVMValueRef value = node->value;
    bool gives = points_to(function, value, SPACE_PRIVATE);
    if (LLVMIsAArgument(value))
        return gives;
    if (node->handler == run_pointer_cast)
        return gives || points_to(function, LLVMGetOperand(value, 0), SPACE_PRIVATE);
    if (node->handler == run_load)
        return gives && !points_to(function, LLVMGetOperand(value, 0), SPACE_PRIVATE);
    return node->handler == run_store &&
           points_to(function, LLVMGetOperand(value, 0), SPACE_PRIVATE) &&
           !points_to(function, LLVMGetOperand(value, 1), SPACE_PRIVATE);
}

static const char *node_problem(const Function *function, const Node *node) {
    if (node->handler == run_call)
        return "a call";
    if (node->handler == run_trap)
        return "a trap";
    if (shows_private_address(function, node))
        return "the address of private memory as a number";
    if (node->handler == run_load && !is_shader(function->value) &&
        points_to(function, LLVMGetOperand(node->value, 0), SPACE_FIRST_BUFFER))
        return "a kernel that reads its arguments as a constant buffer";
    return NULL;
}

static void enter(Run *run) {
    run->behaviour->floats = arena_pointers(run->arena);
}

// Code takes the fraction of the angle in turns, which loses more digits as the angle grows.
static Term is_small_angle(const Term *in) {
    enum { MOST_TURNS = 50 };
    return t_fle(t_fabs(in[0]), float_like(in[0], MOST_TURNS * 2 * G_PI));
}

// A power is computed from the logarithm of its base.
static Term has_logarithm(const Term *in) {
    Term infinity = t_like(in[0], float_infinity(t_width(in[0])));
    return t_and(t_and(t_flt(t_like(in[0], 0), in[0]), t_flt(in[0], infinity)),
                 t_flt(t_fabs(in[1]), infinity));
}

// clang-format off
static const Approximation APPROXIMATED[] = {
    {"fdiv", NULL}, {"sqrt", NULL}, {"pow", has_logarithm},
    {"exp", NULL}, {"exp2", NULL}, {"exp10", NULL}, {"log", NULL}, {"log2", NULL}, {"log10", NULL},
    {"sin", is_small_angle}, {"cos", is_small_angle}, {"tan", is_small_angle},
    {0},
};
// clang-format on

const Dialect R600_DIALECT = {.spaces = SPACES,
                              .space_count = G_N_ELEMENTS(SPACES),
                              .decode_intrinsic = decode_intrinsic,
                              .decode_declared = decode_declared,
                              .problem = node_problem,
                              .is_out_of_reach = is_out_of_reach,
                              .approximated = APPROXIMATED,
                              .splits_wide_accesses = true,
                              .enter = enter,
                              .seldom_fuses = true};
