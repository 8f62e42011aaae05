// Branches and switches, which meet again in a phi.
#include "fuzz/gen/gen.h"

enum { MAX_ARMS = 9, MAX_ARM_STEPS = 3, MIN_SWITCH_WIDTH = 8 };

LLVMBasicBlockRef gen_block(Gen *gen, const char *name) {
    return LLVMAppendBasicBlockInContext(gen->context, gen->function, name);
}

void gen_enter(Gen *gen, LLVMBasicBlockRef block) {
    if (block != LLVMGetLastBasicBlock(gen->function))
        LLVMMoveBasicBlockAfter(block, LLVMGetLastBasicBlock(gen->function));
    LLVMPositionBuilderAtEnd(gen->builder, block);
}

bool gen_can_nest(const Gen *gen) {
    return !gen->straight && gen->nesting < MAX_NESTING;
}

typedef struct Fork {
    unsigned count;
    LLVMBasicBlockRef arms[MAX_ARMS], join;
    LLVMValueRef phi;
} Fork;

static void fill_arm(Gen *gen, const Fork *fork, unsigned arm) {
    unsigned values = gen->values->len, regions = gen->regions->len;
    gen_enter(gen, fork->arms[arm]);
    gen->nesting++;
    for (unsigned n = random_below(gen->random, fork->count > 2 ? 2 : MAX_ARM_STEPS); n > 0; n--)
        gen_step(gen);
    LLVMValueRef result = gen_result(gen, LLVMTypeOf(fork->phi), values);
    LLVMBasicBlockRef last = LLVMGetInsertBlock(gen->builder);
    LLVMAddIncoming(fork->phi, &result, &last, 1);
    gen_observe_unused(gen, values);
    gen->nesting--;
    g_array_set_size(gen->regions, regions);
    LLVMBuildBr(gen->builder, fork->join);
}

// Dense cases make a jump table, and sparse ones a tree of compares.
static void build_switch(Gen *gen, const Fork *fork, LLVMValueRef x) {
    LLVMValueRef choice = LLVMBuildSwitch(gen->builder, x, fork->arms[0], fork->count - 1);
    int64_t label = gen_chance(gen, 50) ? 0 : (int64_t)random_below(gen->random, 200) - 100;
    unsigned widest_gap = gen_chance(gen, 70) ? 1 : 12;
    for (unsigned i = 1; i < fork->count; i++) {
        do {
            LLVMAddCase(choice, gen_splat(LLVMTypeOf(x), label), fork->arms[i]);
            label += random_between(gen->random, 1, widest_gap);
        } while (widest_gap == 1 && label % 8 && gen_chance(gen, 20));
    }
}

bool emit_branch(Gen *gen, LLVMValueRef x) {
    if (!gen_can_nest(gen))
        return false;
    LLVMTypeRef type = LLVMTypeOf(x);
    bool is_switch = LLVMGetTypeKind(type) == LLVMIntegerTypeKind &&
                     type_width(type) >= MIN_SWITCH_WIDTH && !gen->nesting && gen_chance(gen, 25);
    Fork fork = {.count = is_switch ? random_between(gen->random, 3, MAX_ARMS) : 2};
    for (unsigned i = 0; i < fork.count; i++)
        fork.arms[i] = gen_block(gen, is_switch ? "case" : i ? "else" : "then");
    fork.join = gen_block(gen, "join");
    if (is_switch)
        build_switch(gen, &fork, x);
    else
        LLVMBuildCondBr(gen->builder, gen_condition(gen, x), fork.arms[0], fork.arms[1]);
    LLVMPositionBuilderAtEnd(gen->builder, fork.join);
    fork.phi = LLVMBuildPhi(gen->builder, type, "");
    for (unsigned i = 0; i < fork.count; i++)
        fill_arm(gen, &fork, i);
    gen_enter(gen, fork.join);
    return gen_define(gen, fork.phi);
}
