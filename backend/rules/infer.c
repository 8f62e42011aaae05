// Gives every node a type. Each has a slot that holds the types it may still have; node profiles,
// register classes and casts narrow them.
#include "backend/rules/reader.h"

typedef struct Slot {
    unsigned same_as; // itself, for the slot that stands for its class
    bool is_stated;   // else it may hold any legal type
    bool is_pointer;
    const Type *types;
    unsigned count;
} Slot;

typedef bool (*Relation)(Type a, Type b);

typedef struct Constraint {
    Relation holds;
    unsigned a, b;
} Constraint;

static bool is_integer(Type a, G_GNUC_UNUSED Type b) {
    return a.kind == TYPE_INTEGER;
}

static bool is_float(Type a, G_GNUC_UNUSED Type b) {
    return type_is_float(a);
}

static bool is_vector(Type a, G_GNUC_UNUSED Type b) {
    return a.lanes > 0;
}

static bool is_scalar_integer(Type a, G_GNUC_UNUSED Type b) {
    return a.kind == TYPE_INTEGER && !a.lanes;
}

static bool is_narrower(Type a, Type b) {
    return type_is_float(a) == type_is_float(b) && !a.lanes == !b.lanes && a.bits < b.bits;
}

static bool is_element_of(Type a, Type b) {
    return b.lanes && type_equal(a, type_element(b));
}

static bool has_element(Type a, Type b) {
    return is_element_of(b, a);
}

static bool is_part_of(Type a, Type b) {
    return a.lanes && is_element_of(type_element(a), b) &&
           (a.lanes < b.lanes || a.scalable < b.scalable);
}

static bool has_same_lanes(Type a, Type b) {
    return a.lanes == b.lanes;
}

static bool has_same_size(Type a, Type b) {
    return type_size(a) == type_size(b);
}

static bool holds_literal(Type a, Type least) {
    return is_scalar_integer(a, a) && a.bits >= least.bits;
}

// SDTCisVTSmallerThanOp is left to the meaning of its node, whose operand is a type.
static const struct ConstraintClass {
    const char *name;
    Relation holds;
    const char *other; // the field that numbers the second operand
} CONSTRAINT_CLASSES[] = {
    {"SDTCisInt", is_integer, NULL},
    {"SDTCisFP", is_float, NULL},
    {"SDTCisVec", is_vector, NULL},
    {"SDTCisSameAs", type_equal, "OtherOperandNum"},
    {"SDTCisOpSmallerThanOp", is_narrower, "BigOperandNum"},
    {"SDTCisEltOfVec", is_element_of, "OtherOpNum"},
    {"SDTCisSubVecOfVec", is_part_of, "OtherOpNum"},
    {"SDTCisSameNumEltsAs", has_same_lanes, "OtherOperandNum"},
    {"SDTCisSameSizeAs", has_same_size, "OtherOperandNum"},
};

static Slot *slot_at(const RuleReader *reader, unsigned index) {
    Slot *slots = (Slot *)reader->slots->data;
    while (slots[index].same_as != index)
        index = slots[index].same_as = slots[slots[index].same_as].same_as;
    return &slots[index];
}

void infer_start(RuleReader *reader) {
    reader->slots = g_array_new(false, false, sizeof(Slot));
    reader->constraints = g_array_new(false, false, sizeof(Constraint));
}

void infer_finish(RuleReader *reader) {
    g_array_unref(reader->slots);
    g_array_unref(reader->constraints);
}

unsigned infer_new_slots(RuleReader *reader) {
    unsigned first = reader->slots->len;
    const GArray *legal = reader->set->legal_types;
    for (unsigned i = 0; i < MAX_RESULTS; i++) {
        Slot slot = {first + i, .types = (const Type *)legal->data, .count = legal->len};
        g_array_append_val(reader->slots, slot);
    }
    return first;
}

