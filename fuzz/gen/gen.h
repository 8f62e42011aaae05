// The state of one function's generation, and the parts that the generator's files share.
#pragma once

#include "backend/llvm/types.h"
#include "fuzz/gen/generate.h"
#include "verify/term/bits.h"

// Swarm testing: each program uses a random subset of these.
typedef enum Feature {
    // Families of operations
    FEATURE_ARITHMETIC,
    FEATURE_DIVISION,
    FEATURE_INTRINSICS,
    FEATURE_FLOAT_ARITHMETIC,
    FEATURE_COMPARES,
    FEATURE_CASTS,
    FEATURE_IDIOMS,
    FEATURE_LANES,
    FEATURE_AGGREGATES,
    FEATURE_MEMORY,
    FEATURE_ADDRESSES,
    FEATURE_COPIES,
    FEATURE_ATOMICS,
    FEATURE_CALLS,
    FEATURE_BRANCHES,
    FEATURE_LOOPS,
    FEATURE_FLOW,
    FEATURE_PRESSURE,
    FEATURE_HINTS,
    FEATURE_MACHINE,
    // Types
    FEATURE_FLOATS,
    FEATURE_HALVES,
    FEATURE_ODD_TYPES,
    FEATURE_VECTORS,
    FEATURE_MASKS,
    FEATURE_HVX,
    // Variations
    FEATURE_FLAGS,
    FEATURE_VOLATILE,
    FEATURE_UNALIGNED,
    FEATURE_TLS,
    // More families. Stored campaigns name a feature by its number.
    FEATURE_BUILTINS,
    FEATURE_ASSEMBLY,
    FEATURE_MASKED,
    FEATURE_FLOAT_FUNCTIONS,
    FEATURE_FRAMES,
    FEATURE_COUNT,
} Feature;

#define FEATURE_BIT(feature) (1ULL << FEATURE_##feature)

enum { MAX_COMMON_TYPES = 3, MAX_ATTRIBUTES = 3, MAX_LANES = 256, MAX_NESTING = 2 };

// Memory that the function may access.
typedef struct GenRegion {
    LLVMValueRef base;
    unsigned bytes, alignment;
    bool writable;
} GenRegion;

// Stands for a parameter until the signature is known.
typedef struct Parameter {
    LLVMValueRef placeholder;
    LLVMAttributeRef attributes[MAX_ATTRIBUTES];
} Parameter;

typedef struct GenTarget GenTarget;

typedef struct Gen {
    const GenTarget *target;
    Random *random;
    const GenOptions *options;
    uint64_t features;
    unsigned hvx_bytes; // 0 without HVX
    bool has_hvx_floats;
    LLVMTypeRef common_types[MAX_COMMON_TYPES];

    LLVMContextRef context;
    LLVMModuleRef module;
    LLVMValueRef function;
    LLVMBuilderRef builder;
    LLVMTypeRef i1, i8, i32, i64, pointer, nothing;

    GPtrArray *values; // integers, floats and vectors that dominate the insertion point
    GArray *regions;   // likewise
    GArray *parameters;
    LLVMValueRef output; // where values are observed: a global, or in a closed function the hash
    unsigned output_bytes;
    unsigned nesting; // of branches and loops
    unsigned loops;
    bool straight; // no new blocks: the insertion point is inside one
    bool variadic;
    bool favours_rare;
    bool shares_frame; // a callee may know an address in it
} Gen;

// Emits one operation of a family, on `x` if it can. False if it does not apply.
typedef bool Emitter(Gen *gen, LLVMValueRef x);

typedef struct GenCpu {
    const char *cpu, *features;
    unsigned weight;
} GenCpu;

// How a target's programs differ from plain functions on one flat memory. Any member may be zero.
struct GenTarget {
    const GenCpu *cpus;
    size_t cpu_count;
    unsigned pointer_space, table_space;
    uint64_t lacks;                   // features
    unsigned percents[FEATURE_COUNT]; // in place of a feature's own, like the emitters
    Emitter *emitters[FEATURE_COUNT];
    // Operations and types that the backend declines or the validator cannot check. They are rare.
    const char *const *avoided;
    void (*begin)(Gen *gen); // a new function
    void (*end)(Gen *gen);   // which then returns nothing
    void (*place)(Gen *gen, GenRegion *region, bool writable);
    LLVMValueRef (*input)(Gen *gen, LLVMTypeRef type);
    void (*observe)(Gen *gen, LLVMValueRef value);
};

extern const GenTarget R600_GEN_TARGET;

// The greatest power of two that is at most `number`, or 1.
static inline unsigned power_below(unsigned number) {
    return 0x80000000U >> __builtin_clz(number | 1) % 32;
}

static inline bool gen_has(const Gen *gen, Feature feature) {
    return gen->features >> feature & 1;
}

static inline bool gen_chance(Gen *gen, unsigned percent) {
    return random_percent(gen->random, percent);
}

// Whether to use a variation here: if the program has the feature, and then by chance.
static inline bool gen_varies(Gen *gen, Feature feature, unsigned percent) {
    return gen_has(gen, feature) && gen_chance(gen, percent);
}

static inline bool gen_avoids(Gen *gen, const char *name) {
    return gen->target->avoided && g_strv_contains(gen->target->avoided, name) &&
           !gen_chance(gen, gen->favours_rare ? 25 : 2);
}

static inline bool gen_allows(const Gen *gen, unsigned since_release) {
    return since_release <= MAX(gen->options->release, PORTABLE_RELEASE);
}

// swarm.c
void gen_choose_features(Gen *gen);
void gen_step(Gen *gen);

