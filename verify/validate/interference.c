// What a counterexample's other thread does, and what overwrites its stack guard: as inputs for
// tests, in the Counterexample and as text, and from the Counterexample back to inputs.
#include "verify/ir/text.h"
#include "verify/ir/threads.h"
#include "verify/trace/guard.h"
#include "verify/validate/check.h"

// Later operations keep what the seed gives them.
enum { MAX_POSITIONS = 64, MAX_ROWS = 16 };

// It differs from zeros, and from most memory, in every byte.
static const uint64_t TELLING_VALUE = 0x1122334455667788;

static const Interference KINDS[] = {OTHER_WRITES, OTHER_REWRITES, OTHER_FAILS};

static void set_all(Inputs *inputs, bool happens) {
    for (unsigned position = 0; position < MAX_POSITIONS; position++)
        for (size_t i = 0; i < G_N_ELEMENTS(KINDS); i++)
            other_thread_set(inputs, KINDS[i], position, happens);
}

void interference_for_test(const Check *check, Inputs *inputs, unsigned test) {
    static const unsigned MORE_FAILURES[] = {0, 0, 1, 0, 2, 0, 1, 0, 0, 3, 0, 20, 0, 1, 0, 1100};
    if (!check->function->has_atomics || test % 4 == 0)
        return;
    inputs_set(inputs, INPUT_OTHER_THREAD, true);
    inputs_set(inputs, INPUT_MORE_FAILURES, MORE_FAILURES[test / 2 % G_N_ELEMENTS(MORE_FAILURES)]);
    if (test == 1)
        set_all(inputs, true);
}

bool interference_is_present(const Inputs *inputs) {
    return inputs_get(inputs, INPUT_OTHER_THREAD, 1, HINT_ZERO) ||
           inputs_get(inputs, INPUT_GUARD_OVERWRITTEN, POINTER_WIDTH, HINT_ZERO);
}

static bool happens(const Replay *replay, const Atomic *atomic, Interference what) {
    bool reads = atomic->kind == ATOMIC_LOAD || atomic->kind == ATOMIC_UPDATE;
    bool has_failed = atomic->is_spurious && t_is_true(atomic->is_spurious);
    FOR_EACH (FailedAttempt, failed, replay->trace->failed_attempts)
        has_failed |= failed->position == atomic->position;
    bool applies = what == OTHER_WRITES ? reads : what == OTHER_FAILS ? has_failed : !!atomic->kept;
    return applies && atomic->epoch <= replay->violation->epoch &&
           t_is_true(other_thread(what, atomic->position));
}

// The write to an operation that is not atomic stays, as it shows what is at stake.
static bool is_at_stake(const Replay *replay, const Atomic *atomic, Interference what) {
    bool reads = atomic->kind == ATOMIC_LOAD || atomic->kind == ATOMIC_UPDATE;
    return reads && what == OTHER_WRITES && !replay->trace->failed_attempts->len &&
           replay->violation->clause == CLAUSE_ATOMIC &&
           replay->violation->address == atomic->address;
}

Inputs *interference_without(const Replay *replay, unsigned index, bool *is_past_end) {
    const GArray *atomics = replay->source->atomics;
    unsigned number = index / G_N_ELEMENTS(KINDS);
    *is_past_end = number >= MIN(atomics->len, MAX_POSITIONS);
    if (*is_past_end)
        return NULL;
    const Atomic *atomic = &g_array_index(atomics, Atomic, number);
    Interference what = KINDS[index % G_N_ELEMENTS(KINDS)];
    bool is_kept = is_at_stake(replay, atomic, what);
    if (happens(replay, atomic, what) == is_kept)
        return NULL;
    Inputs *inputs = inputs_copy(replay->inputs);
    if (!inputs_get(inputs, INPUT_OTHER_THREAD, 1, HINT_ZERO))
        set_all(inputs, false);
    inputs_set(inputs, INPUT_OTHER_THREAD, true);
    other_thread_set(inputs, what, t_value(atomic->position), is_kept);
    if (is_kept)
        other_thread_set(inputs, OTHER_VALUE, t_value(atomic->position), TELLING_VALUE);
    return inputs;
}

typedef struct Story {
    const Replay *replay;
    Arena *arena;
    GString *report;
    unsigned rows;
} Story;

static void tell(Story *story, const char *text) {
    if (story->rows++ < MAX_ROWS)
        report_row(story->report, story->rows > 1 ? "" : "meanwhile", text);
}

static void describe_write(Story *story, const Atomic *atomic, const char *when,
                           ThreadAction *row) {
    Term value = t_zext(other_thread(OTHER_VALUE, atomic->position), 8 * atomic->bytes);
    const char *text = bits_text(story->arena, NULL, &value, false);
    text_set(&row->writes, text);
    tell(story,
         arena_printf(story->arena, "another thread writes %s to %s %s", text, row->address, when));
}

static void describe_failures(Story *story, const Atomic *atomic, ThreadAction *row) {
    unsigned count = 0;
    Term first = NULL;
    FOR_EACH (FailedAttempt, failed, story->replay->trace->failed_attempts) {
        count += failed->position == atomic->position;
        first = first || failed->position != atomic->position ? first : failed->word;
    }
    row->fails = MAX(count, 1);
    tell(story,
         arena_printf(story->arena,
                      "another thread makes the store-conditional of atomic %u fail %u time%s%s%s",
                      (unsigned)t_value(atomic->position) + 1, MAX(count, 1), count > 1 ? "s" : "",
                      first ? ", first after a load of " : "",
                      first ? bits_text(story->arena, NULL, &first, false) : ""));
}

