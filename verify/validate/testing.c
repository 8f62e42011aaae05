// Concrete tests. They go where the proof does not: past the loop bound, and to other stack
// pointers. They also find where the locals lie.
#include "support/clock.h"
#include "verify/validate/check.h"

enum { PLAIN_TESTS = 2, FRAME_TESTS = 8, LOOP_TESTS = 40, QEMU_TESTS = 24, SHORT_RUN_STEPS = 4000 };
enum { MAX_SMALL_COUNT = 40 };
static const double TESTING_SHARE = 0.2;

// Between them and the default, each low bit that the ABI leaves open takes both values.
static const uint32_t OTHER_STACK_POINTERS[] = {0x70804000, 0x70402dc8, 0x70003ff0};

bool frame_is_tested(uint32_t stack_pointer) {
    bool found = false;
    for (size_t i = 0; i < G_N_ELEMENTS(OTHER_STACK_POINTERS); i++)
        found |= stack_pointer == OTHER_STACK_POINTERS[i];
    return found;
}

// A loop's trip count is usually an argument, and a random one would never let it finish.
static void make_counts_small(const Check *check, Inputs *inputs, GRand *random) {
    LLVMValueRef function = check->function->value;
    for (unsigned i = 0; i < LLVMCountParams(function); i++) {
        LLVMTypeRef type = LLVMTypeOf(LLVMGetParam(function, i));
        if (LLVMGetTypeKind(type) == LLVMIntegerTypeKind && g_rand_int_range(random, 0, 4))
            inputs_set(inputs, input_argument_name(check->arena, i, 0),
                       g_rand_int_range(random, 0, MAX_SMALL_COUNT + 1) &
                           bits_mask(LLVMGetIntTypeWidth(type)));
    }
}

Conclusion check_by_testing(Check *check, bool on_qemu) {
    const Function *function = check->function;
    bool has_loops = function->flow->has_loops;
    unsigned count = on_qemu                 ? QEMU_TESTS
                     : has_loops             ? LOOP_TESTS
                     : function->locals->len ? FRAME_TESTS
                                             : PLAIN_TESTS;
    double stop = clock_seconds() + TESTING_SHARE * (check->deadline - check->start);
    g_autoptr(GRand) random = has_loops ? g_rand_new_with_seed(1) : NULL;
    unsigned too_long = 0;
    for (unsigned i = 0; i < count && clock_seconds() < stop; i++) {
        g_autoptr(Inputs) inputs = inputs_new(i + 1);
        if (has_loops && i % 4)
            make_counts_small(check, inputs, random);
        Frame *other = check->frame;
        if (i % 2)
            other =
                frame_new(check, OTHER_STACK_POINTERS[i / 2 % G_N_ELEMENTS(OTHER_STACK_POINTERS)]);
        // If no short run has finished, the loop's count is probably a large constant.
        bool goes_far = too_long == i && i == FRAME_TESTS;
        Engine engine = {.steps = goes_far
                                      ? LONG_RUN_STEPS
                                      : SHORT_RUN_STEPS + 2 * g_hash_table_size(function->nodes),
                         .is_qemu = on_qemu};
        g_autoptr(Replay) replay = replay_new(check, other, inputs, engine);
        if (replay->outcome == OUTCOME_DIFFERS)
            return (Conclusion){.verdict = VERDICT_REFUTED,
                                .counterexample = g_steal_pointer(&replay),
                                .frame = other};
        too_long += replay->outcome == OUTCOME_TOO_LONG;
        if (goes_far || (on_qemu && replay->outcome == OUTCOME_UNMODELLED))
            break;
    }
    return (Conclusion){.verdict = VERDICT_UNKNOWN};
}
