#include "backend/rules/tree.h"

bool node_is(const PatternNode *node, const char *opcode) {
    return node->kind == NODE_OPERATION && g_str_equal(node->opcode, opcode);
}

bool node_is_constant(const PatternNode *node) {
    return node->kind == NODE_INTEGER || node_is(node, "ISD::Constant") ||
           node_is(node, "ISD::TargetConstant") || node_is(node, "ISD::ConstantFP") ||
           node_is(node, "ISD::TargetConstantFP");
}

const PatternNode *node_find(const PatternNode *root, const char *name) {
    const PatternNode *found = g_strcmp0(root->name, name) == 0 ? root : NULL;
    for (unsigned i = 0; !found && i < root->child_count; i++)
        found = node_find(root->children[i], name);
    return found;
}

bool node_has_property(const PatternNode *node, const char *property) {
    const json_t *list = json_object_get(
        node->record, node->kind == NODE_INTRINSIC ? "IntrProperties" : "Properties");
    for (size_t i = 0; i < json_array_size(list); i++)
        if (g_strcmp0(record_text(json_array_get(list, i), "def"), property) == 0)
            return true;
    return false;
}

static Operand *read_operands(Records records, Arena *arena, const json_t *list, unsigned *count,
                              bool *is_variadic) {
    Operand *operands = ARENA_NEW(arena, Operand, dag_count(list));
    for (size_t i = 0; i < dag_count(list); i++) {
        const json_t *value = dag_value(list, i);
        Record record = is_dag(value) ? dag_operator(records, value) : records_get(records, value);
        if (record_is_named(record, "variable_ops")) {
            *is_variadic = true;
            continue;
        }
        const char *name = dag_name(list, i);
        size_t parts = dag_count(json_object_get(record, "MIOperandInfo"));
        operands[(*count)++] = (Operand){name ? name : "", record, MAX(parts, 1)};
    }
    return operands;
}

const Instruction *instruction_of(Records records, Arena *arena, Record record) {
    Instruction *made = ARENA_NEW(arena, Instruction, 1);
    made->record = record;
    made->name = record_label(record);
    made->outputs = read_operands(records, arena, json_object_get(record, "OutOperandList"),
                                  &made->output_count, &made->is_variadic);
    made->inputs = read_operands(records, arena, json_object_get(record, "InOperandList"),
                                 &made->input_count, &made->is_variadic);
    return made;
}

AddressSpaces spaces_only(Arena *arena, unsigned space) {
    return arena_own(arena, json_pack("[i]", space), (GDestroyNotify)json_delete);
}

bool spaces_within(AddressSpaces inner, AddressSpaces outer) {
    bool within = inner || !outer;
    for (size_t i = 0; outer && i < json_array_size(inner); i++) {
        bool found = false;
        for (size_t j = 0; j < json_array_size(outer); j++)
            found |= json_equal(json_array_get(inner, i), json_array_get(outer, j));
        within &= found;
    }
    return within;
}
