// An instruction without a model does what its own Pattern says, and anything at all where that
// leaves the result open: a proof must hold whatever it does there, and so must a refutation.
#include "verify/prove/meaning/machine.h"

// What an instruction is given for one name in its Pattern.
typedef struct Binding {
    const char *name;
    unsigned input;
    const Value *value;
} Binding;

static bool is_same_literal(const Node *a, const Node *b) {
    bool same = a->kind == b->kind && a->record == b->record && a->integer == b->integer &&
                a->child_count == b->child_count && !a->name && !b->name;
    for (unsigned i = 0; same && i < a->child_count; i++)
        same = is_same_literal(a->children[i], b->children[i]);
    return same;
}

// `formal` is an operand as the instruction's own rule passes it.
static bool bind(Frame *source, GArray *bindings, unsigned input, const Node *formal,
                 const Node *actual) {
    if (formal->kind == NODE_TRANSFORM)
        return actual->kind == NODE_TRANSFORM && actual->record == formal->record &&
               bind(source, bindings, input, formal->children[0], actual->children[0]);
    if (formal->kind != NODE_VALUE)
        return is_same_literal(formal, actual);
    Binding binding = {formal->name, input, result_run(source, actual)};
    g_array_append_val(bindings, binding);
    return binding.value;
}

// How well a variant's types suit the operands and the result: 0 for not at all.
static unsigned suitability(const Variant *variant, const GArray *bindings, const Node *use) {
    bool is_exact = !use->result_count || type_equal(variant->source->type, use->type);
    FOR_EACH (Binding, binding, bindings) {
        const Node *leaf = node_find(variant->source, binding->name);
        const Value *value = binding->value;
        if (!leaf || !value->lanes || value->complex || value_is_constant(value))
            continue;
        if (type_size(leaf->type) != type_size(value->type) && leaf->type.bits != 1)
            return 0;
        is_exact &= type_equal(leaf->type, value->type);
    }
    return 1 + is_exact;
}

static const Variant *choose_variant(Scene *scene, const GArray *variants, const GArray *bindings,
                                     const Node *use) {
    g_autoptr(GPtrArray) chosen = g_ptr_array_new();
    for (unsigned wanted = 2; wanted && !chosen->len; wanted--) {
        FOR_EACH (Variant, variant, variants) {
            if (suitability(variant, bindings, use) == wanted)
                g_ptr_array_add(chosen, variant);
        }
    }
    if (!chosen->len)
        return NULL;
    unsigned index = scene->definition / scene->definition_count % chosen->len;
    scene->definition_count = MIN(scene->definition_count * chosen->len, G_MAXUINT16);
    return chosen->pdata[index];
}

// A constant of another width must keep its value, read as signed or as unsigned.
static const Value *as_constant(Execution *execution, const Binding *binding, Type type) {
    Term bits = value_bits(binding->value);
    if (type_size(type) > MAX_WIDTH)
        return scene_refuse(execution->scene, "a constant of %s", type_name(type).text);
    Term resized = t_sext(bits, type_size(type));
    execution_fits(execution, binding->input,
                   t_or(t_eq(bits, t_sext(resized, t_width(bits))),
                        t_eq(bits, t_zext(resized, t_width(bits)))));
    return value_recast(value_scalar(resized, binding->value->form), type);
}

static const Value *as_leaf(Execution *execution, const Binding *binding, const Node *leaf) {
    Scene *scene = execution->scene;
    const Value *value = execution->inputs[binding->input] = binding->value;
    Record operand = execution->instruction->inputs[binding->input].record;
    if (value->complex && (leaf->kind == NODE_COMPLEX || type_equal(leaf->type, value->type)))
        return value;
    if (!type_has_values(leaf_type(leaf)))
        return scene_refuse(scene, "the type %s", type_name(leaf->type).text);
    if (node_is_constant(leaf) || node_is_symbol(leaf))
        execution_needs(execution, binding->input, true);
    else if (record_is(operand, "RegisterClass"))
        execution_needs(execution, binding->input, false);
    if (value_is_constant(value))
        return as_constant(execution, binding, leaf_type(leaf));
    return register_content(scene, value, leaf_type(leaf), NULL);
}

static void run_variant(Execution *execution, const Variant *variant, const GArray *bindings) {
    Scene *scene = execution->scene;
    Frame frame = frame_over(scene, variant->source, execution->instruction);
    for (unsigned i = 0; i < variant->result->child_count; i++)
        frame.undoes_transform |= variant->result->children[i]->kind == NODE_TRANSFORM;
    FOR_EACH (Binding, binding, bindings) {
        const Node *leaf = node_find(variant->source, binding->name);
        const Value *value = leaf ? as_leaf(execution, binding, leaf) : NULL;
        if (!value)
            scene_refuse(scene, "an operand of %s that its Pattern lacks",
                         execution->instruction->name);
        g_hash_table_insert(frame.names, (void *)binding->name, (void *)value);
    }
    const GArray *choices = frame.chooser->open;
    guint earlier = choices->len;
    const Value *value = frame_run(&frame, variant->source);
    for (guint i = earlier; i < choices->len; i++)
        scene_note_open(scene, frame.defined, t_bool(scene->terms, false),
                        g_array_index(choices, Guess, i).choice);
    for (unsigned i = 0; value && i < MAX_RESULTS; i++, value = value->second)
        execution->outputs[i] = register_image(scene, frame_settle(&frame, value));
}

void definition_run(Execution *execution, Frame *source, const Node *node) {
    Scene *scene = execution->scene;
    const Instruction *instruction = node->instruction;
    const RuleSet *set = scene->theory->set;
    Reading reading = {0};
    if (rule_is_in(set, instruction->record))
        reading = rule_read(set, scene->arena, instruction->record, scene->variant->mode);
    if (!reading.variants || !reading.variants->len) {
        scene_refuse(scene, "the instruction %s", instruction->name);
        return;
    }
    // Every variant passes its operands in the same way.
    const Node *own = g_array_index(reading.variants, Variant, 0).result;
    GArray *bindings = arena_array(scene->arena, sizeof(Binding));
    for (unsigned i = 0; i < own->child_count; i++)
        if (!bind(source, bindings, i, own->children[i], node->children[i]))
            scene_refuse(scene, "%s with an operand that its Pattern does not cover",
                         instruction->name);
    const Variant *variant =
        scene_stopped(scene) ? NULL : choose_variant(scene, reading.variants, bindings, node);
    if (!variant) {
        scene_refuse(scene, "%s at types that its Pattern does not cover", instruction->name);
        return;
    }
    scene_assume(scene, "%s does what its Pattern says", instruction->name);
    run_variant(execution, variant, bindings);
    if (scene->never)
        scene->problem = arena_printf(scene->arena, "the Pattern of %s: %s", instruction->name,
                                      g_steal_pointer(&scene->never));
}
