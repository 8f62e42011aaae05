// Loops with carried values and walks over memory: the input of hardware loops and pipelining.
#include "fuzz/gen/gen.h"

enum { MAX_TRIPS = 16, MAX_CARRIED = 3, MAX_WALKS = 2, MAX_BODY_STEPS = 5, MAX_DISTANCE = 2 };

typedef struct Counter {
    LLVMValueRef start, step, end;
    LLVMIntPredicate repeats; // while it holds between the next count and the end
    bool guarded;             // the same test comes before the first trip
    bool short_run;           // of at most MAX_TRIPS
} Counter;

// A pointer that moves on by one element each trip.
typedef struct ArrayWalk {
    LLVMValueRef start, pointer;
    bool writes;
} ArrayWalk;

typedef struct Loop {
    LLVMTypeRef type;
    Counter counter;
    LLVMBasicBlockRef before, head, exit;
    LLVMValueRef count;
    unsigned carried_count, walk_count;
    LLVMValueRef starts[MAX_CARRIED], carried[MAX_CARRIED], nexts[MAX_CARRIED];
    ArrayWalk walks[MAX_WALKS];
} Loop;

static Counter short_counter(Gen *gen) {
    static const LLVMIntPredicate UPWARD[] = {LLVMIntNE, LLVMIntSLT, LLVMIntULT};
    static const unsigned BOUNDS[] = {4, 4, 4, 4, 8, 8, 8, 8, 8, MAX_TRIPS};
    bool fixed = gen_chance(gen, 45);
    LLVMValueRef trips = fixed ? gen_splat(gen->i32, random_between(gen->random, 1, 8))
                               : gen_index(gen, RANDOM_PICK(gen->random, BOUNDS));
    LLVMValueRef zero = gen_splat(gen->i32, 0);
    if (gen_chance(gen, 25))
        return (Counter){trips,  gen_splat(gen->i32, -1),
                         zero,   gen_chance(gen, 50) ? LLVMIntNE : LLVMIntSGT,
                         !fixed, true};
    return (Counter){zero, gen_splat(gen->i32, 1), trips, RANDOM_PICK(gen->random, UPWARD), !fixed,
                     true};
}

// Any start, step and end. A count that would wrap is poison, so the loop always ends.
static Counter free_counter(Gen *gen) {
    static const LLVMIntPredicate UPWARD[] = {LLVMIntSLT, LLVMIntSLT, LLVMIntSLE,
                                              LLVMIntULT, LLVMIntULE, LLVMIntNE};
    static const LLVMIntPredicate DOWNWARD[] = {LLVMIntSGT, LLVMIntSGE, LLVMIntNE};
    Counter counter = {.repeats = LLVMIntNE};
    counter.start = gen_operand(gen, gen->i32);
    counter.end = gen_value(gen, gen->i32);
    int64_t step = gen_chance(gen, 75) ? 1LL << random_below(gen->random, 30)
                                       : random_between(gen->random, 1, 7);
    bool upward = gen_chance(gen, 70);
    counter.step = gen_splat(gen->i32, upward ? step : -step);
    counter.repeats =
        upward ? RANDOM_PICK(gen->random, UPWARD) : RANDOM_PICK(gen->random, DOWNWARD);
    counter.guarded = gen_chance(gen, 50);
    return counter;
}

static void plan(Gen *gen, Loop *loop, LLVMValueRef x) {
    loop->type = LLVMTypeOf(x);
    loop->counter =
        gen->options->closed || gen_chance(gen, 85) ? short_counter(gen) : free_counter(gen);
    loop->carried_count = random_between(gen->random, 1, gen_chance(gen, 60) ? 1 : MAX_CARRIED);
    for (unsigned i = 0; i < loop->carried_count; i++)
        loop->starts[i] = i ? gen_operand(gen, loop->type) : x;
    unsigned bytes = type_bytes(loop->type);
    if (loop->counter.short_run && type_width(loop->type) % 8 == 0 &&
        bytes == natural_alignment(loop->type))
        loop->walk_count = random_below(gen->random, MAX_WALKS + 1);
    for (unsigned i = 0; i < loop->walk_count; i++) {
        ArrayWalk *walk = &loop->walks[i];
        walk->writes = gen_chance(gen, 60);
        walk->start = gen_region(gen, (MAX_TRIPS + MAX_DISTANCE) * bytes, bytes, walk->writes).base;
    }
}

static LLVMValueRef start_phi(Gen *gen, const Loop *loop, LLVMValueRef start) {
    LLVMValueRef phi = LLVMBuildPhi(gen->builder, LLVMTypeOf(start), "");
    LLVMAddIncoming(phi, &start, (LLVMBasicBlockRef[]){loop->before}, 1);
    return phi;
}

