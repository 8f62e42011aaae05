// Walks a result: its operands, transforms and instructions.
#include "verify/prove/meaning/machine.h"

#include "verify/prove/meaning/subtarget.h"

bool target_models(const ProveTarget *target, const Instruction *instruction) {
    return target->has_model && target->has_model(instruction);
}

static bool is_intrinsic(const Execution *execution) {
    return execution->side == &execution->rule_run->source;
}

void execution_needs(Execution *execution, unsigned input, bool is_immediate) {
    RuleRun *rule_run = execution->rule_run;
    const NodeValue *value = execution->inputs[input];
    bool suits = is_immediate ? value_is_constant(value)
                              : !value_is_constant(value) || value->form == FORM_CONSTANT;
    // A constant that is to go in a register would be selected by this very rule.
    if (suits && !is_immediate && value == rule_run->source.value)
        rule_run_refuse(rule_run, "a result that holds its own source");
    if (!suits && !is_intrinsic(execution))
        rule_run_violation(rule_run, "operand", t_bool(rule_run->terms, true), NULL,
                           "$%s of %s is given %s", execution->instruction->inputs[input].name,
                           execution->instruction->name,
                           is_immediate ? "a register, and takes an immediate"
                                        : "an immediate, and takes a register");
}

void execution_fits(Execution *execution, unsigned input, Term fits) {
    RuleRun *rule_run = execution->rule_run;
    const Operand *operand = &execution->instruction->inputs[input];
    if (is_intrinsic(execution)) {
        rule_run->misfit = t_or(rule_run->misfit, t_not(fits));
        return;
    }
    rule_run_violation(rule_run, "immediate", t_not(fits), value_bits(execution->inputs[input]),
                       "the %s field of %s cannot hold", record_label(operand->record),
                       execution->instruction->name);
}

// An intrinsic passes a predicate as an i32.
const NodeValue *intrinsic_run(const Use *use) {
    PatternRun *pattern = use->pattern;
    RuleRun *rule_run = pattern->rule_run;
    const PatternNode *node = use->node;
    const ProveTarget *target = rule_run->rule_context->target;
    Execution execution = {.rule_run = rule_run,
                           pattern->side,
                           node->instruction,
                           ARENA_NEW(rule_run->arena, const NodeValue *,
                                     MAX(node->child_count, node->instruction->input_count))};
    unsigned count = node->child_count;
    for (unsigned i = 0; i < count; i++)
        execution.inputs[i] = register_image(rule_run, use->in[i]);
    if (target->order_arguments)
        count = target->order_arguments(&execution, count);
    if (count != node->instruction->input_count ||
        node->result_count != node->instruction->output_count)
        return rule_run_refuse(rule_run, "%s, whose operands are not those of %s", node->opcode,
                               node->instruction->name);
    subtarget_assume_features(pattern, node->instruction);
    rule_run_assume(rule_run, "%s means what %s does", node->opcode, node->instruction->name);
    target->run(&execution);
    NodeValue *results[MAX_RESULTS] = {0};
    for (unsigned i = 0; i < node->result_count && !rule_run_stopped(rule_run); i++) {
        const NodeValue *output = execution.outputs[i];
        if (type_size(output->type) == target->predicate_bits && node->types[i].bits > 1)
            output =
                value_scalar(t_zext(value_bits(output), type_size(node->types[i])), FORM_REGISTER);
        results[i] = (NodeValue *)register_content(rule_run, output, node->types[i], NULL);
    }
    if (results[0])
        results[0]->second = results[1];
    return results[0];
}

static const NodeValue *run_reference(PatternRun *source, const PatternNode *node) {
    RuleRun *rule_run = source->rule_run;
    const PatternNode *matched = node_find(source->root, node->name);
    const NodeValue *value = g_hash_table_lookup(source->names, node->name);
    if (!value)
        return rule_run_refuse(rule_run, "a type or a condition as an operand");
    if (matched == source->root && (!node_is_leaf(matched) || matched->kind == NODE_VALUE))
        return rule_run_refuse(rule_run, "a result that holds its own source");
    value = value->yield ? value->yield : value;
    if (node->as_immediate && value->form == FORM_CONSTANT && !value->complex)
        return value_in_form(value, FORM_IMMEDIATE);
    return value->form == FORM_REGISTER ? register_image(rule_run, value) : value;
}

static const NodeValue *run_transform(PatternRun *source, const PatternNode *node) {
    RuleRun *rule_run = source->rule_run;
    const PatternNode *child = node->children[0];
    const NodeValue *given = result_run(source, child);
    if (!given || !given->lanes)
        return rule_run_refuse(rule_run, "a transform of something that has no value");
    const PatternNode *subject =
        child->kind == NODE_VALUE ? node_find(source->root, child->name) : child;
    CxxCheck check = {record_label(node->record), node->transform};
    if (code_has(node->transform, STEP_VALUE) && !value_is_constant(given))
        return rule_run_refuse(rule_run, "the transform %s of something that is no constant",
                               check.label);
    return value_scalar(code_run(source, &check, subject, given),
                        node->transform->makes_immediate ? FORM_IMMEDIATE : FORM_CONSTANT);
}

static const NodeValue *run_instruction(PatternRun *source, const PatternNode *node) {
    RuleRun *rule_run = source->rule_run;
    const Instruction *instruction = node->instruction;
    const NodeValue *result = NULL;
    if (generic_instruction_run(source, node, &result))
        return result;
    if (node->child_count != instruction->input_count)
        return rule_run_refuse(rule_run, "%s with further operands", instruction->name);
    subtarget_check(source, instruction);
    Execution execution = {.rule_run = rule_run,
                           &rule_run->machine,
                           instruction,
                           ARENA_NEW(rule_run->arena, const NodeValue *, node->child_count)};
    if (target_models(rule_run->rule_context->target, instruction)) {
        for (unsigned i = 0; i < node->child_count; i++)
            if (!(execution.inputs[i] = result_run(source, node->children[i])))
                return rule_run_refuse(rule_run, "an operand of %s that has no value",
                                       instruction->name);
        rule_run->rule_context->target->run(&execution);
    } else {
        definition_run(&execution, source, node);
    }
    if (rule_run_stopped(rule_run) || !execution.outputs[0])
        return NULL;
    NodeValue *first = value_in_form(execution.outputs[0], FORM_REGISTER);
    first->second = execution.outputs[1];
    return first;
}

static Type stated_type(const PatternNode *node, unsigned otherwise) {
    bool is_stated = type_has_values(node->type) && type_size(node->type) <= MAX_WIDTH;
    return type_integer(is_stated ? type_size(node->type) : otherwise);
}

const NodeValue *result_run(PatternRun *source, const PatternNode *node) {
    RuleRun *rule_run = source->rule_run;
    if (rule_run_stopped(rule_run))
        return NULL;
    switch (node->kind) {
    case NODE_VALUE:
        return run_reference(source, node);
    case NODE_INTEGER:
        return value_scalar(
            t_const(rule_run->terms, stated_type(node, 64).bits, (SignedBits)node->integer),
            FORM_IMMEDIATE);
    case NODE_TRANSFORM:
        return run_transform(source, node);
    case NODE_INSTRUCTION:
        return run_instruction(source, node);
    default:
        if (record_is(node->record, "Register"))
            return value_scalar(
                rule_run_register(rule_run, record_name(node->record), stated_type(node, 32).bits),
                FORM_REGISTER);
        return rule_run_refuse(rule_run, "%s as an operand",
                               node->record ? record_label(node->record) : "a group");
    }
}
