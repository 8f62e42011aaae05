// Walks a result: its operands, transforms and instructions.
#include "verify/prove/meaning/machine.h"

#include "backend/rules/code.h"

bool target_models(const ProveTarget *target, const Instruction *instruction) {
    return target->has_model && target->has_model(instruction);
}

static bool is_intrinsic(const Execution *execution) {
    return execution->side == &execution->scene->source;
}

void execution_needs(Execution *execution, unsigned input, bool is_immediate) {
    Scene *scene = execution->scene;
    const Value *value = execution->inputs[input];
    bool suits = is_immediate ? value_is_constant(value)
                              : !value_is_constant(value) || value->form == FORM_CONSTANT;
    // A constant that is to go in a register would be selected by this very rule.
    if (suits && !is_immediate && value == scene->source.value)
        scene_refuse(scene, "a result that holds its own source");
    if (!suits && !is_intrinsic(execution))
        scene_fault(scene, "operand", t_bool(scene->terms, true), NULL, "$%s of %s is given %s",
                    execution->instruction->inputs[input].name, execution->instruction->name,
                    is_immediate ? "a register, and takes an immediate"
                                 : "an immediate, and takes a register");
}

void execution_fits(Execution *execution, unsigned input, Term fits) {
    Scene *scene = execution->scene;
    const Operand *operand = &execution->instruction->inputs[input];
    if (is_intrinsic(execution)) {
        scene->matches = t_and(scene->matches, fits);
        scene_assume(scene, "an intrinsic's immediates fit the fields of its instruction");
        return;
    }
    scene_fault(scene, "immediate", t_not(fits), value_bits(execution->inputs[input]),
                "the %s field of %s cannot hold", record_label(operand->record),
                execution->instruction->name);
}

// An intrinsic passes a predicate as an i32.
const Value *intrinsic_run(const Use *use) {
    Frame *frame = use->frame;
    Scene *scene = frame->scene;
    const Node *node = use->node;
    const ProveTarget *target = scene->theory->target;
    Execution execution = {.scene = scene, frame->side, node->instruction, use->in};
    if (node->child_count != node->instruction->input_count ||
        node->result_count != node->instruction->output_count)
        return scene_refuse(scene, "%s, whose operands are not those of %s", node->opcode,
                            node->instruction->name);
    // The intrinsic exists only on the subtargets that have its instruction.
    conditions_apply(frame,
                     rule_conditions(scene->theory->set, scene->arena, node->instruction->record));
    scene_assume(scene, "%s means what %s does", node->opcode, node->instruction->name);
    for (unsigned i = 0; i < node->child_count; i++)
        use->in[i] = register_image(scene, use->in[i]);
    if (target->order_arguments)
        target->order_arguments(node->instruction, use->in);
    target->run(&execution);
    Value *results[MAX_RESULTS] = {0};
    for (unsigned i = 0; i < node->result_count && !scene_stopped(scene); i++) {
        const Value *output = execution.outputs[i];
        if (type_size(output->type) == target->predicate_bits && node->types[i].bits > 1)
            output =
                value_scalar(t_zext(value_bits(output), type_size(node->types[i])), FORM_REGISTER);
        results[i] = (Value *)register_content(scene, output, node->types[i], NULL);
    }
    if (results[0])
        results[0]->second = results[1];
    return results[0];
}

static const Value *run_reference(Frame *source, const Node *node) {
    Scene *scene = source->scene;
    const Node *matched = node_find(source->root, node->name);
    const Value *value = g_hash_table_lookup(source->names, node->name);
    if (!value)
        return scene_refuse(scene, "a type or a condition as an operand");
    if (matched == source->root && (!node_is_leaf(matched) || matched->kind == NODE_VALUE))
        return scene_refuse(scene, "a result that holds its own source");
    value = value->yield ? value->yield : value;
    if (node->as_immediate && value->form == FORM_CONSTANT && !value->complex)
        return value_in_form(value, FORM_IMMEDIATE);
    return value->form == FORM_REGISTER ? register_image(scene, value) : value;
}

static const Value *run_transform(Frame *source, const Node *node) {
    Scene *scene = source->scene;
    const Node *child = node->children[0];
    const Value *given = result_run(source, child);
    if (!given || !given->lanes)
        return scene_refuse(scene, "a transform of something that has no value");
    const Node *subject = child->kind == NODE_VALUE ? node_find(source->root, child->name) : child;
    Check check = {record_label(node->record), node->transform};
    if (code_has(node->transform, STEP_VALUE) && !value_is_constant(given))
        return scene_refuse(scene, "the transform %s of something that is no constant",
                            check.label);
    return value_scalar(code_run(source, &check, subject, given),
                        node->transform->makes_immediate ? FORM_IMMEDIATE : FORM_CONSTANT);
}

// The rule's predicates must imply the instruction's.
static void check_subtarget(Frame *source, const Instruction *instruction) {
    Scene *scene = source->scene;
    const GArray *needs = rule_conditions(scene->theory->set, scene->arena, instruction->record);
    FOR_EACH (Check, need, needs) {
        bool is_stated = false;
        FOR_EACH (Check, own, scene->conditions) {
            is_stated |= g_str_equal(own->code->text, need->code->text);
        }
        if (!is_stated)
            scene_doubt(scene, t_not(code_run(source, need, NULL, NULL)),
                        arena_printf(scene->arena,
                                     "whether the subtarget has %s, which requires %s",
                                     instruction->name, need->label));
    }
}

static const Value *run_instruction(Frame *source, const Node *node) {
    Scene *scene = source->scene;
    const Instruction *instruction = node->instruction;
    const Value *result = NULL;
    if (generic_instruction_run(source, node, &result))
        return result;
    if (node->child_count != instruction->input_count)
        return scene_refuse(scene, "%s with further operands", instruction->name);
    check_subtarget(source, instruction);
    Execution execution = {.scene = scene,
                           &scene->machine,
                           instruction,
                           ARENA_NEW(scene->arena, const Value *, node->child_count)};
    if (target_models(scene->theory->target, instruction)) {
        for (unsigned i = 0; i < node->child_count; i++)
            if (!(execution.inputs[i] = result_run(source, node->children[i])))
                return scene_refuse(scene, "an operand of %s that has no value", instruction->name);
        scene->theory->target->run(&execution);
    } else {
        definition_run(&execution, source, node);
    }
    if (scene_stopped(scene) || !execution.outputs[0])
        return NULL;
    Value *first = value_in_form(execution.outputs[0], FORM_REGISTER);
    first->second = execution.outputs[1];
    return first;
}

static Type stated_type(const Node *node, unsigned otherwise) {
    bool is_stated = type_has_values(node->type) && type_size(node->type) <= MAX_WIDTH;
    return type_integer(is_stated ? type_size(node->type) : otherwise);
}

const Value *result_run(Frame *source, const Node *node) {
    Scene *scene = source->scene;
    if (scene_stopped(scene))
        return NULL;
    switch (node->kind) {
    case NODE_VALUE:
        return run_reference(source, node);
    case NODE_INTEGER:
        return value_scalar(
            t_const(scene->terms, stated_type(node, 64).bits, (SignedBits)node->integer),
            FORM_IMMEDIATE);
    case NODE_TRANSFORM:
        return run_transform(source, node);
    case NODE_INSTRUCTION:
        return run_instruction(source, node);
    default:
        if (record_is(node->record, "Register"))
            return value_scalar(
                scene_register(scene, record_name(node->record), stated_type(node, 32).bits),
                FORM_REGISTER);
        return scene_refuse(scene, "%s as an operand",
                            node->record ? record_label(node->record) : "a group");
    }
}
