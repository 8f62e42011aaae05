#include "verify/prove/trial.h"

#include "support/clock.h"
#include "verify/prove/meaning/machine.h"

enum { MAX_DEFINITIONS = 64, REPLAY_SECONDS = 5, OPEN_SECONDS = 2 };

Scene *trial_stage(Terms *terms, const Trial *trial, bool unread_favours_rule) {
    Scene *scene = scene_new(terms, trial->theory, trial->variant);
    scene->definition = trial->definition;
    scene->unread_favours_rule = unread_favours_rule;
    scene_run(scene, trial->conditions);
    return scene;
}

Term scene_premise(const Scene *scene) {
    return t_and(scene->matches, t_not(scene->undefined));
}

Term scene_failure(const Scene *scene) {
    Term faulty = t_bool(scene->terms, false);
    FOR_EACH (Fault, fault, scene->faults) {
        faulty = t_or(faulty, fault->when);
    }
    return t_and(scene_premise(scene), faulty);
}

static const Value *first_stored(const Side *side) {
    FOR_EACH (Touch, touch, side->touches) {
        if (touch->stored)
            return touch->stored;
    }
    return NULL;
}

// Open bits are mostly the top of a lane, or all of it. The pick that explains the machine's lane
// is then just what the machine has there.
static void add_echo(Term choice, const Value *own, const Value *other, GHashTable *picks) {
    if (!own || !other || type_size(own->type) != type_size(other->type))
        return;
    unsigned bits = own->type.bits, width = t_width(choice);
    for (unsigned i = 0; width <= bits && i < type_lane_count(own->type); i++)
        if (t_mentions(own->lanes[i].bits, choice))
            g_hash_table_insert(picks, (void *)choice,
                                (void *)lanes_slice(other->lanes, (i + 1) * bits - width, width).bits);
}

static void add_echoes(const Scene *scene, const Value *expected, const Value *actual,
                       GHashTable *picks) {
    FOR_EACH (Guess, guess, scene->source.chooser.open) {
        add_echo(guess->choice, expected, actual, picks);
    }
}

// Instructions that are defined by the source's own nodes leave the same things open, in turn.
static void add_twins(const Scene *scene, GHashTable *picks) {
    const GArray *own = scene->source.chooser.open, *made = scene->machine.chooser.open;
    for (guint i = 0; i < MIN(own->len, made->len); i++) {
        Term choice = g_array_index(own, Guess, i).choice,
             twin = g_array_index(made, Guess, i).choice;
        if (t_width(choice) == t_width(twin))
            g_hash_table_insert(picks, (void *)choice, (void *)twin);
    }
}

// The reverse: where a Pattern leaves the machine's lane open, the source's would do.
static Term with_open_lanes_right(const Scene *scene, Term goal) {
    const Value *values[][2] = {{scene->source.value, scene->machine.value},
                                {first_stored(&scene->source), first_stored(&scene->machine)}};
    g_autoptr(GHashTable) picks = g_hash_table_new(NULL, NULL);
    FOR_EACH (Unread, unread, scene->unread) {
        for (size_t i = 0; unread->is_open && t_has_choice(unread->variable) && i < 2; i++)
            add_echo(unread->variable, values[i][1], values[i][0], picks);
    }
    return g_hash_table_size(picks) ? t_and(goal, t_substitute(goal, picks)) : goal;
}

// A goal that holds for every pick holds for these, so adding them changes no answer.
static Term with_likely_picks(const Scene *scene, Term goal) {
    goal = with_open_lanes_right(scene, goal);
    if (!scene->source.chooser.open->len)
        return goal;
    g_autoptr(GHashTable) signs = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) twins = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) echoes = g_hash_table_new(NULL, NULL);
    FOR_EACH (Guess, guess, scene->second_guesses) {
        g_hash_table_insert(signs, (void *)guess->choice, (void *)guess->value);
    }
    add_echoes(scene, scene->source.value, scene->machine.value, echoes);
    add_echoes(scene, first_stored(&scene->source), first_stored(&scene->machine), echoes);
    add_twins(scene, twins);
    return t_and(t_and(goal, t_substitute(goal, twins)),
                 t_and(t_substitute(goal, signs), t_substitute(goal, echoes)));
}

static void release_inputs(void *inputs) {
    inputs_free(inputs);
}

Solution scene_solve(const Scene *scene, Term goal, double deadline) {
    g_autoptr(Solver) solver = solver_new();
    const GArray *guesses = scene->source.chooser.open;
    Solution solution = solver_find(solver, &(Query){.goal = with_likely_picks(scene, goal),
                                                     .guesses = (Guess *)guesses->data,
                                                     .guess_count = guesses->len,
                                                     .deadline = deadline});
    if (solution.inputs)
        arena_own(scene->arena, solution.inputs, release_inputs);
    return solution;
}

bool trial_fails_on(const Trial *trial, const Inputs *inputs) {
    g_autoptr(Terms) terms = terms_new(inputs);
    const Scene *scene = trial_stage(terms, trial, true);
    return !scene_stopped(scene) &&
           scene_solve(scene, scene_failure(scene), clock_seconds() + REPLAY_SECONDS).answer ==
               ANSWER_FOUND;
}