// Keeps the types of `slot` that stand in `relation` to one of `others`. True if any went.
static bool narrow(RuleReader *reader, Slot *slot, Relation relation, bool reversed, Slot others) {
    Type *kept = g_newa(Type, slot->count + 1);
    unsigned count = 0;
    for (unsigned i = 0; i < slot->count; i++) {
        bool related = false;
        for (unsigned j = 0; !related && j < others.count; j++)
            related = reversed ? relation(others.types[j], slot->types[i])
                               : relation(slot->types[i], others.types[j]);
        if (related)
            kept[count++] = slot->types[i];
    }
    if (!count && !reader_stopped(reader)) {
        reader_drop(reader, "types that contradict each other");
        reader->ill_typed = true;
    }
    if (count == slot->count)
        return false;
    slot->types = arena_copy(reader->arena, kept, count * sizeof(Type));
    slot->count = count;
    return true;
}

static void state_types(RuleReader *reader, unsigned index, const Type *types, unsigned count) {
    Slot *slot = slot_at(reader, index);
    if (slot->is_stated) {
        narrow(reader, slot, type_equal, false, (Slot){.types = types, .count = count});
        return;
    }
    slot->is_stated = true;
    slot->types = arena_copy(reader->arena, types, count * sizeof(Type));
    slot->count = count;
}

static void unify(RuleReader *reader, unsigned a, unsigned b) {
    Slot *from = slot_at(reader, a);
    if (from->is_stated)
        state_types(reader, b, from->types, from->count);
    slot_at(reader, b)->is_pointer |= from->is_pointer;
    from->same_as = slot_at(reader, b)->same_as;
}

static void relate(RuleReader *reader, Relation relation, unsigned a, unsigned b) {
    Constraint constraint = {relation, a, b};
    if (relation == type_equal)
        unify(reader, a, b);
    else
        g_array_append_val(reader->constraints, constraint);
}

static void relate_to_type(RuleReader *reader, Relation relation, unsigned slot, Type type) {
    unsigned fixed = infer_new_slots(reader);
    state_types(reader, fixed, &type, 1);
    relate(reader, relation, slot, fixed);
}

static void make_pointer(RuleReader *reader, unsigned slot) {
    slot_at(reader, slot)->is_pointer = true;
    relate(reader, is_scalar_integer, slot, slot);
}

// The entry of a HwModeSelect for the reader's mode, which is decided when first needed.
static Record select_by_mode(RuleReader *reader, Record record) {
    const GPtrArray *all = reader->set->modes;
    if (!record_is(record, "HwModeSelect") || !all->len)
        return record;
    if (!reader->mode)
        reader->mode = all->pdata[reader_decide(reader, all->len)];
    const json_t *modes = json_object_get(record, "Modes");
    Record chosen = NULL;
    for (size_t i = 0; i < json_array_size(modes); i++) {
        Record mode = records_get(reader->records, json_array_get(modes, i));
        if (mode == reader->mode || (!chosen && record_is_named(mode, "DefaultMode")))
            chosen =
                records_get(reader->records, json_array_get(json_object_get(record, "Objects"), i));
    }
    if (!chosen)
        reader_drop(reader, "a type exists in no hardware mode");
    return chosen;
}

Type infer_value_type(RuleReader *reader, Record value_type) {
    value_type = select_by_mode(reader, value_type);
    if (!value_type)
        return (Type){.kind = TYPE_OPAQUE};
    if (record_is(value_type, "PtrValueType"))
        return type_integer(record_integer(value_type, "Size", 0));
    return type_named(record_name(value_type));
}

void infer_class_types(RuleReader *reader, Record register_class, GArray *types) {
    const json_t *listed = json_object_get(register_class, "RegTypes");
    for (size_t i = 0; i < json_array_size(listed); i++) {
        Type type =
            infer_value_type(reader, records_get(reader->records, json_array_get(listed, i)));
        bool is_new = true;
        FOR_EACH (Type, known, types)
            is_new &= !type_equal(*known, type);
        if (is_new)
            g_array_append_val(types, type);
    }
}

