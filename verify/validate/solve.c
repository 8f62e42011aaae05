// Puts questions about an obligation to the solver, an epoch at a time.
#include "support/clock.h"
#include "verify/validate/obligation.h"

static void release_solver(void *solver) {
    solver_free(solver);
}

// One epoch's question: its goal, and how many of the excuses apply.
typedef struct Stage {
    Term goal;
    unsigned excuses;
} Stage;

static GArray *stages_of(const GArray *conditions, const GArray *excuses) {
    g_autoptr(GArray) sorted = g_array_new(false, false, sizeof(Condition));
    conditions_add(sorted, conditions);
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

static Solution ask(Obligation *obligation, const Stage *stage, const GArray *excuses,
                    const GPtrArray *preferences, bool test_only) {
    g_autoptr(GPtrArray) assumptions = g_ptr_array_new();
    for (unsigned i = 0; i < stage->excuses; i++)
        g_ptr_array_add(assumptions, (void *)t_not(g_array_index(excuses, Condition, i).when));
    if (preferences)
        g_ptr_array_extend(assumptions, (GPtrArray *)preferences, NULL, NULL);
    Query query = obligation_query(obligation);
    query.goal = stage->goal;
    query.test_only = test_only;
    // Most answers need none of the rules of a legal layout, so each is added once it is broken.
    while (true) {
        query.assumptions = (const Term *)assumptions->pdata;
        query.assumption_count = assumptions->len;
        Solution solution = solver_find(obligation->solver, &query);
        if (solution.answer != ANSWER_FOUND ||
            !t_illegal_regions(t_owner(stage->goal), solution.inputs, assumptions))
            return solution;
        inputs_free(solution.inputs);
        if (clock_seconds() > obligation->deadline)
            return (Solution){ANSWER_UNKNOWN, .reason = "timeout"};
    }
}

static Solution find(Obligation *obligation, const GArray *conditions, const GArray *excuses,
                     const GPtrArray *preferences) {
    if (!obligation->solver)
        obligation->solver = arena_own(obligation->trace->arena, solver_new(), release_solver);
    g_autoptr(GArray) stages = stages_of(conditions, excuses);
    if (stages->len > 1 && has_choices(stages, excuses))
        join_stages(stages, excuses);
    Solution overall = {.answer = ANSWER_NONE};
    // With several stages, all are tested before the solver may spend its time on the first.
    bool tests_first = stages->len > 1 && !obligation->test_only;
    for (int round = !tests_first; round < 2; round++) {
        overall = (Solution){.answer = ANSWER_NONE};
        FOR_EACH (Stage, stage, stages) {
            if (t_is_false(stage->goal))
                continue;
            Solution solution =
                ask(obligation, stage, excuses, preferences, obligation->test_only || round == 0);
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

Solution obligation_find(Obligation *obligation, const GArray *conditions,
                         const GPtrArray *preferences) {
    return find(obligation, conditions, obligation->excuses, preferences);
}

Solution obligation_reach(Obligation *obligation, const GArray *conditions) {
    return find(obligation, conditions, obligation->undefined, NULL);
}
