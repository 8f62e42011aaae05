#include "verify/ir/run.h"

enum { MAX_CONSTANT_DEPTH = 256 };

Bits constant_bits(LLVMValueRef integer) {
    unsigned width = LLVMGetIntTypeWidth(LLVMTypeOf(integer));
    if (width <= 64)
        return LLVMConstIntGetZExtValue(integer);
    // The C API gives wider numbers only as text: "i128 -5".
    char *text = LLVMPrintValueToString(integer);
    Bits bits = decimal_bits(strchr(text, ' ') + 1);
    LLVMDisposeMessage(text);
    return bits & bits_mask(width);
}

static const char *check_global(Function *function, LLVMValueRef global) {
    if (LLVMIsAGlobalIFunc(global))
        return "an ifunc";
    if (function->program->image->regions && LLVMIsAGlobalVariable(global) &&
        is_defined_here(global) && LLVMIsGlobalConstant(global) &&
        LLVMIsExternallyInitialized(global))
        return "a constant that is initialised from outside";
    const Object *object = program_global(function->program, global);
    if (!object)
        return arena_printf(function->arena, "@%s, which has no symbol in the object file",
                            value_name(global));
    g_ptr_array_add(function->globals, (void *)object);
    return NULL;
}

// `dso_local_equivalent @f` and `no_cfi @f`, which in a linked program are @f. The C API has no
// test for either.
static bool wraps_function(LLVMValueRef constant) {
    return !LLVMIsAConstantExpr(constant) && !LLVMIsAGlobalValue(constant) &&
           !LLVMIsABlockAddress(constant) &&
           LLVMGetTypeKind(LLVMTypeOf(constant)) == LLVMPointerTypeKind &&
           LLVMGetNumOperands(constant) == 1;
}

static const char *check(Function *function, LLVMValueRef constant, unsigned depth) {
    void *known = NULL;
    if (g_hash_table_lookup_extended(function->checked, constant, NULL, &known))
        return known;
    const char *problem = NULL;
    if (depth > MAX_CONSTANT_DEPTH)
        return "a constant nested more than 256 deep";
    if (LLVMIsAGlobalValue(constant) && !program_sees_through(function->program, constant))
        problem = check_global(function, constant);
    else if (LLVMIsAGlobalAlias(constant) && function->program->image->regions &&
             alias_base(constant) && is_interposable(alias_base(constant)))
        problem = "an alias of a weak definition";
    else if (LLVMIsABlockAddress(constant))
        problem = block_address_problem(function, constant);
    else if (LLVMGetNumOperands(constant) && !LLVMIsAConstantExpr(constant) &&
             !wraps_function(constant) && !LLVMIsAGlobalAlias(constant) &&
             !LLVMIsAConstantVector(constant) && !LLVMIsAConstantStruct(constant) &&
             !LLVMIsAConstantArray(constant))
        problem = "a signed pointer";
    else
        for (int i = 0; i < LLVMGetNumOperands(constant) && !problem; i++)
            problem = check(function, LLVMGetOperand(constant, i), depth + 1);
    if (!problem && LLVMIsAConstantExpr(constant))
        problem = decode(function, constant)->problem;
    g_hash_table_insert(function->checked, constant, (void *)problem);
    return problem;
}

const char *constant_problem(Function *function, LLVMValueRef constant) {
    return check(function, constant, 0);
}

Lane poison_lane(Run *run, unsigned width) {
    Lane lane = lane_of(t_const(run->terms, width, 0));
    lane.poison = t_bool(run->terms, true);
    return lane;
}

static Lane scalar_lane(Run *run, LLVMValueRef constant, unsigned width) {
    if (LLVMIsPoison(constant))
        return poison_lane(run, width);
    if (LLVMIsUndef(constant))
        return undef_lane(run, width);
    if (LLVMIsAGlobalValue(constant))
        return pointer_to(run, program_global(run->program, constant));
    if (LLVMIsABlockAddress(constant))
        return pointer_to(run, g_hash_table_lookup(run->program->objects, constant));
    if (LLVMIsAConstantFP(constant)) {
        LLVMContextRef context = LLVMGetModuleContext(run->program->module);
        constant = LLVMConstBitCast(constant, LLVMIntTypeInContext(context, width));
    }
    return lane_of(t_const(run->terms, width, LLVMIsNull(constant) ? 0 : constant_bits(constant)));
}

Value constant_value(Run *run, LLVMValueRef constant) {
    if (program_sees_through(run->program, constant) || wraps_function(constant))
        return constant_value(run, LLVMGetOperand(constant, 0));
    if (LLVMIsAConstantExpr(constant)) {
        const Node *node = g_hash_table_lookup(run->function->nodes, constant);
        return node->handler(run, node);
    }
    LLVMTypeRef type = LLVMTypeOf(constant);
    Value value = value_new(run->terms, program_shape(run->program, type));
    bool is_vector = LLVMGetTypeKind(type) == LLVMVectorTypeKind;
    if (value.shape->count && !is_vector && !type_member_count(type)) {
        value.lanes[0] = scalar_lane(run, constant, value.shape->widths[0]);
        return value;
    }
    for (unsigned member = 0, filled = 0; filled < value.shape->count; member++) {
        Value part = constant_value(run, LLVMGetAggregateElement(constant, member));
        for (unsigned i = 0; i < part.shape->count; i++)
            value.lanes[filled++] = part.lanes[i];
    }
    return value;
}
