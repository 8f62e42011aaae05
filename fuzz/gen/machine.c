// What reaches past ordinary computation: hints, frames, variadic arguments, block addresses and
// counters. Where the validator has no model, the backend can still crash.
#include "fuzz/gen/gen.h"

typedef struct IntrinsicForm {
    void (*emit)(Gen *gen, LLVMValueRef x);
    unsigned since;
} IntrinsicForm;

enum { VA_LIST_BYTES = 12, STACK_ALIGNMENT = 8, MAX_FRAME_DEPTH = 2 };

static LLVMValueRef number(Gen *gen, unsigned bound) {
    return gen_splat(gen->i32, random_below(gen->random, bound));
}

static void define_address(Gen *gen, LLVMValueRef pointer) {
    gen_define(gen, LLVMBuildPtrToInt(gen->builder, pointer, gen->i32, ""));
}

static void prefetch(Gen *gen, G_GNUC_UNUSED LLVMValueRef x) {
    LLVMValueRef address = gen_address(gen, 1, 1, false), writes = number(gen, 2);
    gen_intrinsic(gen, "prefetch", TYPES(gen->pointer),
                  VALUES(address, writes, number(gen, 4), gen_splat(gen->i32, 1)));
}

static void expect(Gen *gen, LLVMValueRef x) {
    LLVMValueRef condition = gen_condition(gen, x);
    gen_define(gen, gen_intrinsic(gen, "expect", TYPES(gen->i1),
                                  VALUES(condition, generate_constant(gen->random, gen->i1))));
}

static void assume(Gen *gen, G_GNUC_UNUSED LLVMValueRef x) {
    LLVMValueRef value = gen_value(gen, gen->i32);
    LLVMValueRef excluded = generate_constant(gen->random, gen->i32);
    gen_intrinsic(gen, "assume", TYPES(NULL),
                  VALUES(LLVMBuildICmp(gen->builder, LLVMIntNE, value, excluded, "")));
}

static void do_nothing(Gen *gen, G_GNUC_UNUSED LLVMValueRef x) {
    gen_intrinsic(gen, gen_chance(gen, 50) ? "donothing" : "sideeffect", TYPES(NULL), VALUES(NULL));
}

static void fake_use(Gen *gen, LLVMValueRef x) {
    gen_intrinsic(gen, "fake.use", TYPES(NULL), VALUES(x));
}

static void keep_symbol(Gen *gen, G_GNUC_UNUSED LLVMValueRef x) {
    LLVMMetadataRef name = LLVMMDStringInContext2(gen->context, "kept", strlen("kept"));
    gen_intrinsic(gen, "reloc.none", TYPES(NULL), VALUES(LLVMMetadataAsValue(gen->context, name)));
}

static void lifetime(Gen *gen, LLVMValueRef x) {
    unsigned alignment = natural_alignment(LLVMTypeOf(x));
    LLVMValueRef slot = gen_alloca(gen, LLVMTypeOf(x), alignment);
    gen_intrinsic(gen, "lifetime.start", TYPES(gen->pointer), VALUES(slot));
    gen_store_at(gen, x, slot, alignment);
    gen_define(gen, gen_load_at(gen, LLVMTypeOf(x), slot, alignment));
    gen_intrinsic(gen, "lifetime.end", TYPES(gen->pointer), VALUES(slot));
}

static void variadic_argument(Gen *gen, LLVMValueRef x) {
    LLVMTypeRef type = LLVMArrayType2(gen->i8, VA_LIST_BYTES);
    LLVMValueRef list = gen_alloca(gen, type, STACK_ALIGNMENT);
    LLVMValueRef copy = gen_alloca(gen, type, STACK_ALIGNMENT);
    gen->variadic = true;
    gen_intrinsic(gen, "va_start", TYPES(gen->pointer), VALUES(list));
    gen_intrinsic(gen, "va_copy", TYPES(gen->pointer), VALUES(copy, list));
    // As clang does it for musl: the list starts with a pointer to the next saved register.
    LLVMValueRef next = gen_load_at(gen, gen->pointer, copy, sizeof(uint32_t));
    gen_define(gen, gen_load_at(gen, type_bytes(LLVMTypeOf(x)) == 4 ? LLVMTypeOf(x) : gen->i32,
                                next, sizeof(uint32_t)));
    gen_intrinsic(gen, "va_end", TYPES(gen->pointer), VALUES(copy));
    gen_intrinsic(gen, "va_end", TYPES(gen->pointer), VALUES(list));
}

static void dynamic_alloca(Gen *gen, LLVMValueRef x) {
    LLVMValueRef saved = gen_intrinsic(gen, "stacksave", TYPES(gen->pointer), VALUES(NULL));
    LLVMValueRef count = LLVMBuildAdd(gen->builder, gen_index(gen, 16), gen_splat(gen->i32, 1), "");
    LLVMValueRef array = LLVMBuildArrayAlloca(gen->builder, LLVMTypeOf(x), count, "");
    unsigned alignment = natural_alignment(LLVMTypeOf(x));
    LLVMSetAlignment(array, alignment << random_below(gen->random, 5));
    gen_store_at(gen, x, array, alignment);
    LLVMValueRef loaded = gen_define(gen, gen_load_at(gen, LLVMTypeOf(x), array, alignment));
    LLVMSetVolatile(loaded, true);
    if (gen_chance(gen, 50))
        gen_intrinsic(gen, "stackrestore", TYPES(gen->pointer), VALUES(saved));
}

static void frame_address(Gen *gen, G_GNUC_UNUSED LLVMValueRef x) {
    LLVMValueRef depth = number(gen, MAX_FRAME_DEPTH + 1);
    define_address(gen,
                   gen_chance(gen, 50)
                       ? gen_intrinsic(gen, "returnaddress", TYPES(NULL), VALUES(depth))
                       : gen_intrinsic(gen, "frameaddress", TYPES(gen->pointer), VALUES(depth)));
}