static void close_phi(Gen *gen, LLVMValueRef phi, LLVMValueRef next) {
    LLVMAddIncoming(phi, &next, (LLVMBasicBlockRef[]){LLVMGetInsertBlock(gen->builder)}, 1);
}

static void open_loop(Gen *gen, Loop *loop) {
    const Counter *counter = &loop->counter;
    loop->before = LLVMGetInsertBlock(gen->builder);
    loop->head = gen_block(gen, "loop");
    loop->exit = gen_block(gen, "exit");
    if (counter->guarded)
        LLVMBuildCondBr(
            gen->builder,
            LLVMBuildICmp(gen->builder, counter->repeats, counter->start, counter->end, ""),
            loop->head, loop->exit);
    else
        LLVMBuildBr(gen->builder, loop->head);
    gen_enter(gen, loop->head);
    loop->count = start_phi(gen, loop, counter->start);
    for (unsigned i = 0; i < loop->walk_count; i++)
        loop->walks[i].pointer = start_phi(gen, loop, loop->walks[i].start);
    for (unsigned i = 0; i < loop->carried_count; i++)
        loop->carried[i] = start_phi(gen, loop, loop->starts[i]);
}

// A store ahead of the load makes a recurrence through memory.
static void fill_body(Gen *gen, Loop *loop, unsigned first) {
    unsigned bytes = type_bytes(loop->type);
    if (gen_chance(gen, 30))
        gen_define(gen, loop->count);
    for (unsigned i = 0; i < loop->carried_count; i++)
        gen_define(gen, loop->carried[i]);
    for (unsigned i = 0; i < loop->walk_count; i++)
        gen_define(gen, gen_load_at(gen, loop->type, loop->walks[i].pointer, bytes));
    gen->nesting++;
    for (unsigned n = random_between(gen->random, 1, MAX_BODY_STEPS); n > 0; n--)
        gen_step(gen);
    for (unsigned i = 0; i < loop->walk_count; i++) {
        if (!loop->walks[i].writes)
            continue;
        LLVMValueRef value = gen_result(gen, loop->type, first);
        unsigned distance = gen_chance(gen, 60) ? 0 : random_between(gen->random, 1, MAX_DISTANCE);
        gen_store_at(gen, value, gen_offset(gen, loop->walks[i].pointer, distance * bytes), bytes);
    }
    for (unsigned i = 0; i < loop->carried_count; i++) {
        loop->nexts[i] =
            gen_chance(gen, 60) ? gen_result(gen, loop->type, first) : gen_value(gen, loop->type);
        close_phi(gen, loop->carried[i], loop->nexts[i]);
    }
}

static void close_loop(Gen *gen, const Loop *loop) {
    const Counter *counter = &loop->counter;
    for (unsigned i = 0; i < loop->walk_count; i++)
        close_phi(gen, loop->walks[i].pointer,
                  gen_offset(gen, loop->walks[i].pointer, type_bytes(loop->type)));
    LLVMValueRef next = LLVMBuildAdd(gen->builder, loop->count, counter->step, "");
    bool is_unsigned = counter->repeats == LLVMIntULT || counter->repeats == LLVMIntULE;
    (is_unsigned ? LLVMSetNUW : LLVMSetNSW)(next, !counter->short_run || gen_chance(gen, 50));
    close_phi(gen, loop->count, next);
    LLVMBuildCondBr(gen->builder,
                    LLVMBuildICmp(gen->builder, counter->repeats, next, counter->end, ""),
                    loop->head, loop->exit);
}

bool emit_loop(Gen *gen, LLVMValueRef x) {
    if (!gen_can_nest(gen) || (gen->loops && gen_chance(gen, 85)))
        return false;
    gen->loops++;
    Loop loop = {0};
    plan(gen, &loop, x);
    unsigned values = gen->values->len, regions = gen->regions->len;
    open_loop(gen, &loop);
    fill_body(gen, &loop, values);
    gen_observe_unused(gen, values);
    gen->nesting--;
    g_array_set_size(gen->regions, regions);
    close_loop(gen, &loop);
    LLVMBasicBlockRef latch = LLVMGetInsertBlock(gen->builder);
    gen_enter(gen, loop.exit);
    for (unsigned i = 0; i < loop.carried_count; i++) {
        LLVMValueRef phi = LLVMBuildPhi(gen->builder, loop.type, "");
        LLVMValueRef last = gen_chance(gen, 80) ? loop.nexts[i] : loop.carried[i];
        LLVMAddIncoming(phi, VALUES(last, loop.starts[i]),
                        (LLVMBasicBlockRef[]){latch, loop.before}, 1 + loop.counter.guarded);
        gen_define(gen, phi);
    }
    return true;
}
