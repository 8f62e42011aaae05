// Where operands come from, and where results go.
#include "fuzz/gen/gen.h"

enum { MAX_PARAMETERS = 12, OUTPUT_BYTES = 1024, OUTPUT_ALIGNMENT = 128, HASH_FACTOR = 1000003 };

LLVMValueRef gen_define(Gen *gen, LLVMValueRef value) {
    LLVMTypeRef type = LLVMTypeOf(value);
    if (!LLVMIsAConstant(value) && type_width(type) && type_width(type) <= MAX_WIDTH &&
        type_lanes(type) <= MAX_LANES && !g_ptr_array_find(gen->values, value, NULL))
        g_ptr_array_add(gen->values, value);
    return value;
}

LLVMAttributeRef gen_attribute(Gen *gen, const char *name, uint64_t value) {
    return LLVMCreateEnumAttribute(gen->context,
                                   LLVMGetEnumAttributeKindForName(name, strlen(name)), value);
}

LLVMAttributeRef gen_type_attribute(Gen *gen, const char *name, LLVMTypeRef type) {
    return LLVMCreateTypeAttribute(gen->context,
                                   LLVMGetEnumAttributeKindForName(name, strlen(name)), type);
}

LLVMAttributeRef gen_extension(Gen *gen, LLVMTypeRef type) {
    if (LLVMGetTypeKind(type) != LLVMIntegerTypeKind || type_width(type) >= 32 ||
        gen_chance(gen, 40))
        return NULL;
    return gen_attribute(gen, type_width(type) == 1 || gen_chance(gen, 50) ? "zeroext" : "signext",
                         0);
}

LLVMValueRef gen_intrinsic(Gen *gen, const char *name, LLVMTypeRef *types,
                           LLVMValueRef *arguments) {
    g_autofree char *full = g_strconcat("llvm.", name, NULL);
    unsigned id = LLVMLookupIntrinsicID(full, strlen(full)), type_count = 0, count = 0;
    g_assert(id);
    while (types[type_count])
        type_count++;
    while (arguments[count])
        count++;
    LLVMValueRef callee = LLVMGetIntrinsicDeclaration(gen->module, id, types, type_count);
    return LLVMBuildCall2(gen->builder, LLVMGlobalGetValueType(callee), callee, arguments, count,
                          "");
}

Parameter *gen_parameter(Gen *gen, LLVMTypeRef type) {
    Parameter parameter = {.placeholder = LLVMBuildFreeze(gen->builder, LLVMGetPoison(type), "")};
    g_array_append_val(gen->parameters, parameter);
    return &g_array_index(gen->parameters, Parameter, gen->parameters->len - 1);
}

static LLVMValueRef as_parameter(Gen *gen, LLVMTypeRef type) {
    LLVMAttributeRef extension = gen_extension(gen, type);
    Parameter *parameter = gen_parameter(gen, type);
    parameter->attributes[0] = extension;
    return parameter->placeholder;
}

static LLVMValueRef from_integer(Gen *gen, LLVMTypeRef type) {
    unsigned bits = type_bits(type);
    LLVMValueRef whole = gen_input(gen, bits > 32 ? gen->i64 : gen->i32);
    LLVMTypeRef exact = LLVMIntTypeInContext(gen->context, bits);
    return LLVMBuildBitCast(gen->builder, LLVMBuildTruncOrBitCast(gen->builder, whole, exact, ""),
                            type, "");
}

static LLVMValueRef from_compare(Gen *gen, LLVMTypeRef type) {
    LLVMTypeRef compared = gen_type_like(gen, type, gen_varies(gen, FEATURE_FLOATS, 30));
    if (compared == type)
        compared = type_integer_like(type, 8);
    LLVMValueRef x = gen_value(gen, compared);
    if (type_is_integer(compared) && gen_chance(gen, 12))
        return LLVMBuildTrunc(gen->builder, x, type, "");
    return gen_compare(gen, x, gen_operand(gen, compared));
}

static LLVMValueRef make_input(Gen *gen, LLVMTypeRef type) {
    if (type_width(type) == 1 && gen_chance(gen, 75))
        return from_compare(gen, type);
    // A frozen constant is not folded away as the program is built.
    if (gen->options->closed)
        return LLVMBuildFreeze(gen->builder, generate_constant(gen->random, type), "");
    LLVMValueRef own = gen->target->input ? gen->target->input(gen, type) : NULL;
    if (own)
        return own;
    if (gen->parameters->len >= MAX_PARAMETERS || gen_varies(gen, FEATURE_MEMORY, 25))
        return gen_load(gen, type);
    if (gen_passes(gen, type))
        return as_parameter(gen, type);
    return type_bits(type) <= 64 && gen_chance(gen, 70) ? from_integer(gen, type)
                                                        : gen_load(gen, type);
}

LLVMValueRef gen_input(Gen *gen, LLVMTypeRef type) {
    return gen_define(gen, make_input(gen, type));
}