static void restrict_slot(RuleReader *reader, unsigned slot, Record bound) {
    if (record_is(bound, "RegisterOperand"))
        bound = record_link(reader->records, bound, "RegClass");
    else if (record_is(bound, "Operand"))
        bound = record_link(reader->records, bound, "Type");
    bound = select_by_mode(reader, bound);
    if (record_is(bound, "RegisterClass")) {
        g_autoptr(GArray) types = g_array_new(false, false, sizeof(Type));
        infer_class_types(reader, bound, types);
        state_types(reader, slot, (const Type *)types->data, types->len);
    } else if (record_is_named(bound, "iPTR") || record_is_named(bound, "iPTRAny") ||
               record_is_named(bound, "pAny") || record_is(bound, "PointerLikeRegClass")) {
        make_pointer(reader, slot);
    } else if (record_is(bound, "ValueType") && !g_str_has_suffix(record_name(bound), "Any")) {
        Type type = infer_value_type(reader, bound);
        state_types(reader, slot, &type, 1);
    }
}

void infer_restrict(RuleReader *reader, const PatternNode *node, Record bound) {
    restrict_slot(reader, node->slot, bound);
}

// A profile numbers a node's results, then its operands.
static unsigned numbered_slot(RuleReader *reader, const PatternNode *node, int64_t number) {
    if (number >= 0 && number < node->result_count)
        return node->slot + number;
    if (number >= 0 && number - node->result_count < node->child_count)
        return node->children[number - node->result_count]->slot;
    return infer_new_slots(reader);
}

static void apply_constraint(RuleReader *reader, const PatternNode *node, Record constraint) {
    unsigned slot = numbered_slot(reader, node, record_integer(constraint, "OperandNum", -1));
    Record type = record_link(reader->records, constraint, "VT");
    if (record_is(constraint, "SDTCisVT"))
        restrict_slot(reader, slot, type);
    else if (record_is(constraint, "SDTCisPtrTy"))
        make_pointer(reader, slot);
    else if (record_is(constraint, "SDTCVecEltisVT"))
        relate_to_type(reader, has_element, slot, infer_value_type(reader, type));
    for (size_t i = 0; i < G_N_ELEMENTS(CONSTRAINT_CLASSES); i++) {
        const struct ConstraintClass *class = &CONSTRAINT_CLASSES[i];
        if (!record_is(constraint, class->name))
            continue;
        int64_t other = class->other ? record_integer(constraint, class->other, -1) : -1;
        relate(reader, class->holds, slot,
               class->other ? numbered_slot(reader, node, other) : slot);
    }
}

static void constrain_operation(RuleReader *reader, const PatternNode *node) {
    Record profile = record_link(reader->records, node->record, "TypeProfile");
    const json_t *constraints = json_object_get(profile, "Constraints");
    for (size_t i = 0; i < json_array_size(constraints); i++)
        apply_constraint(reader, node,
                         records_get(reader->records, json_array_get(constraints, i)));
    if (!profile) // immAllOnesV and immAllZerosV
        relate(reader, is_vector, node->slot, node->slot);
    if (node_is(node, "ISD::BITCAST"))
        relate(reader, has_same_size, node->slot, node->children[0]->slot);
}

static void constrain_intrinsic(RuleReader *reader, const PatternNode *node) {
    g_autoptr(GArray) overloaded = g_array_new(false, false, sizeof(unsigned));
    for (unsigned i = 0; i < node->result_count + node->child_count; i++) {
        bool is_result = i < node->result_count;
        const json_t *list = json_object_get(node->record, is_result ? "RetTypes" : "ParamTypes");
        Record type = records_get(reader->records,
                                  json_array_get(list, is_result ? i : i - node->result_count));
        Record value_type = record_link(reader->records, type, "VT");
        unsigned slot = numbered_slot(reader, node, i);
        uint64_t matched = record_integer(type, "Number", -1);
        if (!record_is(type, "LLVMMatchType"))
            restrict_slot(reader, slot, value_type);
        else if (g_str_equal(record_label(type), "LLVMMatchType") && matched < overloaded->len)
            unify(reader, slot, g_array_index(overloaded, unsigned, matched));
        if (value_type && g_str_has_suffix(record_name(value_type), "Any"))
            g_array_append_val(overloaded, slot);
    }
}