static Ruling ruled(Ruling ruling, Verdict verdict, const char *reason) {
    ruling.verdict = verdict;
    ruling.reason = reason;
    return ruling;
}

static Ruling without_model(Ruling ruling, const char *what) {
    return ruled(ruling, VERDICT_UNSUPPORTED,
                 arena_printf(ruling.scene->arena, "no model of %s", what));
}

// Something unread on which a failure on `inputs` turns, or else that it mentions.
static const Unread *culprit_of(const Scene *scene, const Inputs *inputs) {
    static const Unread SOMETHING = {.text = "something that was not read"};
    Term failure = scene_failure(scene);
    const Unread *culprit = NULL;
    FOR_EACH (Unread, unread, scene->unread) {
        g_autoptr(GHashTable) flipped = g_hash_table_new(NULL, NULL);
        g_hash_table_insert(flipped, (void *)unread->variable, (void *)t_not(unread->variable));
        if (!t_evaluate(t_substitute(failure, flipped), inputs))
            return unread;
        if ((!culprit || (unread->is_open && !culprit->is_open)) &&
            t_mentions(failure, unread->variable))
            culprit = unread;
    }
    return culprit ? culprit : &SOMETHING;
}

// Operands that every Pattern covers are tried first: they need fewer choices, and show more.
static Solution find_sure_failure(const Scene *scene, double deadline) {
    Term failure = scene_failure(scene);
    Solution found = scene_solve(scene, t_and(failure, t_not(scene->left_open)), deadline);
    return found.answer == ANSWER_FOUND || t_is_false(scene->left_open)
               ? found
               : scene_solve(scene, failure, MIN(deadline, clock_seconds() + OPEN_SECONDS));
}

// The rule fails on `found` if what is unread goes against it.
static Ruling refute(Ruling ruling, Solution found) {
    const Scene *scene = ruling.scene;
    if (scene->opaque)
        return without_model(ruling, scene->opaque);
    if (scene->unread->len) {
        const Unread *culprit = culprit_of(scene, found.inputs);
        ruling.scene = trial_stage(scene->terms, &ruling.trial, true);
        found = find_sure_failure(ruling.scene, ruling.trial.deadline);
        ruling.is_open = found.answer != ANSWER_FOUND && culprit->is_open;
        if (found.answer != ANSWER_FOUND)
            return ruled(ruling, VERDICT_UNKNOWN,
                         arena_printf(scene->arena, "it depends on %s", culprit->text));
    }
    if (!trial_fails_on(&ruling.trial, found.inputs))
        return ruled(ruling, VERDICT_UNKNOWN, "a counterexample did not replay");
    ruling.inputs = found.inputs;
    return ruled(ruling, VERDICT_REFUTED, NULL);
}

static Ruling decide_once(Terms *terms, Trial trial) {
    Scene *scene = trial_stage(terms, &trial, false);
    Ruling ruling = {.trial = trial, .scene = scene};
    if (scene->never)
        return ruled(ruling, VERDICT_VACUOUS, scene->never);
    if (scene->problem)
        return without_model(ruling, scene->problem);
    // The source could otherwise choose its way out of being matched.
    if (t_has_choice(scene->matches))
        return without_model(ruling, "a predicate on bits that the DAG leaves open");

    Solution failure = scene_solve(scene, scene_failure(scene), trial.deadline);
    if (failure.answer == ANSWER_FOUND)
        return refute(ruling, failure);
    if (failure.answer == ANSWER_UNKNOWN)
        return ruled(ruling, VERDICT_UNKNOWN, failure.reason);
    Solution example = scene_solve(scene, scene_premise(scene), trial.deadline);
    if (example.answer == ANSWER_UNKNOWN)
        return ruled(ruling, VERDICT_UNKNOWN, example.reason);
    if (example.answer == ANSWER_NONE)
        return ruled(ruling, VERDICT_VACUOUS,
                     t_is_false(scene->undefined)
                         ? "no operands satisfy its predicates"
                         : "no operands satisfy its predicates and leave its source defined");
    return ruled(ruling, VERDICT_PROVED, NULL);
}

// An instruction does what every variant of its Pattern says, so one that proves the rule will do.
Ruling trial_decide(Terms *terms, Trial trial) {
    Ruling ruling = decide_once(terms, trial);
    unsigned count = ruling.scene->definition_count;
    while (ruling.verdict != VERDICT_PROVED && ruling.verdict != VERDICT_VACUOUS &&
           ++trial.definition < count) {
        if (trial.definition == MAX_DEFINITIONS)
            return ruled(ruling, VERDICT_UNKNOWN, "its instructions have too many definitions");
        Ruling other = decide_once(terms, trial);
        // One that says nothing of these operands yields to one that does.
        if (ruling.is_open || (other.verdict != VERDICT_REFUTED && !other.is_open))
            ruling = other;
    }
    return ruling;
}