// Shows the memory that the IR goes on to load.
static void describe_rewrite(Story *story, const Check *check, const Atomic *atomic) {
    enum { MAX_PLACES = 3 };
    const GArray *accesses = story->replay->source->accesses;
    unsigned number = t_value(atomic->position) + 1, places = 0;
    tell(story, arena_printf(story->arena,
                             "another thread rewrites memory, which atomic %u acquires", number));
    for (guint i = atomic->end_access; i < accesses->len && places < MAX_PLACES; i++) {
        const Access *load = &g_array_index(accesses, Access, i);
        if (load->writes || !access_is_unordered(load) || load->epoch != atomic->epoch ||
            (load->object && (load->object->is_local || load->object->is_constant)))
            continue;
        unsigned bytes = piece_bytes(load->alignment, 0, t_value(load->length));
        Term left = atomic_read(atomic, load->address, bytes).bits;
        tell(story, arena_printf(story->arena, "  and leaves %s at %s",
                                 bits_text(story->arena, NULL, &left, false),
                                 counterexample_address(check, story->replay, load->address)));
        places++;
    }
}

static ThreadAction *describe_atomic(Story *story, const Check *check, const Atomic *atomic) {
    const Replay *replay = story->replay;
    unsigned number = t_value(atomic->position) + 1;
    ThreadAction *row = struct_new(&THREAD_ACTION_TYPE);
    row->atomic = number;
    if (atomic->address)
        text_set(&row->address, counterexample_address(check, replay, atomic->address));

    if (happens(replay, atomic, OTHER_FAILS))
        describe_failures(story, atomic, row);
    bool is_missed = is_at_stake(replay, atomic, OTHER_WRITES);
    if (happens(replay, atomic, OTHER_WRITES))
        describe_write(story, atomic,
                       arena_printf(story->arena, "%s atomic %u",
                                    is_missed ? "during" : "just before", number),
                       row);
    if (happens(replay, atomic, OTHER_REWRITES)) {
        row->rewrites_memory = true;
        describe_rewrite(story, check, atomic);
    }
    if (!row->fails && !row->writes && !row->rewrites_memory)
        g_clear_pointer(&row, struct_unref);
    return row;
}

void interference_describe(const Check *check, const Replay *replay, Counterexample *counterexample,
                           GString *report) {
    Story story = {replay, check->arena, report, 0};
    uint32_t place = inputs_get(replay->inputs, INPUT_GUARD_OVERWRITTEN, POINTER_WIDTH, HINT_ZERO);
    if (place && replay->violation->clause == CLAUSE_GUARD) {
        const Symbol *symbol = program_definition(check->unit->program, check->function->value);
        const char *change = arena_printf(
            check->arena, "0x%08x",
            (unsigned)inputs_get(replay->inputs, INPUT_GUARD_CHANGE, POINTER_WIDTH, HINT_NOISE));
        counterexample->stack_guard = struct_new(&GUARD_CHANGE_TYPE);
        counterexample->stack_guard->after_offset = place - symbol->address;
        text_set(&counterexample->stack_guard->flipped_bits, change);
        tell(
            &story,
            arena_printf(
                check->arena,
                "an overflow flips the bits %s of the stack guard, after the packet at offset 0x%x",
                change, place - symbol->address));
    }
    if (!inputs_get(replay->inputs, INPUT_OTHER_THREAD, 1, HINT_ZERO))
        return;
    counterexample->other_thread = list_new();
    FOR_EACH (Atomic, atomic, replay->source->atomics) {
        ThreadAction *row = t_value(atomic->position) < MAX_POSITIONS
                                ? describe_atomic(&story, check, atomic)
                                : NULL;
        if (row)
            list_add(&counterexample->other_thread, row);
    }

    Term late = replay->trace->stale_address;
    if (late)
        tell(&story, arena_printf(check->arena,
                                  "another thread writes to %s around a plain load that the "
                                  "IR does not make at that point",
                                  counterexample_address(check, replay, late)));
    if (!story.rows)
        tell(&story, "another thread uses the memory as soon as the IR lets it");
}

static void set_guard(const Check *check, const GuardChange *guard, Inputs *inputs) {
    const Symbol *symbol = program_definition(check->unit->program, check->function->value);
    const char *change = guard ? guard->flipped_bits : NULL;
    if (!symbol || !change)
        return;
    inputs_set(inputs, INPUT_GUARD_OVERWRITTEN, symbol->address + guard->after_offset);
    inputs_set(inputs, INPUT_GUARD_CHANGE, g_ascii_strtoull(change, NULL, 0));
}

void interference_from_hint(const Check *check, const Counterexample *hint, Inputs *inputs) {
    set_guard(check, hint->stack_guard, inputs);
    if (!hint->other_thread)
        return;
    inputs_set(inputs, INPUT_OTHER_THREAD, true);
    set_all(inputs, false);
    FOR_EACH_ITEM (ThreadAction, row, hint->other_thread) {
        unsigned position = row->atomic - 1;
        other_thread_set(inputs, OTHER_WRITES, position, row->writes != NULL);
        other_thread_set(inputs, OTHER_REWRITES, position, row->rewrites_memory);
        other_thread_set(inputs, OTHER_FAILS, position, row->fails > 0);
        const char *value = row->writes;
        if (value)
            other_thread_set(inputs, OTHER_VALUE, position, g_ascii_strtoull(value, NULL, 0));
        unsigned failures = row->fails;
        if (failures > 1)
            inputs_set(inputs, INPUT_MORE_FAILURES, failures - 1);
    }
}
