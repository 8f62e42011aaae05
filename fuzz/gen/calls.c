// Calls to unknown functions, and values kept live in numbers that force spills.
#include "fuzz/gen/gen.h"

enum { MAX_ARGUMENTS = 10, MAX_PASSED_BYTES = 24, MIN_LIVE = 12, MAX_LIVE = 40 };
enum { MAX_LIVE_VECTORS = 4 };

typedef struct GenCall {
    unsigned count;
    LLVMValueRef arguments[MAX_ARGUMENTS];
    LLVMTypeRef types[MAX_ARGUMENTS];
    LLVMAttributeRef attributes[MAX_ARGUMENTS + 1][2]; // the result's, then each argument's
} GenCall;

static void pass(GenCall *call, LLVMValueRef value, LLVMAttributeRef first,
                 LLVMAttributeRef second) {
    call->arguments[call->count] = value;
    call->types[call->count++] = LLVMTypeOf(value);
    call->attributes[call->count][0] = first;
    call->attributes[call->count][1] = second;
}

// `kind` is byval, sret, or NULL for a plain pointer.
static void pass_memory(Gen *gen, GenCall *call, const char *kind) {
    unsigned alignment = 1U << random_below(gen->random, 4);
    unsigned bytes = random_between(gen->random, 1, MAX_PASSED_BYTES / alignment) * alignment;
    LLVMValueRef address = gen_address(gen, bytes, alignment, true);
    pass(call, address, kind ? gen_type_attribute(gen, kind, LLVMArrayType2(gen->i8, bytes)) : NULL,
         gen_attribute(gen, "align", alignment));
}

static LLVMTypeRef passed_type(Gen *gen, LLVMTypeRef type) {
    return gen_passes(gen, type) ? type : gen->i32;
}

static void choose_arguments(Gen *gen, GenCall *call, LLVMValueRef x) {
    unsigned count = random_between(gen->random, 1, gen_chance(gen, 30) ? MAX_ARGUMENTS : 3);
    unsigned place_of_x = random_below(gen->random, count);
    while (call->count < count) {
        LLVMTypeRef type =
            passed_type(gen, call->count == place_of_x ? LLVMTypeOf(x) : gen_type(gen));
        if (gen_chance(gen, 12)) {
            pass_memory(gen, call, gen_chance(gen, 50) ? "byval" : NULL);
            continue;
        }
        bool is_x = call->count == place_of_x && type == LLVMTypeOf(x);
        LLVMValueRef value = is_x ? x : gen_operand(gen, type);
        pass(call, value, gen_extension(gen, type), NULL);
    }
}

static void add_attributes(const GenCall *call, LLVMValueRef site, LLVMValueRef callee) {
    for (unsigned index = 0; index <= call->count; index++) {
        for (size_t i = 0; i < G_N_ELEMENTS(call->attributes[0]); i++) {
            LLVMAttributeRef attribute = call->attributes[index][i];
            if (attribute)
                LLVMAddCallSiteAttribute(site, index, attribute);
            if (attribute && LLVMIsAFunction(callee) && index <= LLVMCountParams(callee))
                LLVMAddAttributeAtIndex(callee, index, attribute);
        }
    }
}

static bool passes_memory(const Gen *gen, const GenCall *call) {
    for (unsigned i = 0; i < call->count; i++)
        if (call->types[i] == gen->pointer)
            return true;
    return false;
}

bool emit_call(Gen *gen, LLVMValueRef x) {
    GenCall call = {0};
    LLVMTypeRef result = gen_chance(gen, 25) ? gen->nothing : passed_type(gen, gen_type(gen));
    if (result == gen->nothing && gen_chance(gen, 30))
        pass_memory(gen, &call, "sret");
    call.attributes[0][0] = gen_extension(gen, result);
    choose_arguments(gen, &call, x);
    bool variadic = gen_chance(gen, 12);
    unsigned named = variadic ? random_between(gen->random, 1, call.count) : call.count;
    LLVMTypeRef type = LLVMFunctionType(result, call.types, named, variadic);
    LLVMValueRef callee = gen_chance(gen, 15) ? gen_parameter(gen, gen->pointer)->placeholder
                                              : LLVMAddFunction(gen->module, "callee", type);
    LLVMValueRef site = LLVMBuildCall2(gen->builder, type, callee, call.arguments, call.count, "");
    add_attributes(&call, site, callee);
    // `tail` promises that the callee stays out of this frame, which an earlier call may have seen.
    LLVMSetTailCall(site, !passes_memory(gen, &call) && !gen->shares_frame && gen_chance(gen, 60));
    gen->shares_frame |= passes_memory(gen, &call);
    gen_define(gen, site);
    return true;
}

// Volatile loads cannot sink to their uses, which come in the opposite order. HVX's registers are
// all the caller's to save, so a few plain loads and a call do as well.
bool emit_pressure(Gen *gen, LLVMValueRef x) {
    static const char *const FOLDS[] = {"add", "sub", "xor"};
    LLVMTypeRef type = LLVMTypeOf(x);
    if (!type_is_integer(type) || type_width(type) % 8 || gen->nesting)
        return false;
    bool is_hvx = gen->hvx_bytes && type_bytes(type) >= gen->hvx_bytes / 2;
    unsigned count = is_hvx ? random_between(gen->random, 1, MAX_LIVE_VECTORS)
                            : random_between(gen->random, MIN_LIVE, MAX_LIVE);
    unsigned alignment = natural_alignment(type), stride = MAX(alignment, type_bytes(type));
    GenRegion region = gen_region(gen, count * stride, alignment, false);
    LLVMValueRef live[MAX_LIVE];
    for (unsigned i = 0; i < count; i++) {
        live[i] = gen_load_at(gen, type, gen_offset(gen, region.base, i * stride & -alignment),
                              alignment);
        LLVMSetVolatile(live[i], !is_hvx);
    }
    gen->nesting++;
    if (is_hvx)
        emit_call(gen, x);
    else
        gen_step(gen);
    gen->nesting--;
    while (count--)
        x = gen_binary(gen, RANDOM_PICK(gen->random, FOLDS), live[count], x);
    return gen_define(gen, x);
}
