#include "verify/prove/prover.h"

#include "support/clock.h"
#include "verify/prove/explain.h"
#include "verify/prove/meaning/machine.h"
#include "verify/prove/witness/witness.h"
#include "verify/validate/certified.h"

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

bool prover_is_in_extension(const Prover *prover, Record rule) {
    const ProveTarget *target = prover->rule_context.target;
    return target->extension &&
           rule_find_record(prover->rule_context.set, rule, is_in_extension, target);
}

bool prover_is_definition(const Prover *prover, Record rule) {
    return !prover->rule_context.target->has_model && record_is(rule, "Instruction");
}

const char *prover_kind(const Prover *prover, Arena *arena, Record rule) {
    const char *kind = rule_find_record(prover->rule_context.set, rule, is_intrinsic, NULL)
                           ? "intrinsic"
                           : "generic";
    return prover_is_in_extension(prover, rule)
               ? arena_printf(arena, "%s-%s", prover->rule_context.target->extension, kind)
               : kind;
}

static Term constants_are(const RuleRun *rule_run, Constants wanted) {
    Term are = t_bool(rule_run->terms, true);
    FOR_EACH (Leaf, leaf, rule_run->leaves) {
        Term bits = leaf->value->lanes[0].bits;
        if (!leaf_is_number(rule_run, leaf) || t_width(bits) < 8 || wanted == CONSTANTS_ANY)
            continue;
        are = t_and(are, t_ult(t_like(bits, 2), t_offset(bits, 1)));
        if (wanted == CONSTANTS_SMALL && !type_is_float(leaf->value->type))
            are = t_and(are, t_ult(bits, t_like(bits, SMALL_CONSTANT)));
    }
    return are;
}

static void add_candidate(GPtrArray *candidates, const Decision *decision, const Inputs *inputs) {
    const char *ir = witness_build(decision->rule_run, decision->query.conditions, inputs);
    if (ir && candidates->len < MAX_CANDIDATES && !texts_contain(candidates, ir))
        texts_add(&candidates, ir);
}

static const Inputs *find_example(const RuleRun *rule_run, Term goal, Constants constants) {
    return rule_run_solve(rule_run, t_and(goal, constants_are(rule_run, constants)),
                          clock_seconds() + EXAMPLE_SECONDS)
        .inputs;
}

// Returns the inputs that make the best example.
static const Inputs *add_failing_candidates(GPtrArray *candidates, const Decision *decision) {
    const Inputs *best = NULL;
    for (Constants constants = 0; constants < CONSTANTS_END; constants++) {
        const Inputs *inputs =
            t_is_true(constants_are(decision->rule_run, constants))
                ? decision->inputs
                : find_example(decision->rule_run, rule_run_failure(decision->rule_run), constants);
        if (!inputs || !rule_query_fails_on(&decision->query, inputs))
            continue;
        add_candidate(candidates, decision, inputs);
        best = best ? best : inputs;
    }
    return best ? best : decision->inputs;
}

static void add_matching_candidate(GPtrArray *candidates, const Decision *decision) {
    for (Constants constants = 0; constants < CONSTANTS_END && !candidates->len; constants++) {
        const Inputs *inputs =
            find_example(decision->rule_run, rule_run_premise(decision->rule_run), constants);
        if (inputs)
            add_candidate(candidates, decision, inputs);
    }
}

static void set_verdict(Result *result, Verdict verdict, const char *reason) {
    result->verdict = verdict;

    text_set(&result->reason, reason);
}

// What stands in the way of a rule, whatever its variants say; or NULL.
static const char *obstacle_of(const Prover *prover, Arena *arena, Record rule) {
    const RuleContext *rule_context = &prover->rule_context;
    if (record_is(rule, "Instruction") &&
        !target_models(rule_context->target,
                       instruction_of(rule_context->set->records, arena, rule)))
        return "its instruction has no model, and a rule is not proved from itself";
    return NULL;
}

