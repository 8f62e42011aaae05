// Predicates and transforms, from their steps to terms.
#include "backend/rules/code.h"
#include "verify/prove/meaning/subtarget.h"

static Term disjoint_operands(const Use *use, const NodeValue *value) {
    if (!node_is(use->node, "ISD::OR") || !value || value->type.lanes)
        return NULL;
    return t_is_zero(t_and(value_bits(use->in[0]), value_bits(use->in[1])));
}

static const FactMeaning OR_IS_ADD = {
    "isOrEquivalentToAdd(N)", disjoint_operands,
    "isOrEquivalentToAdd holds only if the operands share no bit"};

// How a node is used: either answer can be had, and it says nothing of the value.
static const char *const USE_FACTS[] = {
    "hasOneUse", "use_empty", "isa<ConstantSDNode>", "isDivergent", "isVolatile", "isSimple", NULL};

static const struct FlagFact {
    const char *name;
    ArithFlag flag;
} FLAG_FACTS[] = {
    {"hasNoUnsignedWrap", FLAG_NUW}, {"hasNoSignedWrap", FLAG_NSW}, {"hasExact", FLAG_EXACT},
    {"hasDisjoint", FLAG_DISJOINT},  {"hasNonNeg", FLAG_NNEG},      {"hasNoNaNs", FLAG_NNAN},
    {"hasNoInfs", FLAG_NINF},
};

// A subtarget predicate with one of these in it changes what floats mean.
static const char RELAXED_MATH[] = "unsafe|fast_?math|nonans|noinfs|nosignedzero|denorm|fpopfusion";

static Term (*const BINARY_STEPS[STEP_KIND_COUNT])(Term, Term) = {
    [STEP_ADD] = t_add,
    [STEP_SUBTRACT] = t_sub,
    [STEP_MULTIPLY] = t_mul,
    [STEP_UNSIGNED_DIVIDE] = t_udiv,
    [STEP_SIGNED_DIVIDE] = t_sdiv,
    [STEP_UNSIGNED_REMAINDER] = t_urem,
    [STEP_SIGNED_REMAINDER] = t_srem,
    [STEP_SHIFT_LEFT] = t_shl,
    [STEP_LOGICAL_SHIFT] = t_lshr,
    [STEP_ARITHMETIC_SHIFT] = t_ashr,
    [STEP_AND] = t_and,
    [STEP_OR] = t_or,
    [STEP_XOR] = t_xor,
    [STEP_EQUAL] = t_eq,
    [STEP_UNSIGNED_LESS] = t_ult,
    [STEP_SIGNED_LESS] = t_slt,
};

static Term (*const UNARY_STEPS[STEP_KIND_COUNT])(Term) = {
    [STEP_LEADING_ZEROS] = t_clz, [STEP_TRAILING_ZEROS] = t_ctz, [STEP_COUNT_ONES] = t_popcount};

typedef struct Running {
    PatternRun *pattern;
    const CxxCheck *check;
    const PatternNode *subject;
    const NodeValue *given;
} Running;

static const FactMeaning *fact_meaning(const RuleRun *rule_run, const char *name) {
    for (const FactMeaning *row = rule_run->rule_context->target->facts; row && row->name; row++)
        if (g_str_equal(row->name, name))
            return row;
    return g_str_equal(OR_IS_ADD.name, name) ? &OR_IS_ADD : NULL;
}

static ArithFlag flag_of(const char *name) {
    for (size_t i = 0; i < G_N_ELEMENTS(FLAG_FACTS); i++)
        if (g_str_equal(FLAG_FACTS[i].name, name))
            return FLAG_FACTS[i].flag;
    return 0;
}

// Only a selection of floats has just its result's sign to free.
static bool frees_sign(const Step *step) {
    return g_str_equal(step->text, "hasNoSignedZeros") && type_is_float(step->node->type) &&
           (node_is(step->node, "ISD::SELECT") || node_is(step->node, "ISD::VSELECT"));
}

