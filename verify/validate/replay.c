// Runs both sides on concrete inputs. Nothing is refuted but by such a run.
#include "verify/ir/attributes.h"
#include "verify/trace/atomic.h"
#include "verify/validate/check.h"

// No right translation takes this many more packets than the IR takes steps.
enum { SPARE_PACKETS = 100 * 1000, PACKETS_PER_STEP = 5000, PACKETS_PER_BYTE = 100 };
enum { GLANCE_DIVISOR = 100 };

void replay_free(Replay *replay) {
    if (!replay)
        return;
    terms_free(replay->terms);
    inputs_free(replay->inputs);
    g_free(replay);
}

Frame *frame_new(const Check *check, uint32_t stack_pointer) {
    Frame frame = {.placement = placement_new(check->arena, check->function)};
    check->unit->target->lay_out(check->code, check->function, stack_pointer, &frame.layout,
                                 frame.placement);
    return arena_copy(check->arena, &frame, sizeof frame);
}

// The first epoch in which one of the conditions certainly holds.
static unsigned first_epoch(const GArray *conditions) {
    unsigned first = UINT_MAX;
    FOR_EACH (Condition, condition, conditions)
        if (t_is_true(condition->when))
            first = MIN(first, condition->epoch);
    return first;
}

// A backend may move what is undefined up past a call that is sure to return.
static unsigned first_undefined_epoch(const Behaviour *source) {
    unsigned first = first_epoch(source->undefined);
    for (guint i = source->events->len; i-- > 0;) {
        const Event *event = &g_array_index(source->events, Event, i);
        if (event->callee && event->epoch + 1 == first && t_is_true(event->when) &&
            attribute_find(whole_of(event->holder), "willreturn") &&
            attribute_find(whole_of(event->holder), "nounwind"))
            first--;
    }
    return first;
}

static unsigned first_excused_epoch(const Behaviour *source) {
    unsigned stopped = MIN(first_epoch(source->cuts), first_epoch(source->gaps));
    return MIN(first_undefined_epoch(source), stopped);
}

typedef struct Runner {
    const Check *check;
    const Inputs *inputs;
    Engine engine;
} Runner;

// A campaign's first look gives up on a long run early, and so cannot call it endless.
static bool is_glance(const Check *check) {
    return check->options->terse && check->options->test_only && !check->options->hint;
}

static const Trace *run_machine(const Behaviour *source, void *context) {
    const Runner *runner = context;
    const Check *check = runner->check;
    const Target *target = check->unit->target;
    size_t packets = SPARE_PACKETS + PACKETS_PER_STEP * source->steps;
    // A memcpy is one step, and its code may be a loop over the bytes.
    FOR_EACH (Access, access, source->accesses)
        if (t_is_const(access->length))
            packets += PACKETS_PER_BYTE * (size_t)t_value(access->length);
    Limits limits = {UINT_MAX - 1, packets / (is_glance(check) ? GLANCE_DIVISOR : 1),
                     check->deadline};
    return runner->engine.is_qemu ? target->emulate(check->code, source, runner->inputs,
                                                    runner->engine.watched, check->deadline)
                                  : target->explore(check->code, source, limits, false);
}

static void run_both(Check *check, const Frame *frame, Replay *replay, Engine engine,
                     bool open_choices) {
    Setting setting = {.terms = replay->terms,
                       .function = check->function,
                       .layout = &frame->layout,
                       .placement = frame->placement,
                       .limits = {UINT_MAX - 1, engine.steps, check->deadline},
                       .refuting = true,
                       .has_exact_undef = check->has_exact_undef,
                       .keeps_values = check->options->with_values,
                       .open_choices = open_choices};
    replay->trace = run_placed(setting, run_machine, &(Runner){check, replay->inputs, engine});
    replay->source = replay->trace->source;
}

static bool ranks_before(const Violation *a, const Violation *b) {
    return a->epoch < b->epoch || (a->epoch == b->epoch && a->clause < b->clause);
}

