// The symbolic check. It starts with cheap, optimistic settings, under which a proof is still a
// proof, and turns to a costlier one whenever a counterexample does not replay.
#include "support/clock.h"
#include "verify/validate/check.h"

enum { DEFAULT_UNROLL = 8, MAX_AUTOMATIC_UNROLL = 256, MAX_ATTEMPTS = 64 };
// Unless a bound was asked for, the share of the time limit that may go to raising it.
static const double DEEPENING_SHARE = 0.25;

typedef struct Care {
    unsigned unroll;
    unsigned spare_rounds; // that the machine code's loops get beyond the IR's
    bool is_exact, open_choices, uses_alias_rules;
} Care;

typedef struct Attempt {
    Check *check;
    const Behaviour *source;
    const Trace *trace;
    Claims *claims;
    bool none_finishes; // within the bound
} Attempt;

static Conclusion undecided(Verdict verdict, const char *reason) {
    return (Conclusion){.verdict = verdict, .reason = reason};
}

static Answer answer_of(Solution solution) {
    g_clear_pointer(&solution.inputs, inputs_free);
    return solution.answer;
}

// Inputs on which the proof stops short may still show a fault. `inputs` may be NULL.
static Conclusion test_beyond(const Attempt *attempt, const Inputs *inputs, Conclusion otherwise) {
    Check *check = attempt->check;
    g_autoptr(Replay) replay =
        inputs ? replay_new(check, check->frame, inputs, (Engine){.steps = LONG_RUN_STEPS / 100})
               : NULL;
    if (!replay || replay->outcome != OUTCOME_DIFFERS)
        return otherwise;
    return (Conclusion){.verdict = VERDICT_REFUTED,
                        .counterexample = g_steal_pointer(&replay),
                        .frame = check->frame};
}

// `proved` if nothing that has no model may be reached.
static Conclusion reach_gap(const Attempt *attempt, const GArray *gaps, bool is_source) {
    Solution solution =
        is_source ? claims_reach(attempt->claims, gaps) : claims_find(attempt->claims, gaps, NULL);
    g_autoptr(Inputs) inputs = solution.inputs;
    const char *what = NULL;
    FOR_EACH (Condition, gap, gaps)
        if (solution.answer != ANSWER_NONE && (!what || (inputs && t_evaluate(gap->when, inputs))))
            what = gap->what;
    if (!what)
        return undecided(VERDICT_PROVED, NULL);
    const char *reason = arena_printf(attempt->check->arena, "no model for %s", what);
    return test_beyond(attempt, inputs, undecided(VERDICT_UNSUPPORTED, reason));
}

static Conclusion conclude_without_fault(const Attempt *attempt, const Care *care) {
    const Behaviour *source = attempt->source;
    Conclusion gap = reach_gap(attempt, attempt->claims->gaps, true);
    if (gap.verdict == VERDICT_PROVED)
        gap = reach_gap(attempt, attempt->trace->gaps, false);
    if (gap.verdict != VERDICT_PROVED)
        return gap;
    Solution beyond = claims_reach(attempt->claims, attempt->claims->cuts);
    g_autoptr(Inputs) inputs = beyond.inputs;
    if (beyond.answer != ANSWER_NONE) {
        const char *reason =
            arena_printf(attempt->check->arena, "holds while no loop repeats more than %u time%s%s",
                         care->unroll, care->unroll == 1 ? "" : "s",
                         attempt->none_finishes ? ", but every input goes past that" : "");
        return test_beyond(
            attempt, inputs,
            (Conclusion){.verdict = VERDICT_BOUNDED, .reason = reason, .unroll = care->unroll});
    }
    g_autoptr(GArray) entry = g_array_new(false, false, sizeof(Condition));
    g_array_append_val(entry, ((Condition){t_bool(source->setting.terms, true), 0, NULL}));
    Answer is_defined =
        source->undefined->len ? answer_of(claims_reach(attempt->claims, entry)) : ANSWER_FOUND;
    if (is_defined == ANSWER_NONE)
        return undecided(VERDICT_VACUOUS, "the IR has undefined behaviour on every input");
    if (is_defined == ANSWER_UNKNOWN)
        return undecided(VERDICT_UNKNOWN,
                         "no fault, but no input was found on which the IR is defined");
    return undecided(VERDICT_PROVED, NULL);
}

