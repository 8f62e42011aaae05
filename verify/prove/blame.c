// An llc does not say which rules it used. So a rule is a suspect if the code has its instructions,
// and is blamed if it is wrong on operands that the run held. Of several, the one whose source is
// most like the IR is.
#include "verify/prove/blame.h"

#include "support/clock.h"
#include "support/text.h"
#include "verify/prove/explain.h"
#include "verify/prove/selection.h"
#include "verify/result/family.h"

enum { WORD_BITS = 32 };
static const double QUERY_SECONDS = 2;

static const StructMember BLAME_MEMBERS[] = {
    {MEMBER(Blame, location, TEXT)},   {MEMBER(Blame, name, TEXT)},
    {MEMBER(Blame, rule, TEXT)},       {MEMBER(Blame, origin, TEXT)},
    {MEMBER(Blame, family, TEXT)},     {MEMBER(Blame, is_in_multiclass, FLAG)},
    {MEMBER(Blame, refutation, TEXT)},
};
const StructType BLAME_TYPE = STRUCT_TYPE(Blame, BLAME_MEMBERS);

// Later steps fold these away, or write them in another way.
static const char MAY_VANISH[] = "^(?:COPY|IMPLICIT_DEF|REG_SEQUENCE|MOV)|_SUBREG$|_tfrsi$";

// The IR's words for a node or a condition code, where they are not its own name in lower case.
static const struct {
    const char *node, *words;
} IR_WORDS[] = {
    {"SRL|VLSR", "lshr"},
    {"SRA|VASR", "ashr"},
    {"VASL", "shl"},
    {"SETCC", "[if]cmp"},
    {"V?SELECT|SELECT_CC", "select"},
    {"SIGN_EXTEND\\w*", "sext"},
    {"ZERO_EXTEND", "zext"},
    {"ANY_EXTEND", "[sz]ext"},
    {"TRUNCATE", "trunc"},
    {"MULH[SU]", "mul"},
    {"FP_TO_SINT", "fptosi"},
    {"FP_TO_UINT", "fptoui"},
    {"SINT_TO_FP", "sitofp"},
    {"UINT_TO_FP", "uitofp"},
    {"FP_EXTEND", "fpext"},
    {"FP_ROUND", "fptrunc"},
    {"EXTRACT_VECTOR_ELT", "extractelement"},
    {"INSERT_VECTOR_ELT", "insertelement"},
    {"SPLAT_VECTOR", "shufflevector"},
    {"BRCOND", "br"},
    {"SETLT", "slt"},
    {"SETLE", "sle"},
    {"SETGT", "sgt"},
    {"SETGE", "sge"},
    {"SETO", "ord"},
    {"SETUO", "uno"},
};

// How well a variant of a rule fits the evidence.
typedef struct Fit {
    unsigned found, missing;               // its instructions, in the code
    unsigned operations, alien_operations; // its source's, in the IR and not
    bool has_wrong_step;
} Fit;

static bool is_in_ir(const PatternNode *node, const Evidence *evidence) {
    const char *opcode = node->opcode ? node->opcode : "";
    const char *name = strrchr(opcode, ':') ? strrchr(opcode, ':') + 1 : opcode;
    g_autofree char *words =
        node->kind == NODE_INTRINSIC
            ? text_replace("^int_", "", record_name(node->record))
            : g_ascii_strdown(name + (node->kind == NODE_CONDITION ? strlen("SET") : 0), -1);
    for (size_t i = 0; i < G_N_ELEMENTS(IR_WORDS); i++) {
        g_autofree char *whole = g_strdup_printf("^(?:%s)$", IR_WORDS[i].node);
        if (g_regex_match_simple(whole, name, 0, 0)) {
            g_free(words);
            words = g_strdup(IR_WORDS[i].words);
        }
    }
    g_autofree char *pattern = g_strdup_printf("^(?:%s)$", words);
    FOR_EACH_ITEM (char, operation, evidence->operations)
        if (g_regex_match_simple(pattern, operation, 0, 0))
            return true;
    return false;
}

static void fit_source(const PatternNode *node, const Evidence *evidence, Fit *fit) {
    if (node->kind == NODE_CONDITION || node->kind == NODE_INTRINSIC ||
        (node->kind == NODE_OPERATION && node->child_count))
        ++*(is_in_ir(node, evidence) ? &fit->operations : &fit->alien_operations);
    for (unsigned i = 0; i < node->child_count; i++)
        fit_source(node->children[i], evidence, fit);
}

