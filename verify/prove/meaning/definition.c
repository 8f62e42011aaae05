// An instruction without a model does what its own Pattern says, and anything at all where that
// leaves the result open: a proof must hold whatever it does there, and so must a refutation.
#include "verify/prove/meaning/machine.h"

// What an instruction is given for one name in its Pattern.
typedef struct Binding {
    const char *name;
    unsigned input;
    const NodeValue *value;
} Binding;

static bool is_same_literal(const PatternNode *a, const PatternNode *b) {
    bool same = a->kind == b->kind && a->record == b->record && a->integer == b->integer &&
                a->child_count == b->child_count && !a->name && !b->name;
    for (unsigned i = 0; same && i < a->child_count; i++)
        same = is_same_literal(a->children[i], b->children[i]);
    return same;
}

// `formal` is an operand as the instruction's own rule passes it.
static bool bind(PatternRun *source, GArray *bindings, unsigned input, const PatternNode *formal,
                 const PatternNode *actual) {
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
static unsigned suitability(const Variant *variant, const GArray *bindings,
                            const PatternNode *use) {
    bool is_exact = !use->result_count || type_equal(variant->source->type, use->type);
    FOR_EACH (Binding, binding, bindings) {
        const PatternNode *leaf = node_find(variant->source, binding->name);
        const NodeValue *value = binding->value;
        if (!leaf || !value->lanes || value->complex || value_is_constant(value))
            continue;
        if (type_size(leaf->type) != type_size(value->type) && leaf->type.bits != 1)
            return 0;
        is_exact &= type_equal(leaf->type, value->type);
    }
    return 1 + is_exact;
}

static const Variant *choose_variant(RuleRun *rule_run, const GArray *variants,
                                     const GArray *bindings, const PatternNode *use) {
    g_autoptr(GPtrArray) chosen = g_ptr_array_new();
    for (unsigned wanted = 2; wanted && !chosen->len; wanted--) {
        FOR_EACH (Variant, variant, variants) {
            if (suitability(variant, bindings, use) == wanted)
                g_ptr_array_add(chosen, variant);
        }
    }
    if (!chosen->len)
        return NULL;
    unsigned index = rule_run->definition / rule_run->definition_count % chosen->len;
    rule_run->definition_count = MIN(rule_run->definition_count * chosen->len, G_MAXUINT16);
    return chosen->pdata[index];
}

// A constant of another width must keep its value, read as signed or as unsigned.
static const NodeValue *as_constant(Execution *execution, const Binding *binding, Type type) {
    Term bits = value_bits(binding->value);
    if (type_size(type) > MAX_WIDTH)
        return rule_run_refuse(execution->rule_run, "a constant of %s", type_name(type).text);
    Term resized = t_sext(bits, type_size(type));
    execution_fits(execution, binding->input,
                   t_or(t_eq(bits, t_sext(resized, t_width(bits))),
                        t_eq(bits, t_zext(resized, t_width(bits)))));
    return value_recast(value_scalar(resized, binding->value->form), type);
}

static const NodeValue *as_leaf(Execution *execution, const Binding *binding,
                                const PatternNode *leaf) {
    RuleRun *rule_run = execution->rule_run;
    const NodeValue *value = execution->inputs[binding->input] = binding->value;
    Record operand = execution->instruction->inputs[binding->input].record;
    if (value->complex && (leaf->kind == NODE_COMPLEX || type_equal(leaf->type, value->type)))
        return value;
    if (!type_has_values(leaf_type(leaf)))
        return rule_run_refuse(rule_run, "the type %s", type_name(leaf->type).text);
    if (node_is_constant(leaf) || node_is_symbol(leaf))
        execution_needs(execution, binding->input, true);
    else if (record_is(operand, "RegisterClass"))
        execution_needs(execution, binding->input, false);
    if (value_is_constant(value))
        return as_constant(execution, binding, leaf_type(leaf));
    return register_content(rule_run, value, leaf_type(leaf), NULL);
}

static void run_variant(Execution *execution, const Variant *variant, const GArray *bindings) {
    RuleRun *rule_run = execution->rule_run;
    PatternRun pattern = pattern_run_of(rule_run, variant->source, execution->instruction);
    for (unsigned i = 0; i < variant->result->child_count; i++)
        pattern.undoes_transform |= variant->result->children[i]->kind == NODE_TRANSFORM;
    FOR_EACH (Binding, binding, bindings) {
        const PatternNode *leaf = node_find(variant->source, binding->name);
        const NodeValue *value = leaf ? as_leaf(execution, binding, leaf) : NULL;
        if (!value)
            rule_run_refuse(rule_run, "an operand of %s that its Pattern lacks",
                            execution->instruction->name);
        g_hash_table_insert(pattern.names, (void *)binding->name, (void *)value);
    }
    const GArray *choices = pattern.chooser->open;
    guint earlier = choices->len;
    const NodeValue *value = pattern_run(&pattern, variant->source);
    for (guint i = earlier; i < choices->len; i++)
        rule_run_note_open(rule_run, pattern.defined, t_bool(rule_run->terms, false),
                           g_array_index(choices, Guess, i).choice);
    for (unsigned i = 0; value && i < MAX_RESULTS; i++, value = value->second)
        execution->outputs[i] = register_image(rule_run, pattern_settle(&pattern, value));
}

void definition_run(Execution *execution, PatternRun *source, const PatternNode *node) {
    RuleRun *rule_run = execution->rule_run;
    const Instruction *instruction = node->instruction;
    const RuleSet *set = rule_run->rule_context->set;
    RuleReading reading = {0};
    if (rule_is_in(set, instruction->record))
        reading = rule_read(set, rule_run->arena, instruction->record, rule_run->variant->mode);
    if (!reading.variants || !reading.variants->len) {
        rule_run_refuse(rule_run, "the instruction %s", instruction->name);
        return;
    }
    // Every variant passes its operands in the same way.
    const PatternNode *own = g_array_index(reading.variants, Variant, 0).result;
    GArray *bindings = arena_array(rule_run->arena, sizeof(Binding));
    for (unsigned i = 0; i < own->child_count; i++)
        if (!bind(source, bindings, i, own->children[i], node->children[i]))
            rule_run_refuse(rule_run, "%s with an operand that its Pattern does not cover",
                            instruction->name);
    const Variant *variant = rule_run_stopped(rule_run)
                                 ? NULL
                                 : choose_variant(rule_run, reading.variants, bindings, node);
    if (!variant) {
        rule_run_refuse(rule_run, "%s at types that its Pattern does not cover", instruction->name);
        return;
    }
    rule_run_assume(rule_run, "%s does what its Pattern says", instruction->name);
    run_variant(execution, variant, bindings);
    if (rule_run->never)
        rule_run->problem = arena_printf(rule_run->arena, "the Pattern of %s: %s",
                                         instruction->name, g_steal_pointer(&rule_run->never));
}
