#include "verify/prove/meaning/rule_run.h"

#include "verify/prove/target.h"

static const char *format_list(RuleRun *rule_run, const char *format, va_list arguments)
    G_GNUC_PRINTF(2, 0);

static const char *format_list(RuleRun *rule_run, const char *format, va_list arguments) {
    return arena_own(rule_run->arena, g_strdup_vprintf(format, arguments), g_free);
}

static Side new_side(Arena *arena) {
    return (Side){.memory_accesses = arena_array(arena, sizeof(MemoryAccess)),
                  .events = arena_array(arena, sizeof(SideEffect)),
                  .chooser = {.open = arena_array(arena, sizeof(Guess))}};
}

RuleRun *rule_run_new(Terms *terms, const RuleContext *rule_context, const Variant *variant) {
    Arena *arena = terms_arena(terms);
    RuleRun *rule_run = ARENA_NEW(arena, RuleRun, 1);
    *rule_run = (RuleRun){.rule_context = rule_context,
                          .variant = variant,
                          .arena = arena,
                          .terms = terms,
                          .matches = t_bool(terms, true),
                          .misfit = t_bool(terms, false),
                          .undefined = t_bool(terms, false),
                          .source = new_side(arena),
                          .machine = new_side(arena),
                          .second_guesses = arena_array(arena, sizeof(Guess)),
                          .violations = arena_array(arena, sizeof(RuleViolation)),
                          .unread = arena_array(arena, sizeof(Unread)),
                          .leaves = arena_array(arena, sizeof(Leaf)),
                          .floats = arena_pointers(arena),
                          .assumptions = arena_pointers(arena),
                          .definition_count = 1,
                          .left_open = t_bool(terms, false),
                          .pattern_chooser = {.open = arena_array(arena, sizeof(Guess))}};
    rule_run->machine.chooser.input_name = "open";
    return rule_run;
}

const NodeValue *rule_run_refuse(RuleRun *rule_run, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    if (!rule_run_stopped(rule_run))
        rule_run->problem = format_list(rule_run, format, arguments);
    va_end(arguments);
    return NULL;
}

const NodeValue *rule_run_never(RuleRun *rule_run, const char *why) {
    if (!rule_run_stopped(rule_run))
        rule_run->never = why;
    return NULL;
}

void rule_run_assume(RuleRun *rule_run, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_ptr_array_add(rule_run->assumptions, (void *)format_list(rule_run, format, arguments));
    va_end(arguments);
}

Term rule_run_is_big_endian(RuleRun *rule_run) {
    const RuleContext *rule_context = rule_run->rule_context;
    if (rule_context->byte_order == BYTES_EITHER)
        return rule_run_unread(rule_run, "the target's byte order", "byte order", NULL, 1);
    if (rule_context->target == prove_target_generic())
        rule_run_assume(rule_run, "the target is %s-endian",
                        rule_context->byte_order ? "big" : "little");
    return t_bool(rule_run->terms, rule_context->byte_order == BYTES_BIG_ENDIAN);
}

void rule_run_need_lane_order(RuleRun *rule_run) {
    if (!t_is_false(rule_run_is_big_endian(rule_run)))
        rule_run_refuse(rule_run, "the order of lanes in a register of a big-endian target");
}

void rule_run_violation(RuleRun *rule_run, const char *clause, Term when, Term culprit,
                        const char *format, ...) {
    if (t_is_false(when))
        return;
    va_list arguments;
    va_start(arguments, format);
    RuleViolation fault = {clause, when, format_list(rule_run, format, arguments), culprit};
    va_end(arguments);
    g_array_append_val(rule_run->violations, fault);
}

void rule_run_doubt(RuleRun *rule_run, Term when, const char *text) {
    if (rule_run->unread_favours_rule || t_is_false(when))
        return;
    const char *name = arena_printf(rule_run->arena, "doubt.%u", rule_run->unread->len);
    Unread unread = {.variable = t_var(rule_run->terms, name, 1, HINT_INTEGER), text};
    g_array_append_val(rule_run->unread, unread);
    rule_run_violation(rule_run, "doubt", t_and(when, unread.variable), NULL, "%s", text);
}

Term rule_run_arbitrary(RuleRun *rule_run, unsigned width) {
    // With its width in its name, two rules can be run on one set of terms.
    const char *name = arena_printf(rule_run->arena, "any%u.%u", width, rule_run->fresh_count++);
    return t_var(rule_run->terms, name, width, HINT_INTEGER);
}

NodeValue *rule_run_arbitrary_value(RuleRun *rule_run, Type type) {
    NodeValue *value = value_blank(rule_run->terms, type);
    for (unsigned i = 0; i < type_lane_count(type); i++)
        value->lanes[i] = lane_of(rule_run_arbitrary(rule_run, type.bits));
    return value;
}

NodeValue *rule_run_freeze(RuleRun *rule_run, const NodeValue *value) {
    NodeValue *frozen = value_in_form(value, value->form);
    frozen->lanes = ARENA_NEW(rule_run->arena, Lane, type_lane_count(value->type));
    for (unsigned i = 0; i < type_lane_count(value->type); i++) {
        Lane lane = value->lanes[i];
        frozen->lanes[i] =
            lane_of(t_ite(lane.poison, rule_run_arbitrary(rule_run, value->type.bits), lane.bits));
    }
    return frozen;
}

Term rule_run_unread(RuleRun *rule_run, const char *text, const char *key, Term subject,
                     unsigned width) {
    Term variable = rule_run_arbitrary(rule_run, width);
    FOR_EACH (Unread, known, rule_run->unread) {
        if (key && g_strcmp0(known->key, key) == 0 && known->subject == subject &&
            t_width(known->variable) == width)
            return known->variable;
    }
    if (rule_run->unread_favours_rule)
        variable = t_choice(rule_run->terms, width, CHOICE_FIXED);
    Unread unread = {variable, text, key, subject, false};
    g_array_append_val(rule_run->unread, unread);
    return unread.variable;
}

void rule_run_note_open(RuleRun *rule_run, const Instruction *instruction, Term matters,
                        Term variable) {
    const char *text =
        arena_printf(rule_run->arena, "what the Pattern of %s leaves open", instruction->name);
    g_array_append_val(rule_run->unread, ((Unread){variable, text, .is_open = true}));
    rule_run->left_open = t_or(rule_run->left_open, matters);
}

// A concrete run must name its inputs as the symbolic one did, so each call takes a name.
Term rule_run_open(RuleRun *rule_run, const Instruction *instruction, Term matters,
                   unsigned width) {
    Term variable = rule_run_arbitrary(rule_run, width);
    if (t_is_false(matters))
        return variable;
    if (rule_run->unread_favours_rule)
        variable = t_choice(rule_run->terms, width, CHOICE_FIXED);
    rule_run_note_open(rule_run, instruction, matters, variable);
    return variable;
}

Term rule_run_register(RuleRun *rule_run, const char *name, unsigned width) {
    for (const FixedRegister *row = rule_run->rule_context->target->fixed_registers;
         row && row->name; row++)
        if (g_str_equal(row->name, name))
            return t_const(rule_run->terms, width, row->value);
    const char *text = arena_printf(rule_run->arena, "the register %s", name);
    return rule_run_unread(rule_run, text, text, NULL, width);
}

void rule_run_event(RuleRun *rule_run, Side *side, SideEffect event) {
    event.operands =
        arena_copy(rule_run->arena, event.operands, event.operand_count * sizeof(Term));
    g_array_append_val(side->events, event);
}