static bool is_spelled(const Instruction *instruction, const char *mnemonic) {
    const char *syntax = record_text(instruction->record, "AsmString");
    if (!mnemonic || !syntax)
        return false;
    g_autofree char *word = g_regex_escape_string(mnemonic, -1);
    g_autofree char *pattern = g_strdup_printf("(?<![\\w$])%s(?![\\w.])", word);
    return g_regex_match_simple(pattern, syntax, 0, 0);
}

static void fit_result(const PatternNode *node, const Evidence *evidence, Fit *fit) {
    if (node->kind == NODE_INSTRUCTION) {
        const char *name = node->instruction->name;
        bool is_wrong_step = is_spelled(node->instruction, evidence->step->mnemonic);
        fit->has_wrong_step |= is_wrong_step;
        if (texts_contain(evidence->opcodes, name))
            fit->found++;
        else if (!is_wrong_step && !g_regex_match_simple(MAY_VANISH, name, 0, 0))
            fit->missing++;
    }
    for (unsigned i = 0; i < node->child_count; i++)
        fit_result(node->children[i], evidence, fit);
}

// Whether each 32 bits of `bits` are one of the numbers.
static Term is_among(Term bits, const GPtrArray *numbers, const GPtrArray *more) {
    Term all = t_bool(t_owner(bits), true);
    for (unsigned low = 0; low < t_width(bits); low += WORD_BITS) {
        Term part = t_slice(bits, low, MIN(WORD_BITS, t_width(bits) - low));
        Term any = t_not(t_bool(t_owner(bits), true));
        const GPtrArray *lists[] = {numbers, more};
        for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
            FOR_EACH_ITEM (char, number, lists[i])
                any = t_or(any, t_eq(part, t_like(part, g_ascii_strtoull(number, NULL, 16) &
                                                            bits_mask(t_width(part)))));
        all = t_and(all, any);
    }
    return all;
}

static Term has_operands_of_run(const RuleRun *run, const Evidence *evidence) {
    Term holds = t_bool(run->terms, true);
    FOR_EACH (Leaf, leaf, run->leaves) {
        bool is_number = leaf_is_number(run, leaf);
        // A rule that is known to have fired may have matched a constant that was folded.
        if (evidence->fired && leaf->value->form != FORM_REGISTER)
            continue;
        for (unsigned i = 0; i < type_lane_count(leaf->value->type); i++) {
            Term lane = leaf->value->lanes[i].bits;
            holds =
                t_and(holds, is_number ? is_among(lane, evidence->constants, NULL)
                                       : is_among(lane, evidence->values, evidence->step->words));
        }
    }
    return holds;
}

// Its source gives a value of the IR, and its instructions another, which the machine held.
static Term has_results_of_run(const RuleRun *run, const Evidence *evidence) {
    const NodeValue *source = run->source.value, *machine = run->machine.value;
    if (!source || !machine || source->type.lanes || !machine->lanes ||
        type_size(source->type) != type_size(machine->type))
        return t_bool(run->terms, false);
    Term expected = value_bits(source), actual = value_bits(machine);
    return t_and(t_ne(expected, actual), t_and(is_among(expected, evidence->values, NULL),
                                               is_among(actual, evidence->step->words, NULL)));
}

// The refutation of one variant on the run's values, or NULL.
static Result *refute(const SelectedRule *item, const RuleReading *reading, const Variant *variant,
                      const Evidence *evidence, bool needs_results) {
    g_autoptr(Terms) terms = terms_new(NULL);
    RuleQuery query = {&item->prover->rule_context, variant, reading->conditions, 0,
                       clock_seconds() + QUERY_SECONDS};
    Decision decision = rule_query_decide(terms, query);
    if (decision.verdict != VERDICT_REFUTED)
        return NULL;
    const RuleRun *run = decision.rule_run;
    Term goal = t_and(rule_run_failure(run), has_operands_of_run(run, evidence));
    if (needs_results)
        goal = t_and(goal, has_results_of_run(run, evidence));
    const Inputs *inputs = rule_run_solve(run, goal, clock_seconds() + QUERY_SECONDS).inputs;
    if (!inputs || !rule_query_fails_on(&decision.query, inputs))
        return NULL;
    g_autoptr(GString) report = g_string_new(NULL);
    Result *result = result_new(item->rule->name, item->rule->location, VERDICT_REFUTED);
    decision.keeps_inputs = true;
    explain_refutation(&decision, inputs, result, report);
    return result;
}

