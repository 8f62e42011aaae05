#include "verify/validate/obligation.h"

// No right translation takes this many more packets than the IR takes steps.
enum { SPARE_PACKETS = 100 * 1000, PACKETS_PER_STEP = 5000, PACKETS_PER_BYTE = 100 };
enum { HURRIED_DIVISOR = 100 };

static int by_epoch(const void *a, const void *b) {
    return (int)((const Condition *)a)->epoch - (int)((const Condition *)b)->epoch;
}

void conditions_add(GArray *to, const GArray *from) {
    if (from && from->len)
        g_array_append_vals(to, from->data, from->len);
    g_array_sort(to, by_epoch);
}

Query obligation_query(const Obligation *obligation) {
    const GArray *guesses = obligation->source->chooser.open;
    return (Query){.guesses = guesses ? (const Guess *)(void *)guesses->data : NULL,
                   .guess_count = guesses ? guesses->len : 0,
                   .deadline = obligation->deadline};
}

typedef struct MachineRunner {
    const Check *check;
    const Precision *precision;
    const ReplayMode *replay;
} MachineRunner;

static size_t most_packets(const Check *check, const Behaviour *source) {
    size_t packets = SPARE_PACKETS + PACKETS_PER_STEP * source->steps;
    // A memcpy is one step, and its code may be a loop over the bytes.
    FOR_EACH (Access, access, source->accesses)
        if (t_is_const(access->length))
            packets += PACKETS_PER_BYTE * (size_t)t_value(access->length);
    return packets / (check_is_hurried(check) ? HURRIED_DIVISOR : 1);
}

static const Trace *run_machine(const Behaviour *source, void *context) {
    const MachineRunner *runner = context;
    const Check *check = runner->check;
    const Target *target = check->unit->target;
    const ReplayMode *replay = runner->replay;
    Limits limits = source->setting.limits;
    limits.unroll += runner->precision->spare_rounds;
    limits.loops = runner->precision->machine_loops;
    if (replay && replay->is_qemu)
        return target->emulate(check->code, source, terms_inputs(source->setting.terms),
                               replay->watched, limits.deadline);
    if (replay)
        limits.steps = most_packets(check, source);
    else if (source->gave_up)
        limits.deadline = 0;
    return target->explore(check->code, source, limits, runner->precision->is_exact);
}

// A proof must not excuse the code by picking its way into what was not followed, so there the
// choices keep their guesses.
static GArray *not_followed(const Obligation *obligation, const GArray *conditions) {
    GArray *guessed = arena_array(obligation->trace->arena, sizeof(Condition));
    conditions_add(guessed, conditions);
    Query query = obligation_query(obligation);
    FOR_EACH (Condition, condition, guessed)
        if (!obligation->source->setting.refuting)
            condition->when = solver_guessed(&query, condition->when);
    return guessed;
}

Obligation *obligation_new(const Check *check, const StackLayout *stack_layout, Terms *terms,
                           const Precision *precision, const ReplayMode *replay, double deadline) {
    Arena *arena = terms_arena(terms);
    Obligation *obligation = ARENA_NEW(arena, Obligation, 1);
    obligation->deadline = deadline;

    // The IR runs first, and the machine code is held against what it did. To refute, the IR gets
    // every freedom that it might have. To prove, only those that it surely has.
    Setting setting = {.terms = terms,
                       .function = check->function,
                       .layout = &stack_layout->layout,
                       .placement = stack_layout->placement,
                       .limits = {precision->unroll, replay ? replay->steps : SIZE_MAX, deadline,
                                  precision->source_loops},
                       .refuting = replay,
                       .has_exact_undef = replay && check->has_exact_undef,
                       .keeps_values = replay && check->options->with_values,
                       .open_choices = precision->open_choices};
    const Trace *trace = obligation->trace =
        run_placed(setting, run_machine, &(MachineRunner){check, precision, replay});
    const Behaviour *source = obligation->source = trace->source;
    obligation->is_complete = !source->gave_up && !trace->gave_up;

    // Assumption A, that the regions lie legally, is in the terms themselves: see region.h.
    // Assumption B: the IR has no undefined behaviour.
    obligation->undefined = arena_array(arena, sizeof(Condition));
    if (precision->uses_alias_rules && obligation->is_complete)
        ir_alias_conflicts(source, obligation->undefined);
    conditions_add(obligation->undefined, source->undefined);
    // Assumption C: it stays within the loop bound, and within what has a model. Unless that is
    // shown of every input, the verdict is not `proved`.
    obligation->cuts = not_followed(obligation, source->cuts);
    obligation->gaps = not_followed(obligation, source->gaps);
    obligation->excuses = arena_array(arena, sizeof(Condition));
    conditions_add(obligation->excuses, obligation->undefined);
    conditions_add(obligation->excuses, obligation->cuts);
    conditions_add(obligation->excuses, obligation->gaps);

    // Clauses 3 to 16, which trace.h lists.
    FOR_EACH (Violation, violation, trace->violations) {
        GPtrArray **ways = &obligation->clauses[violation->clause];
        g_ptr_array_add(*ways ? *ways : (*ways = arena_pointers(arena)), violation);
    }
    return obligation;
}

const char *obligation_check_object(const Check *check, const char **signature) {
    const MachineCode *code = check->code;
    // Clause 1: the code is legal for the CPU.
    if (code->malformed) {
        *signature = code->malformed_kind;
        return arena_printf(check->arena, "%s: %s", code->malformed_kind, code->malformed);
    }
    // Clause 2: the globals are right. The list grows as their initialisers name more.
    const char *wrong = ir_check_symbol(check->function, check->function->value);
    for (guint i = 0; i < check->function->globals->len && !wrong; i++)
        wrong = ir_check_global(check->function, check->function->globals->pdata[i]);
    *signature = wrong ? WRONG_DATA : NULL;
    return wrong;
}

GArray *obligation_violations(const Obligation *obligation, Clause only) {
    GArray *conditions = arena_array(obligation->trace->arena, sizeof(Condition));
    for (Clause clause = 0; clause < CLAUSE_COUNT; clause++) {
        const GPtrArray *ways = obligation->clauses[clause];
        for (guint i = 0; ways && i < ways->len && (only == clause || only == CLAUSE_COUNT); i++) {
            const Violation *violation = ways->pdata[i];
            g_array_append_val(conditions,
                               ((Condition){violation->when, violation->epoch, violation->what}));
        }
    }
    return conditions;
}