static bool breaks(const Attempt *attempt, const Inputs *inputs, Clause clause) {
    Term any = t_bool(attempt->trace->terms, false);
    FOR_EACH (Violation, violation, attempt->trace->violations)
        if (violation->clause == clause)
            any = t_or(any, violation->when);
    return t_evaluate(any, inputs);
}

static bool turn_on(bool *setting) {
    bool was_on = *setting;
    *setting = true;
    return !was_on;
}

// Takes more care over whatever made `replay` a false lead. Returns false if nothing is left.
static bool take_more_care(const Attempt *attempt, const Replay *replay, Care *care) {
    if (replay->has_placed)
        return true;
    if (replay->outcome == OUTCOME_ALIASES)
        return turn_on(&care->uses_alias_rules);
    unsigned most_rounds = (care->unroll + 2) * (care->unroll + 2);
    if (breaks(attempt, replay->inputs, CLAUSE_HANG) && care->spare_rounds < most_rounds) {
        care->spare_rounds = 2 * care->spare_rounds + 1;
        return true;
    }
    bool misjudged = breaks(attempt, replay->inputs, CLAUSE_GUESS) ||
                     breaks(attempt, replay->inputs, CLAUSE_ACCESS);
    bool has_choices = attempt->source->chooser.choices || attempt->source->uses_undef;
    return (misjudged && turn_on(&care->is_exact)) ||
           (has_choices && turn_on(&care->open_choices)) || turn_on(&care->is_exact);
}

static const char *why_not_replayed(const Attempt *attempt, const Replay *replay) {
    if (replay->doubt)
        return replay->doubt;
    if (replay->outcome == OUTCOME_TOO_LONG)
        return "a possible counterexample takes too long to replay";
    if (breaks(attempt, replay->inputs, CLAUSE_HANG))
        return "the machine code's loops could not be bounded by the IR's";
    if (attempt->trace->lacks_invariant && breaks(attempt, replay->inputs, CLAUSE_GUESS))
        return "no invariant was found for the retry loop of an atomic update";
    if (replay->trace->leeway)
        return replay->trace->leeway;
    if (attempt->source->is_relaxed)
        return "the results differ, but fast-math flags may allow that";
    if (replay->outcome == OUTCOME_UNDEFINED && !attempt->source->chooser.choices)
        return "the code differs only on inputs that are undefined after a call";
    return "the solver's counterexample does not replay; it may turn on undef";
}

static Replay *replay_found(const Attempt *attempt, const GArray *violations, const Inputs *found) {
    Check *check = attempt->check;
    Engine engine = {.steps = LONG_RUN_STEPS};
    Replay *replay = (attempt->source->uses_undef ? replay_with_undef
                                                  : replay_new)(check, check->frame, found, engine);
    if (replay->has_placed || replay->outcome == OUTCOME_AGREES ||
        replay->outcome == OUTCOME_ALIASES)
        return replay;
    g_autoptr(Inputs) ordinary = find_ordinary(attempt->claims, violations, found);
    Replay *plainer = ordinary ? replay_new(check, check->frame, ordinary, engine) : NULL;
    bool is_better = plainer && (plainer->outcome == OUTCOME_DIFFERS ||
                                 (plainer->has_placed && replay->outcome != OUTCOME_DIFFERS));
    replay_free(is_better ? replay : plainer);
    return is_better ? plainer : replay;
}

static void keep_assumptions(Check *check, const GPtrArray *assumptions) {
    for (guint i = 0; i < assumptions->len; i++)
        g_ptr_array_add(check->assumptions, assumptions->pdata[i]);
}

typedef struct Explorer {
    const Check *check;
    const Care *care;
} Explorer;

static const Trace *explore(const Behaviour *source, void *context) {
    const Explorer *explorer = context;
    Limits limits = source->setting.limits;
    limits.unroll += explorer->care->spare_rounds;
    if (source->gave_up)
        limits.deadline = 0;
    return explorer->check->unit->target->explore(explorer->check->code, source, limits,
                                                  explorer->care->is_exact);
}

