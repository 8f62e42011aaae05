#include "verify/prove/patch/new_fault.h"

#include "support/clock.h"
#include "verify/prove/explain.h"
#include "verify/prove/meaning/machine.h"
#include "verify/prove/witness/witness.h"

static bool access_alike(const AccessPattern *a, const AccessPattern *b) {
    if (!a || !b)
        return a == b;
    return type_equal(a->memory_type, b->memory_type) && a->extension == b->extension &&
           a->indexing == b->indexing;
}

// Whether two sources differ only in names and predicates. Notes what `a` calls each name of `b`.
static bool are_alike(const PatternNode *a, const PatternNode *b, GHashTable *names) {
    if (a->kind != b->kind || g_strcmp0(a->opcode, b->opcode) || a->integer != b->integer ||
        a->child_count != b->child_count || !type_equal(a->type, b->type) ||
        !type_equal(a->operand_type, b->operand_type) || !access_alike(a->access, b->access) ||
        (node_is_leaf(a) && !a->name != !b->name))
        return false;
    if (a->name && b->name) {
        const char *known = g_hash_table_lookup(names, b->name);
        if (known && !g_str_equal(known, a->name))
            return false;
        g_hash_table_insert(names, (void *)b->name, (void *)a->name);
    }
    for (unsigned i = 0; i < a->child_count; i++)
        if (!are_alike(a->children[i], b->children[i], names))
            return false;
    return true;
}

static void rename_nodes(PatternNode *node, GHashTable *names, GHashTable *seen) {
    if (!g_hash_table_add(seen, node))
        return;
    if (node->name && g_hash_table_contains(names, node->name))
        node->name = g_hash_table_lookup(names, node->name);
    for (unsigned i = 0; i < node->child_count; i++)
        rename_nodes(node->children[i], names, seen);
}

// Operands are inputs by name, so the two rules share them once they have the same names.
static bool share_operands(const Variant *variant, const Variant *old) {
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    if (!are_alike(variant->source, old->source, names))
        return false;
    rename_nodes((PatternNode *)old->source, names, seen);
    rename_nodes((PatternNode *)old->result, names, seen);
    return true;
}

// Of RuleQuery: the variants of a rule that are refuted.
static GArray *wrong_variants(Arena *arena, const Prover *prover, Record rule) {
    RuleReading reading = rule_read(prover->rule_context.set, arena, rule, NULL);
    GArray *wrong = arena_array(arena, sizeof(RuleQuery));
    double deadline = clock_seconds() + prover->timeout_seconds;
    FOR_EACH (Variant, variant, reading.variants) {
        g_autoptr(Terms) terms = terms_new(NULL);
        Decision decision = rule_query_decide(
            terms, (RuleQuery){&prover->rule_context, variant, reading.conditions, 0, deadline});
        if (decision.verdict == VERDICT_REFUTED)
            g_array_append_val(wrong, decision.query);
    }
    return wrong;
}

// With what it leaves open at its guesses. Where that is false, the rule was not surely wrong.
static Term old_failure(Terms *terms, const RuleQuery *query) {
    const RuleRun *rule_run = rule_query_run(terms, query, true);
    const GArray *guesses = rule_run->source.chooser.open;
    return solver_guessed(&(Query){.guesses = (Guess *)guesses->data, .guess_count = guesses->len},
                          rule_run_failure(rule_run));
}

static Result *show(const Decision *decision) {
    Result *result = result_new(NULL, NULL, VERDICT_REFUTED);
    g_autoptr(GString) report = g_string_new(NULL);
    explain_refutation(decision, decision->inputs, result, report);
    report_row(report, "before", "it was wrong too, but not on these operands");
    text_set(&result->report, report->str);
    result->candidates = g_ptr_array_new_with_free_func(g_free);
    const char *ir =
        witness_build(decision->rule_run, decision->query.conditions, decision->inputs);
    if (ir)
        texts_add(&result->candidates, ir);
    return result;
}

static Answer find_in_variant(const RuleQuery *query, const GArray *before, double deadline,
                              Result **found) {
    g_autoptr(Terms) terms = terms_new(NULL);
    RuleRun *rule_run = rule_query_run(terms, query, true);
    Term goal = rule_run_failure(rule_run);
    FOR_EACH (RuleQuery, old, before)
        if (share_operands(query->variant, old->variant))
            goal = t_and(goal, t_not(old_failure(terms, old)));
    Solution solution = rule_run_solve(rule_run, goal, deadline);
    if (solution.answer != ANSWER_FOUND)
        return solution.answer;
    if (!rule_query_fails_on(query, solution.inputs))
        return ANSWER_UNKNOWN;
    *found = show(&(Decision){VERDICT_REFUTED, .query = *query, .rule_run = rule_run,
                              .inputs = solution.inputs, .keeps_inputs = true});
    return ANSWER_FOUND;
}

Answer rule_find_new_fault(const Prover *prover, Record rule, const Prover *base_prover,
                           Record base_rule, Result **found) {
    g_autoptr(Arena) arena = arena_new();
    const GArray *now = wrong_variants(arena, prover, rule);
    const GArray *before = wrong_variants(arena, base_prover, base_rule);
    if (!now->len || !before->len)
        return ANSWER_UNKNOWN; // time ran out
    double deadline = clock_seconds() + prover->timeout_seconds;
    Answer answer = ANSWER_NONE;
    FOR_EACH (RuleQuery, query, now) {
        Answer own = find_in_variant(query, before, deadline, found);
        if (own == ANSWER_FOUND)
            return own;
        answer = own == ANSWER_UNKNOWN ? own : answer;
    }
    return answer;
}
