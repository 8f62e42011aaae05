// Turns dags into trees, inlining fragments.
#include "backend/rules/reader.h"

enum { MAX_DEPTH = 400, MAX_NODES = 20000 };

typedef enum Side { SOURCE, RESULT } Side;

static PatternNode *expand(RuleReader *reader, Side side, Argument argument);

static PatternNode *new_node(RuleReader *reader, NodeKind kind, Record record, size_t child_count) {
    if (++reader->node_count > MAX_NODES)
        reader_refuse(reader, "a rule of more than %d nodes", MAX_NODES);
    PatternNode *node = ARENA_NEW(reader->arena, PatternNode, 1);
    *node = (PatternNode){
        .kind = kind, .record = record, .child_count = child_count, .result_count = 1};
    node->children = ARENA_NEW(reader->arena, PatternNode *, child_count);
    node->slot = infer_new_slots(reader);
    return node;
}

static PatternNode *refuse(RuleReader *reader, Record record, const char *what) {
    reader_refuse(reader, "%s %s", record ? record_label(record) : "a value", what);
    return new_node(reader, NODE_VALUE, NULL, 0);
}

static PatternNode *new_parent(RuleReader *reader, Side side, NodeKind kind, Record record,
                               Argument use) {
    PatternNode *node = new_node(reader, kind, record, dag_count(use.value));
    for (unsigned i = 0; i < node->child_count; i++)
        node->children[i] = expand(reader, side, argument_of(use.value, i, use.call));
    return node;
}

bool argument_resolve(Argument *argument) {
    const Call *call = argument->call;
    if (!call || !argument->name || is_dag(argument->value))
        return false;
    for (size_t i = 0; i < dag_count(call->formals); i++) {
        if (g_strcmp0(dag_name(call->formals, i), argument->name) == 0) {
            *argument = argument_of(call->actuals, i, call->caller);
            return true;
        }
    }
    return false;
}

static Record transform_of(const RuleReader *reader, Record fragment) {
    Record transform = record_link(reader->records, fragment, "OperandTransform");
    return record_is_named(transform, "NOOP_SDNodeXForm") ? NULL : transform;
}

static PatternNode *transformed(RuleReader *reader, PatternNode *node, Record transform) {
    if (!transform)
        return node;
    PatternNode *parent = new_node(reader, NODE_TRANSFORM, transform, 1);
    parent->children[0] = node;
    return parent;
}

static PatternNode *inline_fragment(RuleReader *reader, Side side, Record fragment, Argument use) {
    const json_t *bodies = json_object_get(fragment, "Fragments");
    Call call = {json_object_get(fragment, "Operands"), use.value, use.call};
    if (dag_count(call.formals) != dag_count(use.value))
        return refuse(reader, fragment, "is given the wrong number of operands");
    if (!json_array_size(bodies))
        reader_drop(reader, "a fragment has no alternatives");
    const json_t *body = json_array_get(bodies, reader_decide(reader, json_array_size(bodies)));
    PatternNode *node = expand(reader, side, (Argument){body, NULL, &call});
    if (side == RESULT)
        return transformed(reader, node, transform_of(reader, fragment));
    if (!node->fragments)
        node->fragments = arena_pointers(reader->arena);
    g_ptr_array_add(node->fragments, (void *)fragment);
    return node;
}

static PatternNode *expand_cast(RuleReader *reader, Side side, Record type, Argument use) {
    if (dag_count(use.value) != 1)
        return refuse(reader, type, "is a cast, and takes one operand");
    Argument inner = argument_of(use.value, 0, use.call);
    PatternNode *node = expand(reader, side, inner);
    // TableGen forgets a cast on a parameter, and result fragments rely on that.
    if (side == SOURCE || !argument_resolve(&inner))
        infer_restrict(reader, node, type);
    return node;
}

static PatternNode *expand_integer(RuleReader *reader, const json_t *value) {
    PatternNode *node = new_node(reader, NODE_INTEGER, NULL, 0);
    uint64_t bits = json_integer_value(value);
    for (size_t i = json_array_size(value); i-- > 0;) {
        if (!json_is_integer(json_array_get(value, i)))
            return refuse(reader, NULL, "has bits that are not set");
        bits = bits << 1 | json_integer_value(json_array_get(value, i));
    }
    node->integer = (int64_t)bits;
    return node;
}

static PatternNode *expand_operation(RuleReader *reader, Record record, Argument use) {
    PatternNode *node = new_parent(reader, SOURCE, NODE_OPERATION, record, use);
    Record profile = record_link(reader->records, record, "TypeProfile");
    int64_t operands = record_integer(profile, "NumOperands", -1);
    node->opcode = record_text(record, "Opcode");
    node->result_count = record_integer(profile, "NumResults", 1);
    if (!node->opcode || (operands >= 0 && operands != node->child_count))
        return refuse(reader, record, "is given the wrong number of operands");
    if (node_is(node, "ISD::CONDCODE")) {
        node->kind = NODE_CONDITION;
        node->opcode = NULL;
    }
    return node;
}