// Z3's models are replayed as any counterexample is.
static void replay_models(const Certificate *certificate, const GArray *decisions, Result *result,
                          GPtrArray *candidates, GString *report) {
    FOR_EACH_ITEM (Inputs, model, certificate->models) {
        FOR_EACH (Decision, decision, decisions) {
            if (!rule_query_fails_on(&decision->query, model))
                continue;
            set_verdict(result, VERDICT_REFUTED, NULL);
            add_candidate(candidates, decision, model);
            explain_refutation(decision, model, result, report);
            return;
        }
    }
}

static void decide_variants(const Prover *prover, const RuleReading *reading, Result *result,
                            GPtrArray *candidates, GString *report) {
    double deadline = clock_seconds() + prover->timeout_seconds;
    unsigned gravest = 0;
    g_autoptr(Arena) arena = arena_new();
    Certificate *certificate = certificate_new(arena, prover->certifier);
    GArray *decisions = arena_array(arena, sizeof(Decision));
    FOR_EACH (Variant, variant, reading->variants) {
        g_autoptr(Terms) terms = certificate_terms(certificate);
        Decision decision = rule_query_decide(
            terms, (RuleQuery){&prover->rule_context, variant, reading->conditions, 0, deadline});
        const Inputs *example =
            decision.inputs ? add_failing_candidates(candidates, &decision) : NULL;
        // That a variant has no operands says more than that another cannot be in the DAG.
        bool says_more = decision.verdict == VERDICT_VACUOUS &&
                         gravest == GRAVITY[VERDICT_VACUOUS] && !decision.rule_run->never;
        if (GRAVITY[decision.verdict] > gravest || says_more) {
            gravest = GRAVITY[decision.verdict];
            set_verdict(result, decision.verdict, decision.reason);
            if (example)
                explain_refutation(&decision, example, result, report);
        }
        const GPtrArray *assumptions = decision.rule_run->assumptions;
        for (guint i = 0; !decision.rule_run->problem && i < assumptions->len; i++)
            result_assume(result, assumptions->pdata[i]);
        certificate_add(
            certificate, terms,
            "where the rule matches and its source is defined, its instructions refine it");
        g_array_append_val(decisions, decision);
    }
    if (certificate && result->verdict == VERDICT_PROVED) {
        certificate_check(certificate, deadline);
        replay_models(certificate, decisions, result, candidates, report);
    }
    result_certify(result, certificate);
}

static void find_a_witness(const Prover *prover, const RuleReading *reading,
                           GPtrArray *candidates) {
    FOR_EACH (Variant, variant, reading->variants) {
        if (candidates->len)
            return;
        g_autoptr(Terms) terms = terms_new(NULL);
        Decision decision = {.query = {&prover->rule_context, variant, reading->conditions, 0, 0}};
        decision.rule_run = rule_query_run(terms, &decision.query, false);
        if (!decision.rule_run->never)
            add_matching_candidate(candidates, &decision);
    }
}

Result *prover_decide(const Prover *prover, Record rule) {
    g_autoptr(Arena) arena = arena_new();
    g_autoptr(GString) report = g_string_new(NULL);
    Result *result = struct_new(&RESULT_TYPE);
    GPtrArray *candidates = result->candidates = g_ptr_array_new_with_free_func(g_free);
    const char *obstacle = obstacle_of(prover, arena, rule);
    RuleReading reading = rule_read(prover->rule_context.set, arena, rule, NULL);
    if (obstacle)
        set_verdict(result, VERDICT_UNSUPPORTED, obstacle);
    else if (reading.problem)
        set_verdict(result, VERDICT_UNSUPPORTED, reading.problem);
    else if (!reading.variants->len)
        set_verdict(result, VERDICT_VACUOUS, reading.never);
    else
        decide_variants(prover, &reading, result, candidates, report);
    if (prover->wants_every_witness)
        find_a_witness(prover, &reading, candidates);
    if (report->len)
        text_set(&result->report, report->str);

    return result;
}