// The most telling violation of the first epoch that has any, among those that rank after `last`.
static const Violation *pick_violation(const Replay *replay, const Violation *last) {
    unsigned excused = first_excused_epoch(replay->source);
    const Violation *best = NULL;
    FOR_EACH (Violation, violation, replay->trace->violations)
        if (t_is_true(violation->when) && violation->epoch < excused &&
            (!last || ranks_before(last, violation)) && (!best || ranks_before(violation, best)))
            best = violation;
    return best;
}

// Whether the difference shows part of an address that we made up.
static bool shows_made_up_address(const Check *check, const Behaviour *source,
                                  const Violation *violation) {
    for (unsigned i = 0; i < violation_lanes(violation); i++) {
        Term origin = violation->expected[i].origin;
        if (t_is(origin, 0) || (t_width(origin) == POINTER_WIDTH && t_is_const(origin) &&
                                program_object_of(check->unit->program, t_value(origin))))
            continue;
        for (guint k = 0; k < check->function->locals->len; k++) {
            const Object *local = check->function->locals->pdata[k];
            if (local->is_exposed && !source->spans[k].is_placed)
                return true;
        }
    }
    return false;
}

// A backend may load from a global early. It cannot know that a volatile pointer leads there too.
static bool has_volatile_alias(const Behaviour *source) {
    bool found = false;
    FOR_EACH (Access, access, source->accesses)
        found |= access->is_volatile && !access->object &&
                 image_symbol_at(source->setting.layout->image,
                                 layout_link_address(source->setting.layout, access->address));
    return found;
}

static const char *doubt_about(const Check *check, const Replay *replay) {
    static const bool FOLLOWS_FROM_CALLS[CLAUSE_COUNT] = {
        [CLAUSE_CALL] = true,   [CLAUSE_ARGUMENT] = true, [CLAUSE_EXTENSION] = true,
        [CLAUSE_MEMORY] = true, [CLAUSE_ACCESS] = true,   [CLAUSE_VOLATILE] = true};
    const Violation *violation = replay->violation;
    if (replay->source->inexact || replay->trace->inexact)
        return replay->source->inexact ? replay->source->inexact : replay->trace->inexact;
    if (replay->source->has_optional_call && FOLLOWS_FROM_CALLS[violation->clause] &&
        !(violation->event && !violation->event->callee))
        return "the calls differ, but a backend may drop or expand one of them";
    if (violation->clause == CLAUSE_ACCESS && has_volatile_alias(replay->source))
        return "a volatile pointer from outside may lead to a global that is loaded early";
    if (shows_made_up_address(check, replay->source, violation))
        return "the result may depend on where an alloca lies";
    if (violation->clause == CLAUSE_GUARD && check->function->protection == PROTECTION_ARGUABLE)
        return "the LangRef can be read to call for a stack guard here, and LLVM does not";
    return atomic_doubt(replay->trace, violation);
}

static Answer always_breaks(const Claims *claims, const Trace *trace, const Violation *kind) {
    GArray *conditions = violation_conditions(trace);
    for (guint i = 0; kind && i < conditions->len; i++) {
        const Violation *violation = &g_array_index(trace->violations, Violation, i);
        if (violation->epoch != kind->epoch || violation->clause != kind->clause)
            g_array_index(conditions, Condition, i).when = t_bool(trace->terms, false);
    }
    Solution solution = claims_find(claims, conditions, NULL);
    g_clear_pointer(&solution.inputs, inputs_free);
    return solution.answer;
}

// One pick's endless loop spends the steps of all, so the other picks were not followed either.
static bool hangs_on_some_picks(const Trace *trace) {
    bool found = false;
    FOR_EACH (Violation, violation, trace->violations)
        found |= violation->clause == CLAUSE_HANG && !t_is_const(violation->when);
    return found;
}