static PatternNode *expand_intrinsic(RuleReader *reader, Record record, Argument use) {
    PatternNode *node = new_parent(reader, SOURCE, NODE_INTRINSIC, record, use);
    Record namesake = records_namesake(reader->records, record);
    node->opcode = record_name(record);
    node->result_count = json_array_size(json_object_get(record, "RetTypes"));
    node->instruction = namesake ? instruction_of(reader->records, reader->arena, namesake) : NULL;
    if (json_array_size(json_object_get(record, "ParamTypes")) != node->child_count)
        return refuse(reader, record, "is given the wrong number of operands");
    return node;
}

static PatternNode *named_node(RuleReader *reader, NodeKind kind, Record record,
                               const char *opcode) {
    PatternNode *node = new_node(reader, kind, record, 0);
    node->opcode = opcode;
    return node;
}

static bool is_any_value(Record record) {
    static const char *const CLASSES[] = {"DAGOperand",        "RegisterClass",
                                          "RegisterClassLike", "PointerLikeRegClass",
                                          "ValueType",         "Register"};
    for (size_t i = 0; i < G_N_ELEMENTS(CLASSES); i++)
        if (record_is(record, CLASSES[i]))
            return true;
    return !record || record_is_named(record, "node") || record_is_named(record, "srcvalue");
}

static PatternNode *expand_in_source(RuleReader *reader, Record record, Argument use) {
    if (record_is(record, "SDNode"))
        return expand_operation(reader, record, use);
    if (record_is(record, "Intrinsic"))
        return expand_intrinsic(reader, record, use);
    if (record_is(record, "ComplexPattern")) {
        PatternNode *node = new_parent(reader, SOURCE, NODE_COMPLEX, record, use);
        node->opcode = record_text(record, "SelectFunc");
        infer_restrict(reader, node, record_link(reader->records, record, "Ty"));
        return node;
    }
    if (dag_count(use.value))
        return refuse(reader, record, "cannot be matched");
    if (record_is(record, "CondCode"))
        return named_node(reader, NODE_CONDITION, record, record_name(record));
    if (record_is_named(record, "immAllOnesV") || record_is_named(record, "immAllZerosV"))
        return named_node(reader, NODE_OPERATION, record, record_name(record));
    if (record_is(record, "ValueType") && !use.name) {
        PatternNode *node = new_node(reader, NODE_TYPE, record, 0);
        node->operand_type = infer_value_type(reader, record);
        return node;
    }
    if (!is_any_value(record))
        return refuse(reader, record, "cannot be matched");
    PatternNode *node = new_node(reader, NODE_VALUE, record, 0);
    infer_restrict(reader, node, record);
    return node;
}

// In a result a leaf is a name. The record before it matters only for its transform, and for
// whether it makes an immediate of a constant.
static PatternNode *expand_reference(RuleReader *reader, Record record, const char *name) {
    PatternNode *node = new_node(reader, NODE_VALUE, record, 0);
    node->name = name;
    Record transform = NULL;
    for (unsigned depth = 0; record_is(record, "PatFrags") && depth < MAX_DEPTH; depth++) {
        transform = transform ? transform : transform_of(reader, record);
        const json_t *body = json_array_get(json_object_get(record, "Fragments"), 0);
        while (record_is(dag_operator(reader->records, body), "ValueType"))
            body = dag_value(body, 0);
        record =
            is_dag(body) ? dag_operator(reader->records, body) : records_get(reader->records, body);
    }
    node->as_immediate = record_is_named(record, "imm") || record_is_named(record, "fpimm");
    return transformed(reader, node, transform);
}

static PatternNode *expand_default(RuleReader *reader, const Operand *operand) {
    const json_t *values = json_object_get(operand->record, "DefaultOps");
    if (dag_count(values) == 1)
        return expand(reader, RESULT, argument_of(values, 0, NULL));
    return new_parent(reader, RESULT, NODE_GROUP, NULL, (Argument){.value = values});
}

static bool has_default(const Operand *operand) {
    return dag_count(json_object_get(operand->record, "DefaultOps")) > 0;
}

// Takes the children that make one operand from `given`.
static PatternNode *take_operand(RuleReader *reader, const Operand *operand,
                                 const PatternNode *given, unsigned *taken) {
    PatternNode *first = given->children[*taken];
    if (operand->parts == 1 || first->kind == NODE_GROUP || first->record == operand->record ||
        record_integer(first->record, "NumOperands", 1) > 1 ||
        *taken + operand->parts > given->child_count) {
        ++*taken;
        return first;
    }
    PatternNode *group = new_node(reader, NODE_GROUP, NULL, operand->parts);
    for (unsigned i = 0; i < operand->parts; i++)
        group->children[i] = given->children[(*taken)++];
    return group;
}

static PatternNode *new_instruction(RuleReader *reader, Record record, unsigned extra_children) {
    const Instruction *instruction = instruction_of(reader->records, reader->arena, record);
    PatternNode *node =
        new_node(reader, NODE_INSTRUCTION, record, instruction->input_count + extra_children);
    node->instruction = instruction;
    node->result_count = MIN(instruction->output_count, MAX_RESULTS);
    node->child_count = 0;
    return node;
}