static void exception_return(Gen *gen, LLVMValueRef x) {
    if (!gen_can_nest(gen))
        return;
    LLVMValueRef offset = gen_value(gen, gen->i32),
                 handler = gen_parameter(gen, gen->pointer)->placeholder;
    LLVMBasicBlockRef unwind = gen_block(gen, "unwind"), rest = gen_block(gen, "rest");
    LLVMBuildCondBr(gen->builder, gen_condition(gen, x), unwind, rest);
    gen_enter(gen, unwind);
    gen_intrinsic(gen, "eh.return.i32", TYPES(NULL), VALUES(offset, handler));
    LLVMBuildUnreachable(gen->builder);
    gen_enter(gen, rest);
}

static void trap(Gen *gen, LLVMValueRef x) {
    if (!gen_can_nest(gen))
        return;
    LLVMBasicBlockRef failed = gen_block(gen, "failed"), rest = gen_block(gen, "rest");
    LLVMBuildCondBr(gen->builder, gen_condition(gen, x), failed, rest);
    gen_enter(gen, failed);
    gen_intrinsic(gen, "trap", TYPES(NULL), VALUES(NULL));
    LLVMBuildUnreachable(gen->builder);
    gen_enter(gen, rest);
}

static void indirect_branch(Gen *gen, LLVMValueRef x) {
    if (!gen_can_nest(gen))
        return;
    LLVMBasicBlockRef detour = gen_block(gen, "detour"), rest = gen_block(gen, "rest");
    LLVMValueRef target = LLVMBuildSelect(gen->builder, gen_condition(gen, x),
                                          LLVMBlockAddress(gen->function, detour),
                                          LLVMBlockAddress(gen->function, rest), "");
    LLVMValueRef branch = LLVMBuildIndirectBr(gen->builder, target, 2);
    LLVMAddDestination(branch, detour);
    LLVMAddDestination(branch, rest);
    gen_enter(gen, detour);
    gen_observe(gen, x);
    LLVMBuildBr(gen->builder, rest);
    gen_enter(gen, rest);
}

// Ends the block that `builder` is in, and stores the address of the one that follows.
static void publish_label(Gen *gen, LLVMBuilderRef builder, LLVMValueRef function) {
    LLVMBasicBlockRef label = LLVMAppendBasicBlockInContext(gen->context, function, "label");
    LLVMBuildBr(builder, label);
    LLVMPositionBuilderAtEnd(builder, label);
    gen_store_at(gen, LLVMBlockAddress(function, label),
                 gen_address(gen, sizeof(uint32_t), sizeof(uint32_t), true), sizeof(uint32_t));
}

static void block_addresses(Gen *gen, G_GNUC_UNUSED LLVMValueRef x) {
    for (unsigned n = gen_can_nest(gen) ? random_between(gen->random, 1, 3) : 0; n > 0; n--) {
        if (gen_chance(gen, 60)) {
            publish_label(gen, gen->builder, gen->function);
            continue;
        }
        g_auto(LLVMBuilderRef) builder = LLVMCreateBuilderInContext(gen->context);
        LLVMValueRef other =
            LLVMAddFunction(gen->module, "other", LLVMFunctionType(gen->nothing, NULL, 0, false));
        LLVMPositionBuilderAtEnd(builder,
                                 LLVMAppendBasicBlockInContext(gen->context, other, "entry"));
        publish_label(gen, builder, other);
        LLVMBuildRetVoid(builder);
    }
}

static void cycle_counter(Gen *gen, G_GNUC_UNUSED LLVMValueRef x) {
    bool steady = gen_allows(gen, 19) && gen_chance(gen, 50);
    gen_define(gen, gen_intrinsic(gen, steady ? "readsteadycounter" : "readcyclecounter",
                                  TYPES(NULL), VALUES(NULL)));
}

// A device register. One at a misaligned address is undefined, and compiles to a trap.
static void constant_address(Gen *gen, LLVMValueRef x) {
    unsigned alignment = natural_alignment(LLVMTypeOf(x));
    unsigned place = 0x20000000 + alignment * random_below(gen->random, 64);
    LLVMValueRef address =
        LLVMConstIntToPtr(gen_splat(gen->i32, place + gen_chance(gen, 30)), gen->pointer);
    if (gen_chance(gen, 50))
        gen_store_at(gen, x, address, alignment);
    else
        gen_define(gen, gen_load_at(gen, LLVMTypeOf(x), address, alignment));
}

static bool emit_form(Gen *gen, const IntrinsicForm *form, LLVMValueRef x) {
    if (!gen_allows(gen, form->since))
        return false;
    form->emit(gen, x);
    return true;
}

bool emit_hint(Gen *gen, LLVMValueRef x) {
    static const IntrinsicForm HINTS[] = {{prefetch, 0},    {expect, 0},   {assume, 0},
                                          {do_nothing, 0},  {lifetime, 0}, {fake_use, 20},
                                          {keep_symbol, 22}};
    return emit_form(gen, &RANDOM_PICK(gen->random, HINTS), x);
}

bool emit_machine(Gen *gen, LLVMValueRef x) {
    static const IntrinsicForm FORMS[] = {
        {variadic_argument, 0}, {dynamic_alloca, 0},   {frame_address, 0},
        {exception_return, 0},  {indirect_branch, 0},  {block_addresses, 0},
        {cycle_counter, 0},     {constant_address, 0}, {trap, 0}};
    return emit_form(gen, &RANDOM_PICK(gen->random, FORMS), x);
}