// One at random, with any that has no use yet before all others.
static LLVMValueRef find_value(Gen *gen, LLVMTypeRef type, unsigned first) {
    LLVMValueRef found = NULL;
    unsigned seen = 0;
    for (unsigned i = gen->values->len; i-- > first;) {
        LLVMValueRef value = gen->values->pdata[i];
        if (LLVMTypeOf(value) != type)
            continue;
        // The latest is most likely the other operand.
        if (!LLVMGetFirstUse(value) && i + 1 < gen->values->len)
            return value;
        if (!random_below(gen->random, ++seen))
            found = value;
    }
    return found;
}

LLVMValueRef gen_value(Gen *gen, LLVMTypeRef type) {
    LLVMValueRef found = find_value(gen, type, 0);
    bool is_latest = found && found == gen->values->pdata[gen->values->len - 1];
    return found && gen_chance(gen, is_latest ? 10 : 60) ? found : gen_input(gen, type);
}

LLVMValueRef gen_operand(Gen *gen, LLVMTypeRef type) {
    return gen_chance(gen, 35) ? generate_constant(gen->random, type) : gen_value(gen, type);
}

LLVMValueRef gen_result(Gen *gen, LLVMTypeRef type, unsigned first) {
    LLVMValueRef latest =
        gen->values->len > first ? gen->values->pdata[gen->values->len - 1] : NULL;
    if (latest && LLVMTypeOf(latest) == type && gen_chance(gen, 70))
        return latest;
    LLVMValueRef found = find_value(gen, type, first);
    return found ? found : gen_operand(gen, type);
}

LLVMValueRef gen_subject(Gen *gen) {
    if (!gen->values->len || gen_chance(gen, 8))
        return gen_input(gen, gen_type(gen));
    return gen_chance(gen, 80) ? gen->values->pdata[gen->values->len - 1]
                               : RANDOM_ITEM(gen->random, gen->values);
}

LLVMValueRef gen_index(Gen *gen, unsigned bound) {
    return LLVMBuildAnd(gen->builder, gen_value(gen, gen->i32), gen_splat(gen->i32, bound - 1), "");
}

static void hash_lane(Gen *gen, LLVMValueRef lane) {
    LLVMBuilderRef builder = gen->builder;
    LLVMTypeRef type = type_integer_like(LLVMTypeOf(lane), type_width(LLVMTypeOf(lane)));
    LLVMValueRef bits = LLVMBuildBitCast(builder, lane, type, "");
    if (type_width(type) > 64)
        bits =
            LLVMBuildXor(builder, bits, LLVMBuildLShr(builder, bits, gen_splat(type, 64), ""), "");
    bits = LLVMBuildIntCast2(builder, bits, gen->i64, false, "");
    LLVMValueRef hash = LLVMBuildLoad2(builder, gen->i64, gen->output, "");
    hash = LLVMBuildMul(builder, hash, gen_splat(gen->i64, HASH_FACTOR), "");
    LLVMBuildStore(builder, LLVMBuildAdd(builder, hash, bits, ""), gen->output);
}

static void hash_value(Gen *gen, LLVMValueRef value) {
    if (!type_is_vector(LLVMTypeOf(value)))
        hash_lane(gen, value);
    else
        for (unsigned i = 0; i < type_lanes(LLVMTypeOf(value)); i++)
            hash_lane(gen,
                      LLVMBuildExtractElement(gen->builder, value, gen_splat(gen->i32, i), ""));
}

static LLVMValueRef global_output(Gen *gen, unsigned bytes) {
    return gen_global(gen, "out", bytes, OUTPUT_ALIGNMENT);
}

void gen_observe(Gen *gen, LLVMValueRef value) {
    if (gen->options->closed)
        hash_value(gen, value);
    else if (gen->target->observe)
        gen->target->observe(gen, value);
    else
        gen_observe_in_memory(gen, value, global_output);
}

void gen_observe_in_memory(Gen *gen, LLVMValueRef value,
                           LLVMValueRef (*new_output)(Gen *, unsigned)) {
    LLVMTypeRef type = LLVMTypeOf(value);
    if (type_width(type) == 1 && gen_chance(gen, 80)) {
        type = gen_type_like(gen, type, false);
        value = LLVMBuildIntCast2(gen->builder, value, type, gen_chance(gen, 60), "");
    }
    unsigned alignment = natural_alignment(type), bytes = MAX(type_bytes(type), alignment);
    unsigned offset = (gen->output_bytes + alignment - 1) & -alignment;
    if (!gen->output || offset + bytes > OUTPUT_BYTES) {
        gen->output = new_output(gen, MAX(bytes, OUTPUT_BYTES));
        offset = 0;
    }
    gen->output_bytes = offset + bytes;
    LLVMSetAlignment(LLVMBuildStore(gen->builder, value, gen_offset(gen, gen->output, offset)),
                     alignment);
}

static bool is_parameter(const Gen *gen, LLVMValueRef value) {
    for (unsigned i = 0; i < gen->parameters->len; i++)
        if (g_array_index(gen->parameters, Parameter, i).placeholder == value)
            return true;
    return LLVMIsAArgument(value);
}

void gen_observe_unused(Gen *gen, unsigned first) {
    for (unsigned i = first; i < gen->values->len; i++) {
        LLVMValueRef value = gen->values->pdata[i];
        if (!LLVMGetFirstUse(value) && !is_parameter(gen, value))
            gen_observe(gen, value);
    }
    g_ptr_array_set_size(gen->values, first);
}