// Code gives one answer for one constant, and for one address of a load or store. An instruction's
// Pattern shares the source's answer in that way. Other nodes each have their own.
static Term unread(const Running *running, const char *text, uint64_t place, unsigned width) {
    PatternRun *pattern = running->pattern;
    RuleRun *rule_run = pattern->rule_run;
    const PatternNode *node = running->subject;
    const NodeValue *identity = running->given;
    if (node && node->access)
        identity = g_hash_table_lookup(pattern->nodes, node->children[node->access->address_child]);
    bool is_constant = identity && value_is_constant(identity) && !(node && node->access);
    bool is_shared =
        is_constant ||
        (node && node->access && (pattern->defined || rule_run->source.memory_accesses->len == 1));
    const char *key = arena_printf(rule_run->arena, "%s %s %" G_GUINT64_FORMAT " %s %u",
                                   running->check->code->text, text, place,
                                   node && node->access ? node->opcode : "",
                                   node && node->access ? type_size(node->access->memory_type) : 0);
    return rule_run_unread(
        rule_run, arena_printf(rule_run->arena, "%s in %s", text, running->check->label),
        is_shared ? key : NULL, is_shared ? identity->lanes[0].bits : NULL, width);
}

static Term fact_variable(PatternRun *pattern, const Step *step) {
    RuleRun *rule_run = pattern->rule_run;
    const PatternNode *node = step->node;
    const char *name = node->name ? arena_printf(rule_run->arena, "%s $%s", step->text, node->name)
                                  : arena_printf(rule_run->arena, "%s #%u", step->text, node->slot);
    return t_var(rule_run->terms, name, 1, HINT_INTEGER);
}

Term access_is_simple(PatternRun *pattern, const PatternNode *node) {
    Term is_simple = t_bool(pattern->rule_run->terms, false);
    for (unsigned c = 0; c < node->check_count; c++) {
        const CxxCode *code = node->checks[c].code;
        for (unsigned i = 0; i < code->count; i++) {
            const Step *step = code->steps[i];
            if (step->kind != STEP_FACT || step->node != node)
                continue;
            if (g_str_equal(step->text, "isSimple"))
                is_simple = t_or(is_simple, fact_variable(pattern, step));
            if (g_str_equal(step->text, "isVolatile"))
                is_simple = t_or(is_simple, t_not(fact_variable(pattern, step)));
        }
    }
    return is_simple;
}

static Term fact(const Running *running, const Step *step) {
    PatternRun *pattern = running->pattern;
    RuleRun *rule_run = pattern->rule_run;
    if (!step->node)
        return g_regex_match_simple(RELAXED_MATH, step->text, G_REGEX_CASELESS, 0)
                   ? unread(running, step->text, 0, 1)
                   : subtarget_answer(rule_run, step);
    bool is_own = step->node == running->subject;
    // How many uses a node has is no part of what an instruction does.
    if (pattern->defined && g_str_equal(step->text, "hasOneUse"))
        return t_bool(rule_run->terms, true);
    if (!pattern->defined && (g_strv_contains(USE_FACTS, step->text) ||
                              (is_own && (flag_of(step->text) || frees_sign(step) ||
                                          fact_meaning(rule_run, step->text)))))
        return fact_variable(pattern, step);
    return unread(running, step->text, is_own ? 0 : 1 + step->index, 1);
}

static Term value_step(const Running *running, const Step *step) {
    const NodeValue *value = step->node == running->subject
                                 ? running->given
                                 : g_hash_table_lookup(running->pattern->nodes, step->node);
    if (!value || type_size(value->type) != step->width)
        return rule_run_unread(running->pattern->rule_run, running->check->label, NULL, NULL,
                               step->width);
    return value_bits(value);
}

