#include "verify/prove/meaning/subtarget.h"

bool step_asks_subtarget(const Step *step) {
    return step->kind == STEP_FACT || (step->kind == STEP_UNREAD && step->width == 32 &&
                                       g_str_has_suffix(step->text, GENERATION_CALL));
}

// Without the object that it is called on.
static const char *method_of(const Step *step) {
    const char *start = step->text + strlen(step->text);
    while (start > step->text && !strchr(">.", start[-1]))
        start--;
    return start;
}

static Term known_answer(const RuleRun *rule_run, const Step *step) {
    const ProveTarget *target = rule_run->rule_context->target;
    if (rule_run->vector_bytes && g_str_equal(step->text, VECTOR_LENGTH_CALL))
        return t_const(rule_run->terms, step->width, rule_run->vector_bytes);
    Term answer =
        target->ask_subtarget ? target->ask_subtarget(rule_run->terms, method_of(step)) : NULL;
    return answer && t_width(answer) == step->width ? answer : NULL;
}

Term subtarget_answer(const RuleRun *rule_run, const Step *step) {
    Term known = known_answer(rule_run, step);
    return known ? known : t_var(rule_run->terms, step->text, step->width, HINT_INTEGER);
}

static GPtrArray *questions_of(Arena *arena, const CxxCheck *checks, unsigned count) {
    GPtrArray *questions = arena_pointers(arena);
    for (unsigned c = 0; c < count; c++)
        for (unsigned i = 0; i < checks[c].code->count; i++)
            if (step_asks_subtarget(checks[c].code->steps[i]))
                g_ptr_array_add(questions, (void *)checks[c].code->steps[i]);
    return questions;
}

static GArray *needs_of(const RuleRun *rule_run, const Instruction *instruction) {
    return rule_conditions(rule_run->rule_context->set, rule_run->arena, instruction->record);
}

void subtarget_assume_features(PatternRun *source, const Instruction *instruction) {
    const char *features = source->rule_run->rule_context->target->optional_features;
    const GArray *needs = needs_of(source->rule_run, instruction);
    FOR_EACH (CxxCheck, need, needs)
        if (features && g_regex_match_simple(features, need->code->text, 0, 0))
            pattern_require(source, code_run(source, need, NULL, NULL), need->label);
}

static bool are_known(const RuleRun *rule_run, const GPtrArray *questions) {
    for (guint i = 0; i < questions->len; i++)
        if (!known_answer(rule_run, questions->pdata[i]))
            return false;
    return true;
}

static gboolean ask_the_same(const void *a, const void *b) {
    return g_str_equal(((const Step *)a)->text, ((const Step *)b)->text);
}

// One method that the target's table lacks may imply another, in C++ that was not read.
static bool may_follow_unseen(const RuleRun *rule_run, const CxxCheck *need) {
    const GArray *conditions = rule_run->conditions;
    GPtrArray *asked = questions_of(rule_run->arena, (CxxCheck *)conditions->data, conditions->len);
    GPtrArray *needed = questions_of(rule_run->arena, need, 1);
    bool asks_other = false;
    for (guint i = 0; i < asked->len; i++)
        asks_other |=
            !g_ptr_array_find_with_equal_func(needed, asked->pdata[i], ask_the_same, NULL);
    return asks_other && !(are_known(rule_run, asked) && are_known(rule_run, needed));
}

void subtarget_check(PatternRun *source, const Instruction *instruction) {
    RuleRun *rule_run = source->rule_run;
    // Such an intrinsic is named for an alias, which does not repeat its instruction's features.
    const PatternNode *root = source->root;
    if (root->kind == NODE_INTRINSIC &&
        (!root->instruction || record_integer(root->instruction->record, "isPseudo", 0)))
        subtarget_assume_features(source, instruction);
    const GArray *needs = needs_of(rule_run, instruction);
    FOR_EACH (CxxCheck, need, needs) {
        bool is_stated = false;
        FOR_EACH (CxxCheck, own, rule_run->conditions)
            is_stated |= g_str_equal(own->code->text, need->code->text);
        if (is_stated)
            continue;
        Term lacks = t_not(code_run(source, need, NULL, NULL));
        if (may_follow_unseen(rule_run, need))
            rule_run_doubt(rule_run, lacks,
                           arena_printf(rule_run->arena,
                                        "whether the subtarget has %s, which requires %s",
                                        instruction->name, need->label));
        else
            rule_run_violation(rule_run, "subtarget", lacks, NULL,
                               "%s requires %s, which the rule's predicates do not guarantee",
                               instruction->name, need->label);
    }
}