// Runs again with the IR's choices open, and asks whether every pick of them leaves a violation.
// If a pick explains the one to be shown, another takes its place.
static Answer differs_for_all_choices(Check *check, const Frame *frame, Replay *closed,
                                      Engine engine) {
    g_autoptr(Terms) terms = terms_new(closed->inputs);
    Replay open = {.inputs = closed->inputs, .terms = terms};
    // Only a branch on a choice makes it longer, and running out of steps is an excuse.
    engine.steps = 4 * closed->source->steps + 1000;
    run_both(check, frame, &open, engine, true);
    if (open.source->gave_up || open.source->inexact || open.trace->gave_up ||
        hangs_on_some_picks(open.trace))
        return ANSWER_UNKNOWN;
    const Claims *claims = claims_new(open.source, NULL, check->deadline);
    Answer answer = always_breaks(claims, open.trace, NULL);
    if (answer != ANSWER_FOUND || !pick_violation(closed, closed->violation))
        return answer;
    const Violation *lasting = closed->violation;
    while (lasting && always_breaks(claims, open.trace, lasting) != ANSWER_FOUND)
        lasting = pick_violation(closed, lasting);
    closed->violation = lasting ? lasting : closed->violation;
    return answer;
}

static Outcome judge_difference(Check *check, const Frame *frame, Replay *replay, Engine engine) {
    g_autoptr(GArray) conflicts = g_array_new(false, false, sizeof(Condition));
    const char *alias_doubt = ir_alias_conflicts(replay->source, conflicts);
    if (first_epoch(conflicts) <= replay->violation->epoch)
        return OUTCOME_ALIASES;
    replay->doubt = alias_doubt ? alias_doubt : doubt_about(check, replay);
    if (!replay->doubt && (replay->source->chooser.choices || replay->trace->leeway)) {
        Answer answer = differs_for_all_choices(check, frame, replay, engine);
        if (answer != ANSWER_FOUND && replay->trace->leeway)
            replay->doubt = replay->trace->leeway;
        else if (answer == ANSWER_NONE)
            return OUTCOME_AGREES;
        else if (answer == ANSWER_UNKNOWN)
            replay->doubt = "a value that the IR leaves open may explain a difference";
        else if (first_epoch(conflicts) <= replay->violation->epoch)
            return OUTCOME_ALIASES;
        else
            replay->doubt = doubt_about(check, replay);
    }
    return replay->doubt ? OUTCOME_INCONCLUSIVE : OUTCOME_DIFFERS;
}

static Outcome judge(Check *check, const Frame *frame, Replay *replay, Engine engine) {
    const Behaviour *source = replay->source;
    if (source->gave_up || replay->trace->gave_up)
        return OUTCOME_TOO_LONG;
    if (replay->violation && replay->violation->clause == CLAUSE_HANG && is_glance(check))
        return OUTCOME_TOO_LONG;
    if (replay->violation)
        return judge_difference(check, frame, replay, engine);
    if (first_epoch(replay->trace->gaps) < first_excused_epoch(source))
        return OUTCOME_UNMODELLED;
    if (source->cuts->len)
        return OUTCOME_TOO_LONG;
    return first_excused_epoch(source) == UINT_MAX ? OUTCOME_AGREES : OUTCOME_UNDEFINED;
}

Replay *replay_new(Check *check, Frame *frame, const Inputs *inputs, Engine engine) {
    Replay *replay = g_new0(Replay, 1);
    replay->inputs = inputs_copy(inputs);
    replay->ran_on_qemu = engine.is_qemu;
    while (true) {
        replay->terms = terms_new(replay->inputs);
        run_both(check, frame, replay, engine, false);
        replay->violation = pick_violation(replay, NULL);
        if (!replay->violation ||
            !place_fixed_locals(frame, replay->trace, replay->violation->epoch))
            break;
        replay->has_placed = true;
        terms_free(replay->terms);
    }
    replay->outcome = judge(check, frame, replay, engine);
    return replay;
}

Replay *replay_with_undef(Check *check, Frame *frame, const Inputs *inputs, Engine engine) {
    Replay *replay = replay_new(check, frame, inputs, engine);
    if (replay->has_placed ||
        (replay->outcome != OUTCOME_AGREES && replay->outcome != OUTCOME_UNDEFINED))
        return replay;
    check->has_exact_undef = true;
    Replay *exact = replay_new(check, frame, inputs, engine);
    check->has_exact_undef = exact->outcome == OUTCOME_DIFFERS;
    bool is_better = check->has_exact_undef || exact->has_placed;
    replay_free(is_better ? replay : exact);
    return is_better ? exact : replay;
}
