#include "verify/prove/judge.h"

#include "support/clock.h"
#include "verify/prove/explain.h"
#include "verify/prove/meaning/machine.h"
#include "verify/prove/witness/witness.h"

enum { MAX_CANDIDATES = 6, SMALL_CONSTANT = 64, EXAMPLE_SECONDS = 1 };

// A rule has the gravest verdict of its variants.
static const unsigned GRAVITY[VERDICT_COUNT] = {[VERDICT_VACUOUS] = 1,
                                                [VERDICT_PROVED] = 2,
                                                [VERDICT_UNKNOWN] = 3,
                                                [VERDICT_UNSUPPORTED] = 4,
                                                [VERDICT_REFUTED] = 5};

// The DAG folds away a node whose constant is 0, 1 or -1, so an example is better without them.
typedef enum Constants { CONSTANTS_SMALL, CONSTANTS_PLAIN, CONSTANTS_ANY, CONSTANTS_END } Constants;

static bool is_intrinsic(Record record, G_GNUC_UNUSED const void *context) {
    return record_is(record, "Intrinsic");
}

static bool is_in_extension(Record record, const void *target) {
    return ((const ProveTarget *)target)->is_in_extension(record);
}

bool judge_is_in_extension(const Judge *judge, Record rule) {
    const ProveTarget *target = judge->theory.target;
    return target->extension && rule_find_record(judge->theory.set, rule, is_in_extension, target);
}

bool judge_is_definition(const Judge *judge, Record rule) {
    return !judge->theory.target->has_model && record_is(rule, "Instruction");
}

const char *judge_kind(const Judge *judge, Arena *arena, Record rule) {
    const char *kind =
        rule_find_record(judge->theory.set, rule, is_intrinsic, NULL) ? "intrinsic" : "generic";
    return judge_is_in_extension(judge, rule)
               ? arena_printf(arena, "%s-%s", judge->theory.target->extension, kind)
               : kind;
}

static Term constants_are(const Scene *scene, Constants wanted) {
    Term are = t_bool(scene->terms, true);
    FOR_EACH (Leaf, leaf, scene->leaves) {
        Term bits = leaf->value->lanes[0].bits;
        if (!leaf_is_number(scene, leaf) || t_width(bits) < 8 || wanted == CONSTANTS_ANY)
            continue;
        are = t_and(are, t_ult(t_like(bits, 2), t_offset(bits, 1)));
        if (wanted == CONSTANTS_SMALL && !type_is_float(leaf->value->type))
            are = t_and(are, t_ult(bits, t_like(bits, SMALL_CONSTANT)));
    }
    return are;
}

static void add_candidate(GPtrArray *candidates, const Ruling *ruling, const Inputs *inputs) {
    const char *ir = witness_build(ruling->scene, ruling->trial.conditions, inputs);
    if (ir && candidates->len < MAX_CANDIDATES && !texts_contain(candidates, ir))
        texts_add(&candidates, ir);
}

static const Inputs *find_example(const Scene *scene, Term goal, Constants constants) {
    return scene_solve(scene, t_and(goal, constants_are(scene, constants)),
                       clock_seconds() + EXAMPLE_SECONDS)
        .inputs;
}

// Returns the inputs that make the best example.
static const Inputs *add_failing_candidates(GPtrArray *candidates, const Ruling *ruling) {
    const Inputs *best = NULL;
    for (Constants constants = 0; constants < CONSTANTS_END; constants++) {
        const Inputs *inputs =
            t_is_true(constants_are(ruling->scene, constants))
                ? ruling->inputs
                : find_example(ruling->scene, scene_failure(ruling->scene), constants);
        if (!inputs || !trial_fails_on(&ruling->trial, inputs))
            continue;
        add_candidate(candidates, ruling, inputs);
        best = best ? best : inputs;
    }
    return best ? best : ruling->inputs;
}

static void add_matching_candidate(GPtrArray *candidates, const Ruling *ruling) {
    for (Constants constants = 0; constants < CONSTANTS_END && !candidates->len; constants++) {
        const Inputs *inputs = find_example(ruling->scene, scene_premise(ruling->scene), constants);
        if (inputs)
            add_candidate(candidates, ruling, inputs);
    }
}

static void set_verdict(Result *result, Verdict verdict, const char *reason) {
    result->verdict = verdict;

    text_set(&result->reason, reason);
}

// What stands in the way of a rule, whatever its variants say; or NULL.
static const char *obstacle_of(const Judge *judge, Arena *arena, Record rule) {
    const Theory *theory = &judge->theory;
    if (judge_is_in_extension(judge, rule))
        return arena_printf(
            arena, "no model of %s",
            (char *)arena_own(arena, g_ascii_strup(theory->target->extension, -1), g_free));
    if (record_is(rule, "Instruction") &&
        !target_models(theory->target, instruction_of(theory->set->records, arena, rule)))
        return "its instruction has no model, and a rule is not proved from itself";
    return NULL;
}

static void decide_variants(const Judge *judge, const Reading *reading, Result *result,
                            GPtrArray *candidates, GString *report) {
    double deadline = clock_seconds() + judge->timeout_seconds;
    unsigned gravest = 0;
    FOR_EACH (Variant, variant, reading->variants) {
        g_autoptr(Terms) terms = terms_new(NULL);
        Ruling ruling =
            trial_decide(terms, (Trial){&judge->theory, variant, reading->conditions, 0, deadline});
        const Inputs *example = ruling.inputs ? add_failing_candidates(candidates, &ruling) : NULL;
        if (GRAVITY[ruling.verdict] > gravest) {
            gravest = GRAVITY[ruling.verdict];
            set_verdict(result, ruling.verdict, ruling.reason);
            if (example)
                explain_refutation(&ruling, example, result, report);
        }
        const GPtrArray *assumptions = ruling.scene->assumptions;
        for (guint i = 0; !ruling.scene->problem && i < assumptions->len; i++)
            result_assume(result, assumptions->pdata[i]);
    }
}

static void find_a_witness(const Judge *judge, const Reading *reading, GPtrArray *candidates) {
    FOR_EACH (Variant, variant, reading->variants) {
        if (candidates->len)
            return;
        g_autoptr(Terms) terms = terms_new(NULL);
        Ruling ruling = {.trial = {&judge->theory, variant, reading->conditions, 0, 0}};
        ruling.scene = trial_stage(terms, &ruling.trial, false);
        if (!ruling.scene->never)
            add_matching_candidate(candidates, &ruling);
    }
}

Result *judge_rule(const Judge *judge, Record rule) {
    g_autoptr(Arena) arena = arena_new();
    g_autoptr(GString) report = g_string_new(NULL);
    Result *result = struct_new(&RESULT_TYPE);
    GPtrArray *candidates = result->candidates = g_ptr_array_new_with_free_func(g_free);
    const char *obstacle = obstacle_of(judge, arena, rule);
    Reading reading = rule_read(judge->theory.set, arena, rule, NULL);
    if (obstacle)
        set_verdict(result, VERDICT_UNSUPPORTED, obstacle);
    else if (reading.problem)
        set_verdict(result, VERDICT_UNSUPPORTED, reading.problem);
    else if (!reading.variants->len)
        set_verdict(result, VERDICT_VACUOUS, reading.never);
    else
        decide_variants(judge, &reading, result, candidates, report);
    if (judge->wants_every_witness)
        find_a_witness(judge, &reading, candidates);
    if (report->len)
        text_set(&result->report, report->str);

    return result;
}