// An operand with a default is skipped, unless only such operands follow it and a child is left.
static PatternNode *expand_instruction(RuleReader *reader, Record record, Argument use) {
    const PatternNode *given = new_parent(reader, RESULT, NODE_GROUP, NULL, use);
    PatternNode *node = new_instruction(reader, record, given->child_count);
    const Instruction *instruction = node->instruction;
    unsigned required = instruction->input_count, taken = 0;
    while (required && has_default(&instruction->inputs[required - 1]))
        required--;
    for (unsigned i = 0; i < instruction->input_count; i++) {
        const Operand *operand = &instruction->inputs[i];
        bool exhausted = taken == given->child_count;
        if (has_default(operand) && (i < required || exhausted))
            node->children[node->child_count++] = expand_default(reader, operand);
        else if (exhausted)
            return refuse(reader, record, "is given too few operands");
        else
            node->children[node->child_count++] = take_operand(reader, operand, given, &taken);
    }
    if (taken < given->child_count && !instruction->is_variadic)
        return refuse(reader, record, "is given too many operands");
    while (taken < given->child_count)
        node->children[node->child_count++] = given->children[taken++];
    return node;
}

static PatternNode *expand_in_result(RuleReader *reader, Record record, Argument use) {
    if (record_is(record, "Instruction"))
        return expand_instruction(reader, record, use);
    if (record_is(record, "SDNodeXForm") && dag_count(use.value) == 1)
        return new_parent(reader, RESULT, NODE_TRANSFORM, record, use);
    if (dag_count(use.value) && (record_is(record, "ComplexPattern") ||
                                 record_is(record, "Operand") || record_is_named(record, "ops")))
        return new_parent(reader, RESULT, NODE_GROUP, record, use);
    if (record && !dag_count(use.value) && !record_is(record, "SDPatternOperator"))
        return new_node(reader, NODE_RECORD, record, 0);
    return refuse(reader, record, "cannot be part of a result");
}

static PatternNode *expand_value(RuleReader *reader, Side side, Argument use) {
    const json_t *value = use.value;
    if (json_is_integer(value) || json_is_array(value))
        return expand_integer(reader, value);
    Record record =
        is_dag(value) ? dag_operator(reader->records, value) : records_get(reader->records, value);
    if (!record && !json_is_null(value))
        return refuse(reader, NULL, "is neither a record nor a number");
    if (record_is_named(record, "null_frag"))
        reader_drop(reader, "it holds null_frag");
    if (is_dag(value) && record_is(record, "ValueType"))
        return expand_cast(reader, side, record, use);
    if (side == RESULT && use.name && !dag_count(value) && !record_is(record, "Instruction"))
        return expand_reference(reader, record, use.name);
    if (record_is(record, "PatFrags"))
        return inline_fragment(reader, side, record, use);
    return side == SOURCE ? expand_in_source(reader, record, use)
                          : expand_in_result(reader, record, use);
}

static PatternNode *expand(RuleReader *reader, Side side, Argument argument) {
    if (reader->depth >= MAX_DEPTH)
        reader_refuse(reader, "a rule nested more than %d deep", MAX_DEPTH);
    if (reader_stopped(reader))
        return new_node(reader, NODE_VALUE, NULL, 0);
    reader->depth++;
    PatternNode *node;
    Record written = records_get(reader->records, argument.value);
    if (argument_resolve(&argument)) {
        node = expand(reader, side, argument);
        if (side == SOURCE)
            infer_restrict(reader, node, written);
    } else {
        argument.name = argument.name ? argument.name : record_text(argument.value, "name");
        node = expand_value(reader, side, argument);
        if (argument.name && side == SOURCE)
            node->name = argument.name;
    }
    if (node->result_count > MAX_RESULTS)
        node = refuse(reader, node->record, "has more than two results");
    reader->depth--;
    return node;
}

PatternNode *expand_source(RuleReader *reader, const json_t *value, const char *name) {
    return expand(reader, SOURCE, (Argument){value, name, NULL});
}

PatternNode *expand_result(RuleReader *reader, const json_t *value) {
    return expand(reader, RESULT, (Argument){.value = value});
}

static PatternNode *own_operand(RuleReader *reader, const Operand *operand,
                                const PatternNode *source) {
    const PatternNode *matched = node_find(source, operand->name);
    if (!matched && has_default(operand))
        return expand_default(reader, operand);
    if (!matched)
        reader_refuse(reader, "the operand $%s is not in its instruction's Pattern", operand->name);
    PatternNode *node = expand_reference(reader, NULL, operand->name);
    Record transform = NULL;
    for (guint i = 0; matched && matched->fragments && i < matched->fragments->len; i++) {
        Record outer = transform_of(reader, matched->fragments->pdata[i]);
        transform = outer ? outer : transform;
    }
    return transformed(reader, node, transform);
}

PatternNode *expand_own_result(RuleReader *reader, Record instruction, const PatternNode *source) {
    PatternNode *node = new_instruction(reader, instruction, 0);
    for (unsigned i = 0; i < node->instruction->input_count; i++)
        node->children[node->child_count++] =
            own_operand(reader, &node->instruction->inputs[i], source);
    return node;
}
