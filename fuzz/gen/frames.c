// What constrains a function's frame and its blocks: invokes, va_arg, allocas in loops, tables of
// labels, and named registers.
#include "fuzz/gen/gen.h"

enum { WORD_BYTES = 4, VA_LIST_BYTES = 12, MAX_VARIABLE_ARGUMENTS = 5, MAX_ROUNDS = 4, LABELS = 4 };

static LLVMValueRef declare(Gen *gen, const char *name, LLVMTypeRef type) {
    LLVMValueRef known = LLVMGetNamedFunction(gen->module, name);
    return known ? known : LLVMAddFunction(gen->module, name, type);
}

static void call_with(Gen *gen, LLVMValueRef argument) {
    LLVMTypeRef type = LLVMFunctionType(gen->nothing, TYPES(LLVMTypeOf(argument)), 1, false);
    LLVMBuildCall2(gen->builder, type, LLVMAddFunction(gen->module, "callee", type), &argument, 1,
                   "");
}

static LLVMValueRef passable(Gen *gen, LLVMValueRef x) {
    return type_is_plain(LLVMTypeOf(x)) ? x : gen_value(gen, gen->i32);
}

// The landing pad keeps a value alive across the call.
static bool invoke(Gen *gen, LLVMValueRef x) {
    if (!gen_can_nest(gen))
        return false;
    x = passable(gen, x);
    LLVMSetPersonalityFn(gen->function, declare(gen, "__gxx_personality_v0",
                                                LLVMFunctionType(gen->i32, NULL, 0, true)));
    LLVMTypeRef type = LLVMFunctionType(LLVMTypeOf(x), TYPES(LLVMTypeOf(x)), 1, false);
    LLVMBasicBlockRef pad = gen_block(gen, "pad"), rest = gen_block(gen, "rest");
    LLVMValueRef result = LLVMBuildInvoke2(
        gen->builder, type, LLVMAddFunction(gen->module, "callee", type), &x, 1, rest, pad, "");
    gen_enter(gen, pad);
    LLVMTypeRef thrown =
        LLVMStructTypeInContext(gen->context, TYPES(gen->pointer, gen->i32), 2, false);
    LLVMValueRef exception = LLVMBuildLandingPad(gen->builder, thrown, NULL, 0, "");
    LLVMSetCleanup(exception, true);
    call_with(gen, x);
    LLVMBuildResume(gen->builder, exception);
    gen_enter(gen, rest);
    return gen_define(gen, result);
}

static bool variable_arguments(Gen *gen, LLVMValueRef x) {
    LLVMValueRef list = gen_alloca(gen, LLVMArrayType2(gen->i8, VA_LIST_BYTES), WORD_BYTES);
    // C passes no bool so, and LLVM would take its word for a byte.
    bool is_passed = type_is_plain(LLVMTypeOf(x)) && LLVMTypeOf(x) != gen->i1;
    gen->variadic = true;
    gen_intrinsic(gen, "va_start", TYPES(gen->pointer), VALUES(list));
    for (unsigned n = random_between(gen->random, 1, MAX_VARIABLE_ARGUMENTS); n > 0; n--) {
        LLVMTypeRef types[] = {gen->i32, gen->i64, is_passed ? LLVMTypeOf(x) : gen->i32};
        gen_define(gen, LLVMBuildVAArg(gen->builder, list, RANDOM_PICK(gen->random, types), ""));
    }
    gen_intrinsic(gen, "va_end", TYPES(gen->pointer), VALUES(list));
    return true;
}