static void constrain_instruction(RuleReader *reader, const PatternNode *node) {
    const Instruction *instruction = node->instruction;
    for (unsigned i = 0; i < node->result_count; i++)
        restrict_slot(reader, node->slot + i, instruction->outputs[i].record);
    if (g_str_equal(instruction->name, "REG_SEQUENCE"))
        restrict_slot(reader, node->slot, node->children[0]->record);
    if (g_strcmp0(record_text(node->record, "Namespace"), "TargetOpcode") == 0)
        return;
    for (unsigned i = 0; i < instruction->input_count; i++)
        if (instruction->inputs[i].parts == 1 && node->children[i]->kind != NODE_GROUP)
            restrict_slot(reader, node->children[i]->slot, instruction->inputs[i].record);
}

// A literal may be written signed or unsigned.
static unsigned literal_bits(int64_t value) {
    return value == -1 ? 1 : g_bit_storage(value < 0 ? ~value : value) + (value < 0);
}

static void constrain(RuleReader *reader, const PatternNode *node, const PatternNode *source) {
    const PatternNode *namesake = node->name ? node_find(source, node->name) : NULL;
    if (node->name && !namesake)
        reader_refuse(reader, "$%s is in the result but not in the source", node->name);
    if (namesake)
        unify(reader, node->slot, namesake->slot);
    if (node->kind == NODE_OPERATION)
        constrain_operation(reader, node);
    else if (node->kind == NODE_INTRINSIC)
        constrain_intrinsic(reader, node);
    else if (node->kind == NODE_INSTRUCTION)
        constrain_instruction(reader, node);
    else if (node->kind == NODE_INTEGER)
        relate_to_type(reader, holds_literal, node->slot,
                       type_integer(literal_bits(node->integer)));
    else if (node->kind == NODE_TYPE || node->kind == NODE_CONDITION)
        state_types(reader, node->slot, &(Type){.kind = TYPE_OTHER}, 1);
    for (unsigned i = 0; i < node->child_count; i++)
        constrain(reader, node->children[i], source);
}

static void propagate(RuleReader *reader) {
    for (bool changed = true; changed && !reader_stopped(reader);) {
        changed = false;
        FOR_EACH (Constraint, constraint, reader->constraints) {
            Slot *a = slot_at(reader, constraint->a), *b = slot_at(reader, constraint->b);
            changed |= narrow(reader, a, constraint->holds, false, *b);
            if (a != b)
                changed |= narrow(reader, b, constraint->holds, true, *a);
        }
    }
}

// Where it cannot matter which type is taken, that is i32 if it can be.
static unsigned preferred(const Slot *slot) {
    for (unsigned i = 0; i < slot->count; i++)
        if (type_equal(slot->types[i], type_integer(32)))
            return i;
    return 0;
}

typedef enum Settling { EVERY_TYPE, ONE_TYPE } Settling;

static void settle(RuleReader *reader, PatternNode *node, Settling how) {
    for (unsigned i = 0; i < node->result_count && !reader_stopped(reader); i++) {
        Slot *slot = slot_at(reader, node->slot + i);
        if (slot->count > 1 && how == EVERY_TYPE &&
            (node->kind == NODE_INTEGER || slot->is_pointer))
            continue;
        if (slot->count > 1) {
            slot->types += how == EVERY_TYPE ? reader_decide(reader, slot->count) : preferred(slot);
            slot->count = 1;
            propagate(reader);
        }
        node->types[i] = slot->count ? slot->types[0] : (Type){.kind = TYPE_OPAQUE};
    }
    // What a complex pattern yields has types that only the result can tell.
    for (unsigned i = 0; i < node->child_count; i++)
        settle(reader, node->children[i], node->kind == NODE_COMPLEX ? ONE_TYPE : how);
}

void infer_types(RuleReader *reader, PatternNode *source, PatternNode *result) {
    constrain(reader, source, source);
    // A result that is just an operand may give its register another type.
    if (result->kind != NODE_VALUE || !node_find(source, result->name))
        constrain(reader, result, source);
    for (unsigned i = 0; i < MIN(source->result_count, result->result_count); i++)
        unify(reader, source->slot + i, result->slot + i);
    propagate(reader);
    settle(reader, source, EVERY_TYPE);
    settle(reader, source, ONE_TYPE);
    settle(reader, result, ONE_TYPE);
}