static Term run_step(const Running *running, const Step *step, const Term *in) {
    switch (step->kind) {
    case STEP_CONSTANT:
        return t_const(running->pattern->rule_run->terms, step->width, step->constant);
    case STEP_VALUE:
        return value_step(running, step);
    case STEP_FACT:
        return fact(running, step);
    case STEP_UNREAD:
        if (!running->subject && step_asks_subtarget(step))
            return subtarget_answer(running->pattern->rule_run, step);
        return unread(running, step->text, step->constant, step->width);
    case STEP_ZERO_EXTEND:
        return t_zext(in[0], step->width);
    case STEP_SIGN_EXTEND:
        return t_sext(in[0], step->width);
    case STEP_SELECT:
        return t_ite(in[0], in[1], in[2]);
    default:
        return UNARY_STEPS[step->kind] ? UNARY_STEPS[step->kind](in[0])
                                       : BINARY_STEPS[step->kind](in[0], in[1]);
    }
}

Term code_run(PatternRun *pattern, const CxxCheck *check, const PatternNode *subject,
              const NodeValue *given) {
    Running running = {pattern, check, subject, given};
    const CxxCode *code = check->code;
    Term *done = ARENA_NEW(pattern->rule_run->arena, Term, code->count);
    for (unsigned i = 0; i < code->count; i++) {
        const Step *step = code->steps[i];
        Term in[3] = {0};
        for (unsigned j = 0; j < step->operand_count; j++)
            in[j] = done[step->operands[j]->index];
        done[i] = run_step(&running, step, in);
    }
    return done[code->count - 1];
}

// `value`, and where `when` holds, poison in each lane in which `other` is; NULL stands for all.
static const NodeValue *with_poison(const NodeValue *value, Term when, const NodeValue *other) {
    NodeValue *made = value_recast(value, value->type);
    made->second = value->second;
    for (unsigned i = 0; i < type_lane_count(value->type); i++)
        made->lanes[i].poison =
            t_or(made->lanes[i].poison, other ? t_and(when, other->lanes[i].poison) : when);
    return made;
}

static const NodeValue *with_free_sign(Chooser *chooser, const NodeValue *value, Term when) {
    NodeValue *made = value_recast(value, value->type);
    for (Lane *lane = made->lanes; lane < made->lanes + type_lane_count(value->type); lane++)
        lane->bits = t_ite(when, float_flags_sign(chooser, lane->bits, FLAG_NSZ), lane->bits);
    return made;
}

static const NodeValue *apply_fact(const Use *use, const NodeValue *value, const Step *step) {
    PatternRun *pattern = use->pattern;
    RuleRun *rule_run = pattern->rule_run;
    const FactMeaning *meaning = fact_meaning(rule_run, step->text);
    Term holds = fact_variable(pattern, step);
    if (meaning && meaning->implies) {
        Term implied = meaning->implies(use, value);
        if (!implied)
            implied = rule_run_unread(rule_run, meaning->name, NULL, NULL, 1);
        pattern_require(pattern, t_or(t_not(holds), implied), meaning->name);
        rule_run_assume(rule_run, "%s", meaning->assumption);
    }
    if (value && use->node == pattern->root && g_str_equal(step->text, "use_empty"))
        return with_poison(value, holds, NULL);
    if (value && frees_sign(step))
        return with_free_sign(pattern->chooser, value, holds);
    Use flagged = *use;
    flagged.flags = flag_of(step->text);
    if (!flagged.flags || !value || !use->meaning || !use->meaning->lane)
        return value;
    const NodeValue *strict = use_apply(&flagged);
    return strict ? with_poison(value, holds, strict) : NULL;
}

const NodeValue *checks_apply(const Use *use, const NodeValue *value) {
    const PatternNode *node = use->node;
    PatternRun *pattern = use->pattern;
    for (unsigned c = 0; c < node->check_count; c++) {
        const CxxCheck *check = &node->checks[c];
        pattern_require(pattern, code_run(pattern, check, node, value), check->label);
        for (unsigned i = 0; i < check->code->count && !pattern->defined; i++) {
            const Step *step = check->code->steps[i];
            if (step->kind == STEP_FACT && step->node == node)
                value = apply_fact(use, value, step);
        }
    }
    return value;
}

void conditions_apply(PatternRun *pattern, const GArray *conditions) {
    FOR_EACH (CxxCheck, check, conditions) {
        pattern_require(pattern, code_run(pattern, check, NULL, NULL), check->label);
    }
}
