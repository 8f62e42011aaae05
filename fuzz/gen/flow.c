// Control flow as `goto` makes it: edges that cross, and loops with several exits and latches.
#include "fuzz/gen/gen.h"

enum { MIN_STOPS = 3, MAX_STOPS = 7, MAX_STOP_STEPS = 2, MAX_FUEL = 3 };

// A block of the graph. Each back edge burns one unit of fuel, so every run ends.
typedef struct Stop {
    LLVMBasicBlockRef block;
    LLVMValueRef value, fuel; // phis
    unsigned dominators;      // a bit for each stop; none while no edge leads here
    unsigned usual, other;    // successors; the same one if there is no choice
} Stop;

static void add_forward_edge(const Stop *from, Stop *stops, unsigned to) {
    unsigned known = stops[to].dominators;
    stops[to].dominators = (known ? known & from->dominators : from->dominators) | 1U << to;
}

// Stop number `count` is the exit. Back edges lead to dominators, so the loops are reducible.
static void choose_edges(Gen *gen, Stop *stops, unsigned count) {
    stops[0].dominators = 1;
    for (unsigned i = 0; i < count; i++) {
        Stop *stop = &stops[i];
        stop->usual = stops[i + 1].dominators ? random_between(gen->random, i + 1, count) : i + 1;
        stop->other = random_between(gen->random, i + 1, count);
        unsigned header = random_below(gen->random, i + 1);
        if (stop->dominators >> header & 1 && gen_chance(gen, 30))
            stop->other = header;
        else
            add_forward_edge(stop, stops, stop->other);
        add_forward_edge(stop, stops, stop->usual);
    }
}

static void hand_over(Gen *gen, const Stop *to, LLVMValueRef value, LLVMValueRef fuel) {
    LLVMBasicBlockRef from = LLVMGetInsertBlock(gen->builder);
    LLVMAddIncoming(to->value, &value, &from, 1);
    LLVMAddIncoming(to->fuel, &fuel, &from, 1);
}

static void fill_stop(Gen *gen, const Stop *stops, unsigned index) {
    const Stop *stop = &stops[index], *usual = &stops[stop->usual], *other = &stops[stop->other];
    unsigned values = gen->values->len, regions = gen->regions->len;
    gen_enter(gen, stop->block);
    gen_define(gen, stop->value);
    for (unsigned n = random_below(gen->random, MAX_STOP_STEPS + 1); n > 0; n--)
        gen_step(gen);
    LLVMValueRef result = gen_result(gen, LLVMTypeOf(stop->value), values);
    LLVMValueRef leaves = other == usual ? NULL : gen_condition(gen, result), fuel = stop->fuel;
    if (other <= stop) {
        LLVMValueRef has_fuel = LLVMBuildIsNotNull(gen->builder, fuel, "");
        leaves = LLVMBuildAnd(gen->builder, has_fuel, leaves, "");
        fuel = LLVMBuildSub(gen->builder, fuel, gen_splat(gen->i32, 1), "");
    }
    hand_over(gen, usual, result, stop->fuel);
    if (leaves)
        hand_over(gen, other, gen_chance(gen, 70) ? result : stop->value, fuel);
    gen_observe_unused(gen, values);
    g_array_set_size(gen->regions, regions);
    if (leaves)
        LLVMBuildCondBr(gen->builder, leaves, other->block, usual->block);
    else
        LLVMBuildBr(gen->builder, usual->block);
}

bool emit_flow(Gen *gen, LLVMValueRef x) {
    if (gen->straight || gen->nesting)
        return false;
    unsigned count = random_between(gen->random, MIN_STOPS, MAX_STOPS);
    LLVMValueRef fuel = gen_index(gen, MAX_FUEL + 1);
    LLVMBasicBlockRef start = LLVMGetInsertBlock(gen->builder);
    Stop stops[MAX_STOPS + 1] = {0};
    for (Stop *stop = stops; stop <= stops + count; stop++) {
        stop->block = gen_block(gen, "stop");
        LLVMPositionBuilderAtEnd(gen->builder, stop->block);
        stop->value = LLVMBuildPhi(gen->builder, LLVMTypeOf(x), "");
        stop->fuel = LLVMBuildPhi(gen->builder, gen->i32, "");
    }
    choose_edges(gen, stops, count);
    LLVMPositionBuilderAtEnd(gen->builder, start);
    hand_over(gen, stops, x, fuel);
    LLVMBuildBr(gen->builder, stops[0].block);
    // The graph is nested enough: its blocks hold no branches or loops of their own.
    gen->nesting += MAX_NESTING;
    for (unsigned i = 0; i < count; i++)
        fill_stop(gen, stops, i);
    gen->nesting -= MAX_NESTING;
    gen_enter(gen, stops[count].block);
    return gen_define(gen, stops[count].value);
}