static bool start_attempt(Attempt *attempt, Terms *terms, const Care *care, double deadline) {
    Check *check = attempt->check;
    Limits limits = {care->unroll, SIZE_MAX, deadline};
    Setting setting = {.terms = terms,
                       .function = check->function,
                       .layout = &check->frame->layout,
                       .placement = check->frame->placement,
                       .limits = limits,
                       .open_choices = care->open_choices};
    attempt->trace = run_placed(setting, explore, &(Explorer){check, care});
    const Behaviour *source = attempt->source = attempt->trace->source;
    if (source->gave_up)
        return false;
    g_autoptr(GArray) conflicts = g_array_new(false, false, sizeof(Condition));
    if (care->uses_alias_rules)
        ir_alias_conflicts(source, conflicts);
    attempt->claims = claims_new(source, conflicts, deadline);
    attempt->claims->test_only = check->options->test_only;
    attempt->none_finishes = false;
    FOR_EACH (Condition, cut, source->cuts)
        attempt->none_finishes |= t_is_true(cut->when);
    keep_assumptions(check, source->assumptions);
    keep_assumptions(check, attempt->trace->assumptions);
    return !attempt->trace->gave_up;
}

static Conclusion prove_in_frame(Attempt *attempt, Care *care, double deadline) {
    Check *check = attempt->check;
    for (unsigned round = 0; round < MAX_ATTEMPTS; round++) {
        g_autoptr(Terms) terms = terms_new(NULL);
        terms_set_deadline(terms, deadline);
        if (!start_attempt(attempt, terms, care, deadline))
            return undecided(VERDICT_UNKNOWN, clock_seconds() > deadline
                                                  ? "timeout while following the paths"
                                                  : "too many paths to follow");
        const GArray *violations = violation_conditions(attempt->trace);
        Solution solution = claims_find(attempt->claims, violations, NULL);
        g_autoptr(Inputs) inputs = solution.inputs;
        if (solution.answer == ANSWER_NONE && trace_probes_choices(attempt->trace))
            return undecided(VERDICT_UNKNOWN,
                             "a long block of memory turns on a value that the IR leaves open");
        if (solution.answer == ANSWER_NONE)
            return conclude_without_fault(attempt, care);
        if (solution.answer == ANSWER_UNKNOWN)
            return undecided(VERDICT_UNKNOWN, solution.reason);
        g_autoptr(Replay) replay = replay_found(attempt, violations, inputs);
        if (replay->outcome == OUTCOME_DIFFERS)
            return (Conclusion){.verdict = VERDICT_REFUTED,
                                .counterexample = g_steal_pointer(&replay),
                                .frame = check->frame};
        if (!take_more_care(attempt, replay, care))
            return undecided(VERDICT_UNKNOWN, why_not_replayed(attempt, replay));
    }
    return undecided(VERDICT_UNKNOWN, "too many allocas to find a place for");
}

// Takes the stack pointer at each remainder by its region's alignment.
static Conclusion prove_within(Attempt *attempt, Care *care, double deadline) {
    Check *check = attempt->check;
    Frame *first = check->frame;
    const Region *stack = first->layout.stack;
    Conclusion weakest = prove_in_frame(attempt, care, deadline);
    for (uint32_t step = STACK_POINTER_STEP; stack && step < stack->alignment;
         step += STACK_POINTER_STEP) {
        if (weakest.verdict != VERDICT_PROVED && weakest.verdict != VERDICT_BOUNDED &&
            weakest.verdict != VERDICT_VACUOUS)
            break;
        check->frame = frame_new(check, first->layout.stack_pointer + step);
        Conclusion next = prove_in_frame(attempt, care, deadline);
        if (next.verdict != VERDICT_VACUOUS &&
            (next.verdict != VERDICT_PROVED || weakest.verdict == VERDICT_VACUOUS))
            weakest = next;
    }
    check->frame = first;
    return weakest;
}

Conclusion check_by_proof(Check *check) {
    unsigned asked = check->options->unroll, goal = asked ? asked : DEFAULT_UNROLL;
    double patience =
        asked ? check->deadline : check->start + DEEPENING_SHARE * (check->deadline - check->start);
    Attempt attempt = {.check = check};
    Care care = {0};
    Conclusion best = prove_within(&attempt, &care, check->deadline);
    while (best.verdict == VERDICT_BOUNDED && clock_seconds() < patience) {
        // A loop with a constant count is followed further, since a bound below it says little.
        if (care.unroll >= goal &&
            (asked || !attempt.none_finishes || care.unroll >= MAX_AUTOMATIC_UNROLL))
            break;
        care.unroll = care.unroll < goal ? CLAMP(2 * care.unroll, 1, goal) : 2 * care.unroll;
        Conclusion deeper = prove_within(&attempt, &care, patience);
        if (deeper.verdict == VERDICT_UNKNOWN)
            break;
        best = deeper;
    }
    return best;
}