// constants.c
// `value` in every lane, cut or sign-extended to the width.
LLVMValueRef gen_splat(LLVMTypeRef type, int64_t value);
LLVMValueRef gen_shift_constant(Gen *gen, LLVMTypeRef type);
LLVMValueRef gen_divisor_constant(Gen *gen, LLVMTypeRef type);

// types.c
void gen_choose_common_types(Gen *gen);
LLVMTypeRef gen_type(Gen *gen);
// An integer or float type with the lanes of `shape`.
LLVMTypeRef gen_type_like(Gen *gen, LLVMTypeRef shape, bool is_float);
// Whether to put it in a signature this time.
bool gen_passes(Gen *gen, LLVMTypeRef type);
// Another type of the same size, or NULL.
LLVMTypeRef gen_type_of_size(Gen *gen, LLVMTypeRef type);

// values.c
// Makes `value` available to later operations, and returns it.
LLVMValueRef gen_define(Gen *gen, LLVMValueRef value);
// What the next operation works on: usually the latest result.
LLVMValueRef gen_subject(Gen *gen);
// A value that is not a constant; and one that may be.
LLVMValueRef gen_value(Gen *gen, LLVMTypeRef type);
LLVMValueRef gen_operand(Gen *gen, LLVMTypeRef type);
// A value of `type` from number `first` on, by preference one with no use; else any operand.
LLVMValueRef gen_result(Gen *gen, LLVMTypeRef type, unsigned first);
// A value that nothing has used yet.
LLVMValueRef gen_input(Gen *gen, LLVMTypeRef type);
Parameter *gen_parameter(Gen *gen, LLVMTypeRef type);
// An i32 below `bound`, which is a power of two.
LLVMValueRef gen_index(Gen *gen, unsigned bound);
void gen_observe(Gen *gen, LLVMValueRef value);
// As that, with a store to the next free place in `gen->output`.
void gen_observe_in_memory(Gen *gen, LLVMValueRef value,
                           LLVMValueRef (*new_output)(Gen *, unsigned));
// Observes and forgets the values from number `first` on that have no use.
void gen_observe_unused(Gen *gen, unsigned first);
LLVMAttributeRef gen_attribute(Gen *gen, const char *name, uint64_t value);
LLVMAttributeRef gen_type_attribute(Gen *gen, const char *name, LLVMTypeRef type);
// signext, zeroext or NULL.
LLVMAttributeRef gen_extension(Gen *gen, LLVMTypeRef type);
// Calls llvm.`name`, overloaded on `types`. Both lists end with NULL.
LLVMValueRef gen_intrinsic(Gen *gen, const char *name, LLVMTypeRef *types, LLVMValueRef *arguments);
#define TYPES(...) ((LLVMTypeRef[]){__VA_ARGS__, NULL})
#define VALUES(...) ((LLVMValueRef[]){__VA_ARGS__, NULL})

// arithmetic.c
Emitter emit_arithmetic, emit_division, emit_intrinsic, emit_float_arithmetic;
// An instruction or intrinsic of two operands, by name.
LLVMValueRef gen_binary(Gen *gen, const char *name, LLVMValueRef x, LLVMValueRef y);
LLVMValueRef gen_shift_amount(Gen *gen, LLVMTypeRef type);
// In a closed function, gives a NaN one fixed payload.
LLVMValueRef gen_settle_nan(Gen *gen, LLVMValueRef value);

// compares.c
Emitter emit_compare;
LLVMValueRef gen_compare(Gen *gen, LLVMValueRef x, LLVMValueRef y);
LLVMValueRef gen_condition(Gen *gen, LLVMValueRef x);

// regions.c
GenRegion gen_region(Gen *gen, unsigned bytes, unsigned alignment, bool writable);
LLVMValueRef gen_offset(Gen *gen, LLVMValueRef base, unsigned offset);
LLVMValueRef gen_global(Gen *gen, const char *name, unsigned bytes, unsigned alignment);
LLVMValueRef gen_alloca(Gen *gen, LLVMTypeRef type, unsigned alignment);
// Each gives a region its base.
void region_in_table(Gen *gen, GenRegion *region);
void region_in_argument(Gen *gen, GenRegion *region);
// An address of `bytes` bytes with at least `alignment`, a power of two.
LLVMValueRef gen_address(Gen *gen, unsigned bytes, unsigned alignment, bool writable);
unsigned natural_alignment(LLVMTypeRef type);

// memory.c
Emitter emit_access, emit_address, emit_copy, emit_atomic;
// What an atomicrmw of `type` does.
LLVMAtomicRMWBinOp gen_atomic_update(Gen *gen, LLVMTypeRef type);
LLVMValueRef gen_load(Gen *gen, LLVMTypeRef type);
LLVMValueRef gen_load_at(Gen *gen, LLVMTypeRef type, LLVMValueRef address, unsigned alignment);
void gen_store_at(Gen *gen, LLVMValueRef value, LLVMValueRef address, unsigned alignment);

// control.c
Emitter emit_branch;
LLVMBasicBlockRef gen_block(Gen *gen, const char *name);
// Continues in `block`, which it moves to the end of the function.
void gen_enter(Gen *gen, LLVMBasicBlockRef block);
bool gen_can_nest(const Gen *gen);

// One file each
Emitter emit_cast, emit_idiom, emit_lanes, emit_aggregate, emit_call, emit_loop, emit_flow,
    emit_pressure, emit_hint, emit_machine, emit_builtin, emit_assembly, emit_masked,
    emit_float_function, emit_frame;
