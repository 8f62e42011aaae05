// Predicates and transforms, from their steps to terms.
#include "backend/rules/code.h"
#include "verify/prove/target.h"

static Term disjoint_operands(const Use *use, const Value *value) {
    if (!node_is(use->node, "ISD::OR") || value->type.lanes)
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
    Frame *frame;
    const Check *check;
    const Node *subject;
    const Value *given;
} Running;

static const FactMeaning *fact_meaning(const Scene *scene, const char *name) {
    for (const FactMeaning *row = scene->theory->target->facts; row && row->name; row++)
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

// Code gives one answer for one constant, and for one address of a load or store. An instruction's
// Pattern shares the source's answer in that way. Other nodes each have their own.
static Term unread(const Running *running, const char *text, uint64_t place, unsigned width) {
    Frame *frame = running->frame;
    Scene *scene = frame->scene;
    const Node *node = running->subject;
    const Value *identity = running->given;
    if (node && node->access)
        identity = g_hash_table_lookup(frame->nodes, node->children[node->access->address_child]);
    bool is_constant = identity && value_is_constant(identity) && !(node && node->access);
    bool is_shared = is_constant ||
                     (node && node->access && (frame->defined || scene->source.touches->len == 1));
    const char *key =
        arena_printf(scene->arena, "%s %s %" G_GUINT64_FORMAT " %s %u", running->check->code->text,
                     text, place, node && node->access ? node->opcode : "",
                     node && node->access ? type_size(node->access->memory_type) : 0);
    return scene_unread(scene, arena_printf(scene->arena, "%s in %s", text, running->check->label),
                        is_shared ? key : NULL, is_shared ? identity->lanes[0].bits : NULL, width);
}

static Term fact_variable(Frame *frame, const Step *step) {
    Scene *scene = frame->scene;
    const Node *node = step->node;
    const char *name = !node        ? step->text
                       : node->name ? arena_printf(scene->arena, "%s $%s", step->text, node->name)
                                    : arena_printf(scene->arena, "%s #%u", step->text, node->slot);
    return t_var(scene->terms, name, 1, HINT_INTEGER);
}

Term access_is_simple(Frame *frame, const Node *node) {
    Term is_simple = t_bool(frame->scene->terms, false);
    for (unsigned c = 0; c < node->check_count; c++) {
        const Code *code = node->checks[c].code;
        for (unsigned i = 0; i < code->count; i++) {
            const Step *step = code->steps[i];
            if (step->kind != STEP_FACT || step->node != node)
                continue;
            if (g_str_equal(step->text, "isSimple"))
                is_simple = t_or(is_simple, fact_variable(frame, step));
            if (g_str_equal(step->text, "isVolatile"))
                is_simple = t_or(is_simple, t_not(fact_variable(frame, step)));
        }
    }
    return is_simple;
}

static Term fact(const Running *running, const Step *step) {
    Frame *frame = running->frame;
    Scene *scene = frame->scene;
    if (!step->node)
        return g_regex_match_simple(RELAXED_MATH, step->text, G_REGEX_CASELESS, 0)
                   ? unread(running, step->text, 0, 1)
                   : fact_variable(frame, step);
    bool is_own = step->node == running->subject;
    // How many uses a node has is no part of what an instruction does.
    if (frame->defined && g_str_equal(step->text, "hasOneUse"))
        return t_bool(scene->terms, true);
    if (!frame->defined && (g_strv_contains(USE_FACTS, step->text) ||
                            (is_own && (flag_of(step->text) || fact_meaning(scene, step->text)))))
        return fact_variable(frame, step);
    return unread(running, step->text, is_own ? 0 : 1 + step->index, 1);
}

static Term value_step(const Running *running, const Step *step) {
    const Value *value = step->node == running->subject
                             ? running->given
                             : g_hash_table_lookup(running->frame->nodes, step->node);
    if (!value || type_size(value->type) != step->width)
        return scene_unread(running->frame->scene, running->check->label, NULL, NULL, step->width);
    return value_bits(value);
}

static Term run_step(const Running *running, const Step *step, const Term *in) {
    switch (step->kind) {
    case STEP_CONSTANT:
        return t_const(running->frame->scene->terms, step->width, step->constant);
    case STEP_VALUE:
        return value_step(running, step);
    case STEP_FACT:
        return fact(running, step);
    case STEP_UNREAD:
        // A rule must hold on every subtarget that it applies to, so the generation is an input.
        if (!running->subject && g_str_has_suffix(step->text, "getGeneration()"))
            return t_var(running->frame->scene->terms, step->text, step->width, HINT_INTEGER);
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

Term code_run(Frame *frame, const Check *check, const Node *subject, const Value *given) {
    Running running = {frame, check, subject, given};
    const Code *code = check->code;
    Term *done = ARENA_NEW(frame->scene->arena, Term, code->count);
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
static const Value *with_poison(const Value *value, Term when, const Value *other) {
    Value *made = value_recast(value, value->type);
    made->second = value->second;
    for (unsigned i = 0; i < type_lane_count(value->type); i++)
        made->lanes[i].poison =
            t_or(made->lanes[i].poison, other ? t_and(when, other->lanes[i].poison) : when);
    return made;
}

static const Value *apply_fact(const Use *use, const Value *value, const Step *step) {
    Frame *frame = use->frame;
    Scene *scene = frame->scene;
    const FactMeaning *meaning = fact_meaning(scene, step->text);
    Term holds = fact_variable(frame, step);
    if (meaning && meaning->implies) {
        Term implied = value ? meaning->implies(use, value) : NULL;
        if (!implied)
            implied = scene_unread(scene, meaning->name, NULL, NULL, 1);
        frame_require(frame, t_or(t_not(holds), implied), meaning->name);
        scene_assume(scene, "%s", meaning->assumption);
    }
    if (value && use->node == frame->root && g_str_equal(step->text, "use_empty"))
        return with_poison(value, holds, NULL);
    Use flagged = *use;
    flagged.flags = flag_of(step->text);
    if (!flagged.flags || !value || !use->meaning || !use->meaning->lane)
        return value;
    const Value *strict = use_apply(&flagged);
    return strict ? with_poison(value, holds, strict) : NULL;
}

const Value *checks_apply(const Use *use, const Value *value) {
    const Node *node = use->node;
    Frame *frame = use->frame;
    for (unsigned c = 0; c < node->check_count; c++) {
        const Check *check = &node->checks[c];
        frame_require(frame, code_run(frame, check, node, value), check->label);
        for (unsigned i = 0; i < check->code->count && !frame->defined; i++) {
            const Step *step = check->code->steps[i];
            if (step->kind == STEP_FACT && step->node == node)
                value = apply_fact(use, value, step);
        }
    }
    return value;
}

void conditions_apply(Frame *frame, const GArray *conditions) {
    FOR_EACH (Check, check, conditions) {
        frame_require(frame, code_run(frame, check, NULL, NULL), check->label);
    }
}
