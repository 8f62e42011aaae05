#include "verify/prove/meaning/scene.h"

#include "verify/prove/target.h"

static const char *format_list(Scene *scene, const char *format, va_list arguments)
    G_GNUC_PRINTF(2, 0);

static const char *format_list(Scene *scene, const char *format, va_list arguments) {
    return arena_own(scene->arena, g_strdup_vprintf(format, arguments), g_free);
}

static Side new_side(Arena *arena) {
    return (Side){.touches = arena_array(arena, sizeof(Touch)),
                  .events = arena_array(arena, sizeof(Event)),
                  .chooser = {.open = arena_array(arena, sizeof(Guess))}};
}

Scene *scene_new(Terms *terms, const Theory *theory, const Variant *variant) {
    Arena *arena = terms_arena(terms);
    Scene *scene = ARENA_NEW(arena, Scene, 1);
    *scene = (Scene){.theory = theory,
                     .variant = variant,
                     .arena = arena,
                     .terms = terms,
                     .matches = t_bool(terms, true),
                     .undefined = t_bool(terms, false),
                     .source = new_side(arena),
                     .machine = new_side(arena),
                     .second_guesses = arena_array(arena, sizeof(Guess)),
                     .faults = arena_array(arena, sizeof(Fault)),
                     .unread = arena_array(arena, sizeof(Unread)),
                     .leaves = arena_array(arena, sizeof(Leaf)),
                     .floats = arena_pointers(arena),
                     .assumptions = arena_pointers(arena),
                     .definition_count = 1,
                     .left_open = t_bool(terms, false),
                     .pattern_chooser = {.open = arena_array(arena, sizeof(Guess))}};
    scene->machine.chooser.input_name = "open";
    return scene;
}

const Value *scene_refuse(Scene *scene, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    if (!scene_stopped(scene))
        scene->problem = format_list(scene, format, arguments);
    va_end(arguments);
    return NULL;
}

const Value *scene_never(Scene *scene, const char *why) {
    if (!scene_stopped(scene))
        scene->never = why;
    return NULL;
}

void scene_assume(Scene *scene, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_ptr_array_add(scene->assumptions, (void *)format_list(scene, format, arguments));
    va_end(arguments);
}

Term scene_is_big_endian(Scene *scene) {
    const Theory *theory = scene->theory;
    if (theory->byte_order == BYTES_EITHER)
        return scene_unread(scene, "the target's byte order", "byte order", NULL, 1);
    if (theory->target == prove_target_generic())
        scene_assume(scene, "the target is %s-endian", theory->byte_order ? "big" : "little");
    return t_bool(scene->terms, theory->byte_order == BYTES_BIG_ENDIAN);
}

void scene_need_lane_order(Scene *scene) {
    if (!t_is_false(scene_is_big_endian(scene)))
        scene_refuse(scene, "the order of lanes in a register of a big-endian target");
}

void scene_fault(Scene *scene, const char *clause, Term when, Term culprit, const char *format,
                 ...) {
    if (t_is_false(when))
        return;
    va_list arguments;
    va_start(arguments, format);
    Fault fault = {clause, when, format_list(scene, format, arguments), culprit};
    va_end(arguments);
    g_array_append_val(scene->faults, fault);
}

void scene_doubt(Scene *scene, Term when, const char *text) {
    if (scene->unread_favours_rule || t_is_false(when))
        return;
    const char *name = arena_printf(scene->arena, "doubt.%u", scene->unread->len);
    Unread unread = {.variable = t_var(scene->terms, name, 1, HINT_INTEGER), text};
    g_array_append_val(scene->unread, unread);
    scene_fault(scene, "doubt", t_and(when, unread.variable), NULL, "%s", text);
}

Term scene_arbitrary(Scene *scene, unsigned width) {
    return t_var(scene->terms, arena_printf(scene->arena, "any.%u", scene->fresh_count++), width,
                 HINT_INTEGER);
}

Value *scene_arbitrary_value(Scene *scene, Type type) {
    Value *value = value_blank(scene->terms, type);
    for (unsigned i = 0; i < type_lane_count(type); i++)
        value->lanes[i] = lane_of(scene_arbitrary(scene, type.bits));
    return value;
}

Value *scene_freeze(Scene *scene, const Value *value) {
    Value *frozen = value_in_form(value, value->form);
    frozen->lanes = ARENA_NEW(scene->arena, Lane, type_lane_count(value->type));
    for (unsigned i = 0; i < type_lane_count(value->type); i++) {
        Lane lane = value->lanes[i];
        frozen->lanes[i] =
            lane_of(t_ite(lane.poison, scene_arbitrary(scene, value->type.bits), lane.bits));
    }
    return frozen;
}

Term scene_unread(Scene *scene, const char *text, const char *key, Term subject, unsigned width) {
    Term variable = scene_arbitrary(scene, width);
    FOR_EACH (Unread, known, scene->unread) {
        if (key && g_strcmp0(known->key, key) == 0 && known->subject == subject &&
            t_width(known->variable) == width)
            return known->variable;
    }
    if (scene->unread_favours_rule)
        variable = t_choice(scene->terms, width, CHOICE_FIXED);
    Unread unread = {variable, text, key, subject, false};
    g_array_append_val(scene->unread, unread);
    return unread.variable;
}

void scene_note_open(Scene *scene, const Instruction *instruction, Term matters, Term variable) {
    const char *text =
        arena_printf(scene->arena, "what the Pattern of %s leaves open", instruction->name);
    g_array_append_val(scene->unread, ((Unread){variable, text, .is_open = true}));
    scene->left_open = t_or(scene->left_open, matters);
}

// A concrete run must name its inputs as the symbolic one did, so each call takes a name.
Term scene_open(Scene *scene, const Instruction *instruction, Term matters, unsigned width) {
    Term variable = scene_arbitrary(scene, width);
    if (t_is_false(matters))
        return variable;
    if (scene->unread_favours_rule)
        variable = t_choice(scene->terms, width, CHOICE_FIXED);
    scene_note_open(scene, instruction, matters, variable);
    return variable;
}

Term scene_register(Scene *scene, const char *name, unsigned width) {
    for (const FixedRegister *row = scene->theory->target->fixed_registers; row && row->name; row++)
        if (g_str_equal(row->name, name))
            return t_const(scene->terms, width, row->value);
    const char *text = arena_printf(scene->arena, "the register %s", name);
    return scene_unread(scene, text, text, NULL, width);
}

void scene_event(Scene *scene, Side *side, Event event) {
    event.operands = arena_copy(scene->arena, event.operands, event.operand_count * sizeof(Term));
    g_array_append_val(side->events, event);
}
