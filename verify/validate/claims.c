#include "support/clock.h"
#include "verify/validate/check.h"

static int by_epoch(const void *a, const void *b) {
    return (int)((const Condition *)a)->epoch - (int)((const Condition *)b)->epoch;
}

static void append_all(GArray *to, const GArray *from) {
    if (from && from->len)
        g_array_append_vals(to, from->data, from->len);
    g_array_sort(to, by_epoch);
}

static void release_solver(void *solver) {
    solver_free(solver);
}

static Query with_guesses(const Behaviour *source) {
    const GArray *guesses = source->chooser.open;
    return (Query){.guesses = guesses ? (const Guess *)(void *)guesses->data : NULL,
                   .guess_count = guesses ? guesses->len : 0};
}

// A proof must not excuse the code by picking its way into what was not followed, so there the
// choices keep their guesses.
static GArray *not_followed(const Behaviour *source, const GArray *conditions) {
    GArray *pinned = arena_array(terms_arena(source->setting.terms), sizeof(Condition));
    append_all(pinned, conditions);
    Query query = with_guesses(source);
    FOR_EACH (Condition, condition, pinned)
        if (!source->setting.refuting)
            condition->when = solver_guessed(&query, condition->when);
    return pinned;
}

Claims *claims_new(const Behaviour *source, const GArray *extra, double deadline) {
    Arena *arena = terms_arena(source->setting.terms);
    Claims claims = {.solver = arena_own(arena, solver_new(), release_solver),
                     .source = source,
                     .undefined = arena_array(arena, sizeof(Condition)),
                     .cuts = not_followed(source, source->cuts),
                     .gaps = not_followed(source, source->gaps),
                     .excuses = arena_array(arena, sizeof(Condition)),
                     .deadline = deadline};
    append_all(claims.undefined, source->undefined);
    append_all(claims.undefined, extra);
    append_all(claims.excuses, claims.undefined);
    append_all(claims.excuses, claims.cuts);
    append_all(claims.excuses, claims.gaps);
    return arena_copy(arena, &claims, sizeof claims);
}

GArray *violation_conditions(const Trace *trace) {
    GArray *conditions = arena_array(trace->arena, sizeof(Condition));
    FOR_EACH (Violation, violation, trace->violations) {
        Condition condition = {violation->when, violation->epoch, violation->what};
        g_array_append_val(conditions, condition);
    }
    return conditions;
}

// One epoch's question: its goal, and how many of the excuses apply.
typedef struct Stage {
    Term goal;
    unsigned excuses;
} Stage;

static GArray *stages_of(const GArray *conditions, const GArray *excuses) {
    g_autoptr(GArray) sorted = g_array_new(false, false, sizeof(Condition));
    append_all(sorted, conditions);
    GArray *stages = g_array_new(false, false, sizeof(Stage));
    unsigned applying = 0;
    FOR_EACH (Condition, condition, sorted) {
        while (applying < excuses->len &&
               g_array_index(excuses, Condition, applying).epoch <= condition->epoch)
            applying++;
        Stage *last = stages->len ? &g_array_index(stages, Stage, stages->len - 1) : NULL;
        if (last && last->excuses == applying)
            last->goal = t_or(last->goal, condition->when);
        else
            g_array_append_val(stages, ((Stage){condition->when, applying}));
    }
    return stages;
}

static bool has_choices(const GArray *stages, const GArray *excuses) {
    bool found = false;
    FOR_EACH (Stage, stage, stages)
        found |= t_has_choice(stage->goal);
    FOR_EACH (Condition, excuse, excuses)
        found |= t_has_choice(excuse->when);
    return found;
}

// One pick of the choices must serve all epochs, so they cannot be asked about one by one.
static void join_stages(GArray *stages, const GArray *excuses) {
    Stage *first = &g_array_index(stages, Stage, 0);
    Term unexcused = t_like(first->goal, 1);
    unsigned done = first->excuses;
    FOR_EACH (Stage, stage, stages) {
        for (; done < stage->excuses; done++)
            unexcused = t_and(unexcused, t_not(g_array_index(excuses, Condition, done).when));
        first->goal = t_or(first->goal, t_and(unexcused, stage->goal));
    }
    g_array_set_size(stages, 1);
}

static Solution ask(const Claims *claims, const Stage *stage, const GArray *excuses,
                    const GPtrArray *preferences, bool test_only) {
    g_autoptr(GPtrArray) assumptions = g_ptr_array_new();
    for (unsigned i = 0; i < stage->excuses; i++)
        g_ptr_array_add(assumptions, (void *)t_not(g_array_index(excuses, Condition, i).when));
    if (preferences)
        g_ptr_array_extend(assumptions, (GPtrArray *)preferences, NULL, NULL);
    Query query = with_guesses(claims->source);
    query.goal = stage->goal;
    query.deadline = claims->deadline;
    query.test_only = test_only;
    // Most answers need none of the rules of a legal layout, so each is added once it is broken.
    while (true) {
        query.assumptions = (const Term *)assumptions->pdata;
        query.assumption_count = assumptions->len;
        Solution solution = solver_find(claims->solver, &query);
        if (solution.answer != ANSWER_FOUND ||
            !t_illegal_regions(t_owner(stage->goal), solution.inputs, assumptions))
            return solution;
        inputs_free(solution.inputs);
        if (clock_seconds() > claims->deadline)
            return (Solution){ANSWER_UNKNOWN, .reason = "timeout"};
    }
}

static Solution find(const Claims *claims, const GArray *conditions, const GArray *excuses,
                     const GPtrArray *preferences) {
    g_autoptr(GArray) stages = stages_of(conditions, excuses);
    if (stages->len > 1 && has_choices(stages, excuses))
        join_stages(stages, excuses);
    Solution overall = {.answer = ANSWER_NONE};
    // With several stages, all are tested before the solver may spend its time on the first.
    bool tests_first = stages->len > 1 && !claims->test_only;
    for (int round = !tests_first; round < 2; round++) {
        overall = (Solution){.answer = ANSWER_NONE};
        FOR_EACH (Stage, stage, stages) {
            if (t_is_false(stage->goal))
                continue;
            Solution solution =
                ask(claims, stage, excuses, preferences, claims->test_only || round == 0);
            if (solution.answer == ANSWER_FOUND)
                return solution;
            if (solution.answer == ANSWER_NONE)
                stage->goal = t_like(stage->goal, 0);
            else
                overall = solution;
        }
    }
    return overall;
}

Solution claims_find(const Claims *claims, const GArray *conditions, const GPtrArray *preferences) {
    return find(claims, conditions, claims->excuses, preferences);
}

Solution claims_reach(const Claims *claims, const GArray *conditions) {
    return find(claims, conditions, claims->undefined, NULL);
}