// Each round's array is handed to a callee, and is freed or kept.
static bool allocas_in_loop(Gen *gen, LLVMValueRef x) {
    if (!gen_can_nest(gen) || gen->nesting)
        return false;
    LLVMTypeRef type = LLVMTypeOf(x);
    LLVMValueRef rounds = gen_index(gen, MAX_ROUNDS), zero = gen_splat(gen->i32, 0);
    LLVMBasicBlockRef before = LLVMGetInsertBlock(gen->builder), loop = gen_block(gen, "loop"),
                      rest = gen_block(gen, "rest");
    LLVMBuildBr(gen->builder, loop);
    gen_enter(gen, loop);
    LLVMValueRef round = LLVMBuildPhi(gen->builder, gen->i32, "");
    LLVMValueRef next = LLVMBuildAdd(gen->builder, round, gen_splat(gen->i32, 1), "");
    LLVMAddIncoming(round, VALUES(zero, next), (LLVMBasicBlockRef[]){before, loop}, 2);
    LLVMValueRef saved = gen_chance(gen, 50)
                             ? gen_intrinsic(gen, "stacksave", TYPES(gen->pointer), VALUES(NULL))
                             : NULL;
    LLVMValueRef array = LLVMBuildArrayAlloca(
        gen->builder, type, gen_chance(gen, 60) ? next : gen_splat(gen->i32, 2), "");
    unsigned alignment = natural_alignment(type);
    LLVMSetAlignment(array, alignment << random_below(gen->random, 3));
    gen_store_at(gen, x, array, alignment);
    call_with(gen, array);
    gen->shares_frame = true;
    LLVMValueRef loaded = gen_load_at(gen, type, array, alignment);
    if (saved)
        gen_intrinsic(gen, "stackrestore", TYPES(gen->pointer), VALUES(saved));
    LLVMBuildCondBr(gen->builder, LLVMBuildICmp(gen->builder, LLVMIntULT, round, rounds, ""), loop,
                    rest);
    gen_enter(gen, rest);
    return gen_define(gen, loaded);
}

// As an interpreter's computed goto makes it.
static bool label_table(Gen *gen, LLVMValueRef x) {
    if (!gen_can_nest(gen))
        return false;
    LLVMTypeRef type = LLVMArrayType2(gen->pointer, LABELS);
    LLVMValueRef table = LLVMAddGlobal(gen->module, type, "labels"), index = gen_index(gen, LABELS);
    LLVMValueRef place = LLVMBuildInBoundsGEP2(gen->builder, gen->pointer, table, &index, 1, "");
    LLVMValueRef branch = LLVMBuildIndirectBr(
        gen->builder, LLVMBuildLoad2(gen->builder, gen->pointer, place, ""), LABELS);
    LLVMBasicBlockRef join = gen_block(gen, "join");
    LLVMPositionBuilderAtEnd(gen->builder, join);
    LLVMValueRef phi = LLVMBuildPhi(gen->builder, LLVMTypeOf(x), ""), entries[LABELS];
    for (unsigned i = 0; i < LABELS; i++) {
        LLVMBasicBlockRef label = gen_block(gen, "label");
        LLVMAddDestination(branch, label);
        entries[i] = LLVMBlockAddress(gen->function, label);
        gen_enter(gen, label);
        LLVMValueRef value =
            gen_chance(gen, 40) ? x : generate_constant(gen->random, LLVMTypeOf(x));
        LLVMAddIncoming(phi, &value, &label, 1);
        LLVMBuildBr(gen->builder, join);
    }
    LLVMSetInitializer(table, LLVMConstArray2(gen->pointer, entries, LABELS));
    LLVMSetGlobalConstant(table, true);
    LLVMSetLinkage(table, LLVMInternalLinkage);
    gen_enter(gen, join);
    return gen_define(gen, phi);
}

static LLVMValueRef register_name(Gen *gen, const char *name) {
    LLVMMetadataRef text = LLVMMDStringInContext2(gen->context, name, strlen(name));
    return LLVMMetadataAsValue(gen->context, LLVMMDNodeInContext2(gen->context, &text, 1));
}

static bool named_register(Gen *gen, G_GNUC_UNUSED LLVMValueRef x) {
    static const char *const READ[] = {"sp", "fp", "lr", "ugp"}, *const WRITTEN[] = {"r6", "r17",
                                                                                     "r28", "m0",
                                                                                     "ugp"};
    bool writes = gen_chance(gen, 50);
    LLVMValueRef name = register_name(gen, writes ? RANDOM_PICK(gen->random, WRITTEN)
                                                  : RANDOM_PICK(gen->random, READ));
    if (writes)
        gen_intrinsic(gen, "write_register", TYPES(gen->i32),
                      VALUES(name, gen_operand(gen, gen->i32)));
    return gen_define(gen, gen_intrinsic(gen, "read_register", TYPES(gen->i32), VALUES(name)));
}

bool emit_frame(Gen *gen, LLVMValueRef x) {
    static Emitter *const FORMS[] = {invoke, variable_arguments, allocas_in_loop, label_table,
                                     named_register};
    return RANDOM_PICK(gen->random, FORMS)(gen, x);
}
