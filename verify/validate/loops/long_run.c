// A step that fails starts from a state that the loop may never come to. Its other inputs are real,
// though, so they are run from the entry for as long as that takes.
#include "support/clock.h"
#include "verify/validate/loops/proof.h"

enum { MOST_STEPS = 3 * 1000 * 1000, LEAST_NUMBER_WIDTH = 16, UNROLLING_BITS = 3 };
enum { SLOW_ROUND_BITS = 12, SPARE_ROUNDS = 40, ARRAY_BITS = 20 };
// A run is replayed only if it ends, so those with few rounds are asked for first.
static const unsigned ROUND_BITS[] = {3, 7, 10, 12, 14, 16, 17};
static const double REPLAY_SHARE = 0.6;

static Term is_below(Term number, unsigned bits) {
    return bits < t_width(number) ? t_is_zero(t_slice(number, bits, t_width(number) - bits))
                                  : t_bool(t_owner(number), true);
}

static void ask_for_few_rounds(const Proof *proof, unsigned bits, GPtrArray *wishes) {
    for (guint i = 0; i < proof->source.cut_points->len; i++) {
        const CutPoint *cut_point = proof->source.cut_points->pdata[i];
        if (!cut_point->partner)
            continue;
        Term round = cut_point->guess->round;
        terms_append(wishes, is_below(round, bits));
        FOR_EACH (Fact, fact, cut_point->partner->facts)
            if (fact->rounds)
                terms_append(wishes, t_or(t_not(cut_point->taken), is_below(fact->rounds, bits)));
    }
}

// A loop that the machine code leaves too early has its length in some argument.
static void ask_for_small_arguments(const Proof *proof, unsigned bits, GPtrArray *wishes) {
    const Behaviour *source = proof->obligation->source;
    for (unsigned i = 0; i < LLVMCountParams(source->setting.function->value); i++) {
        Value value = source->arguments[i];
        if (value.shape->count == 1 && !value.shape->fields->is_pointer &&
            !value.shape->fields->is_float && t_width(value.lanes->bits) >= LEAST_NUMBER_WIDTH)
            terms_append(wishes, is_below(value.lanes->bits, bits));
    }
}

// Over many rounds a sum of random words overflows, and poison hides any fault.
static Inputs *with_small_data(const Replay *replay) {
    enum { MOST_BYTES = 256, SMALL = 7 };
    Inputs *inputs = inputs_copy(replay->inputs);
    FOR_EACH (Access, access, replay->source->accesses) {
        if (access->writes || !t_is_const(access->address) || !t_is_const(access->length))
            continue;
        uint32_t address = t_value(access->address);
        g_autoptr(Arena) arena = arena_new();
        InputKey memory = input_key(input_memory_name(arena, access->epoch));
        for (uint32_t i = 0; i < MIN(t_value(access->length), MOST_BYTES); i++)
            inputs_set_key(inputs, input_key_at(memory, (Bits[]){address + i}, 1),
                           i ? 0 : 1 + address % SMALL);
    }
    return inputs;
}

static Replay *replay_if_faulty(Check *check, const Inputs *inputs, unsigned bits) {
    size_t nodes = g_hash_table_size(check->function->nodes);
    ReplayMode mode = {.steps = CLAMP(nodes << (bits + 1), LONG_RUN_STEPS / 10, MOST_STEPS)};
    g_autoptr(Replay) replay = replay_new(check, check->stack_layout, inputs, mode);
    if (replay->outcome == OUTCOME_AGREES && replay->source->accesses->len) {
        g_autoptr(Inputs) smaller = with_small_data(replay);
        replay_free(replay);
        replay = replay_new(check, check->stack_layout, smaller, mode);
    }
    return replay->outcome == OUTCOME_DIFFERS ? g_steal_pointer(&replay) : NULL;
}

// Replays grow with the square of the number of calls and volatile accesses.
static unsigned most_bits(const Proof *proof) {
    bool is_slow = proof->check->function->has_volatile;
    for (guint i = 0; i < proof->source.guesses->len; i++)
        is_slow |= ((const SourceGuess *)proof->source.guesses->pdata[i])->has_calls;
    return is_slow ? SLOW_ROUND_BITS : UINT_MAX;
}

static Inputs *find_short(Proof *proof, unsigned bits, unsigned argument_bits) {
    g_autoptr(GPtrArray) assumed = proof_assumed(proof, proof->failure.known);
    ask_for_few_rounds(proof, bits, assumed);
    if (argument_bits)
        ask_for_small_arguments(proof, argument_bits, assumed);
    return questions_find(&proof->questions, proof->failure.question, assumed,
                          proof->check->deadline)
        .inputs;
}

static Replay *follow_failure(Proof *proof) {
    Check *check = proof->check;
    Replay *replay = replay_if_faulty(check, proof->failure.inputs, 0);
    for (size_t i = 0; i < G_N_ELEMENTS(ROUND_BITS) && ROUND_BITS[i] <= most_bits(proof) &&
                       !replay && clock_seconds() < check->deadline;
         i++) {
        unsigned bits = ROUND_BITS[i];
        g_autoptr(Inputs) inputs = find_short(proof, bits, bits);
        inputs = inputs ? inputs : find_short(proof, bits, bits + UNROLLING_BITS);
        // Inputs that do not show the fault in few rounds seldom do in more.
        if (inputs)
            return replay_if_faulty(check, inputs, bits + UNROLLING_BITS);
        inputs = bits <= SLOW_ROUND_BITS ? find_short(proof, bits, 0) : NULL;
        replay = inputs ? replay_if_faulty(check, inputs, bits) : NULL;
    }
    return replay;
}

// With no step to go by, each argument that may be a count is made just over a power of two.
static Replay *try_long_counts(const Proof *proof) {
    static const unsigned BITS[] = {12, 16};
    Check *check = proof->check;
    LLVMValueRef function = check->function->value;
    Replay *replay = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(BITS) && BITS[i] <= most_bits(proof) && !replay; i++) {
        g_autoptr(Inputs) inputs = inputs_new(i);
        unsigned counts = 0;
        for (unsigned k = 0; k < LLVMCountParams(function); k++) {
            LLVMTypeRef type = LLVMTypeOf(LLVMGetParam(function, k));
            const char *name = input_argument_name(check->arena, k, 0);
            if (LLVMGetTypeKind(type) == LLVMPointerTypeKind)
                inputs_set(inputs, name, INPUTS_HEAP_START + (k % 64 << ARRAY_BITS));
            if (LLVMGetTypeKind(type) == LLVMIntegerTypeKind && LLVMGetIntTypeWidth(type) > BITS[i])
                inputs_set(inputs, name, (1U << BITS[i]) + SPARE_ROUNDS + counts++);
        }
        replay = counts ? replay_if_faulty(check, inputs, BITS[i]) : NULL;
    }
    return replay;
}

Replay *find_long_run(Proof *proof, bool has_failure) {
    const Failure *failure = &proof->failure;
    Check *check = proof->check;
    if (has_failure && (!failure->inputs || failure->what ||
                        (failure->claim && failure->claim->kind == CLAIM_SOURCE)))
        return NULL;
    double deadline = check->deadline, now = clock_seconds();
    check->deadline = now + REPLAY_SHARE * (proof->deadline - now);
    Replay *replay = has_failure ? follow_failure(proof) : try_long_counts(proof);
    check->deadline = deadline;
    return replay;
}