static bool has_wrong_multiclass(const GArray *rules, const Rule *rule) {
    unsigned refuted = 0, count = 0;
    FOR_EACH (SelectedRule, item, rules) {
        if (!rule->origin || g_strcmp0(rule->origin, item->rule->origin) != 0)
            continue;
        Prover quick = {item->prover->rule_context, .timeout_seconds = QUERY_SECONDS};
        g_autoptr(Result) result = prover_decide(&quick, item->rule->record);
        count++;
        refuted += result->verdict == VERDICT_REFUTED;
    }
    return multiclass_is_wrong(refuted, count);
}

static Blame *blame_new(const GArray *rules, const SelectedRule *item, Result *refutation) {
    g_autoptr(Arena) arena = arena_new();
    const RuleSet *set = item->prover->rule_context.set;
    const Rule *rule = item->rule;
    text_format(&refutation->rule, "%s => %s", rule_print_source(set, arena, rule->record),
                rule_print_result(set, arena, rule->record));
    g_autofree char *family = rule_family(refutation);
    g_autoptr(GString) text = g_string_new(NULL);
    const TextTable *operands = refutation->counterexample->operands;
    FOR_EACH_NAME (name, operands)
        g_string_append_printf(text, "%s%s = %s", text->len ? ", " : "for ", name,
                               text_table_get(operands, name));
    Blame *blame = struct_new(&BLAME_TYPE);
    text_set(&blame->location, rule->location);
    text_set(&blame->name, rule->name);
    text_set(&blame->rule, refutation->rule);
    text_set(&blame->origin, rule->origin);
    text_set(&blame->family, family);
    text_format(&blame->refutation, "%s%s%s", text->str, text->len ? ": " : "", refutation->reason);
    blame->is_in_multiclass = has_wrong_multiclass(rules, rule);
    return blame;
}

static bool is_in_code(Record record, const void *data) {
    const Evidence *evidence = data;
    const Instruction instruction = {.record = record};
    return record_is(record, "Instruction") &&
           (texts_contain(evidence->opcodes, record_label(record)) ||
            is_spelled(&instruction, evidence->step->mnemonic));
}

static bool is_suspect(const SelectedRule *item, const Evidence *evidence) {
    Record record = item->rule->record;
    if (evidence->fired)
        return texts_contain(evidence->fired, item->rule->name);
    return is_in_code(record, evidence) ||
           rule_find_record(item->prover->rule_context.set, record, is_in_code, evidence);
}

static int score_of(Fit fit) {
    enum { WRONG_STEP_WEIGHT = 8, OPERATION_WEIGHT = 2 };
    return WRONG_STEP_WEIGHT * fit.has_wrong_step + (int)fit.found +
           OPERATION_WEIGHT * ((int)fit.operations - (int)fit.alien_operations);
}

Blame *blame_find(const GArray *rules, const Evidence *evidence) {
    const SelectedRule *best = NULL;
    g_autoptr(Result) refutation = NULL;
    int best_score = INT_MIN;
    FOR_EACH (SelectedRule, item, rules) {
        if (!is_suspect(item, evidence))
            continue;
        g_autoptr(Arena) arena = arena_new();
        RuleReading reading =
            rule_read(item->prover->rule_context.set, arena, item->rule->record, NULL);
        FOR_EACH (Variant, variant, reading.variants) {
            Fit fit = {0};
            fit_source(variant->source, evidence, &fit);
            fit_result(variant->result, evidence, &fit);
            bool is_guess = !evidence->fired;
            if (score_of(fit) <= best_score || (is_guess && fit.missing))
                continue;
            // The DAG may have made the source out of other operations. Only values can show it.
            Result *result =
                refute(item, &reading, variant, evidence, is_guess && fit.alien_operations);
            if (!result)
                continue;
            struct_replace(&refutation, result);
            best = item;
            best_score = score_of(fit);
        }
    }
    return best ? blame_new(rules, best, refutation) : NULL;
}

bool blames_are_one_cause(const Blame *a, const Blame *b) {
    return g_str_equal(a->family, b->family) || g_str_equal(a->location, b->location) ||
           (a->is_in_multiclass && g_strcmp0(a->origin, b->origin) == 0);
}
