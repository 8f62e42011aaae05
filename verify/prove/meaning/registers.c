// How registers hold values, and the instructions that only move their bits.
#include "verify/prove/meaning/machine.h"

static unsigned predicate_share(const RuleRun *rule_run, Type type) {
    unsigned bits = rule_run->rule_context->target->predicate_bits, lanes = type_lane_count(type);
    if (lanes > bits && rule_run->vector_bytes)
        bits = rule_run->vector_bytes;
    return type.bits == 1 && bits % lanes == 0 ? bits / lanes : 0;
}

const NodeValue *register_image(RuleRun *rule_run, const NodeValue *value) {
    unsigned share = predicate_share(rule_run, value->type);
    value = rule_run_freeze(rule_run, value);
    if (share < 2)
        return value;
    if (!value->type.lanes && !rule_run->rule_context->target->fills_predicates)
        return value_scalar(t_concat(rule_run_arbitrary(rule_run, share - 1), value->lanes[0].bits),
                            FORM_REGISTER);
    if (value->type.lanes > rule_run->rule_context->target->predicate_bits)
        rule_run_assume(rule_run,
                        "a mask's register holds a lane's bit once for each byte of the lane");
    NodeValue *image =
        value_blank(rule_run->terms, (Type){TYPE_INTEGER, share, value->type.lanes, false});
    for (unsigned i = 0; i < type_lane_count(value->type); i++)
        image->lanes[i] = lane_of(t_sext(value->lanes[i].bits, share));
    return image;
}

const NodeValue *register_content(RuleRun *rule_run, const NodeValue *image, Type type,
                                  Term *malformed) {
    unsigned share = predicate_share(rule_run, type), count = type_lane_count(type);
    for (unsigned i = 0; malformed && i < count; i++)
        malformed[i] = t_bool(rule_run->terms, false);
    if (image->form == FORM_UNDEFINED)
        return rule_run_arbitrary_value(rule_run, type);
    if (type_size(image->type) != (share ? share * count : type_size(type)))
        return rule_run_refuse(rule_run, "a register of %u bits that holds %s",
                               type_size(image->type), type_name(type).text);
    if (!share)
        return value_recast(image, type);
    NodeValue *content = value_blank(rule_run->terms, type);
    for (unsigned i = 0; i < count; i++) {
        Term bits = lanes_slice(image->lanes, i * share, share).bits;
        content->lanes[i] = lane_of(t_slice(bits, 0, 1));
        if (malformed && (type.lanes || rule_run->rule_context->target->fills_predicates))
            malformed[i] = t_ne(bits, t_sext(content->lanes[i].bits, share));
    }
    return content;
}

typedef struct Span {
    unsigned low, width;
} Span;

// Which half of a pair of vectors an index names, or -1.
static int half_named(const RuleRun *rule_run, const PatternNode *index) {
    for (int half = 0; rule_run->vector_bytes && half < 2; half++)
        if (record_is_named(index->record, rule_run->rule_context->target->vector_halves[half]))
            return half;
    return -1;
}

// Empty if the run has stopped.
static Span span_of(RuleRun *rule_run, const PatternNode *index) {
    int half = half_named(rule_run, index);
    if (half >= 0)
        return (Span){8 * rule_run->vector_bytes * half, 8 * rule_run->vector_bytes};
    int64_t low = record_integer(index->record, "Offset", -1);
    int64_t width = record_integer(index->record, "Size", -1);
    if (record_is(index->record, "SubRegIndex") && low >= 0 && width > 0 &&
        low + width <= MAX_VALUE_BITS && width % 8 == 0 && low % 8 == 0)
        return (Span){low, width};
    rule_run_refuse(rule_run, "a subregister that is not a stated range of bytes");
    return (Span){0};
}

static Type bytes_type(unsigned bits) {
    return (Type){TYPE_INTEGER, 8, bits / 8, false};
}

// Long values keep their lanes where they can, so that none is cut up and joined again.
static Type lanes_like(Type model, unsigned bits) {
    return model.lanes && model.bits >= 8 && bits % model.bits == 0
               ? (Type){TYPE_INTEGER, model.bits, bits / model.bits, false}
               : bytes_type(bits);
}

static bool has_vectors(const PatternNode *node) {
    bool found = node->result_count && node->type.lanes;
    for (unsigned i = 0; i < node->child_count; i++)
        found |= has_vectors(node->children[i]);
    return found;
}

static const NodeValue *register_operand(PatternRun *source, const PatternNode *node) {
    RuleRun *rule_run = source->rule_run;
    const NodeValue *value = result_run(source, node);
    if (!value)
        return rule_run_refuse(rule_run, "an operand that has no value");
    if (value->form == FORM_IMMEDIATE || value->form == FORM_SMALL_DATA)
        rule_run_violation(rule_run, "operand", t_bool(rule_run->terms, true), NULL,
                           "an immediate is used as a register");
    // A constant that is to go in a register would be selected by this very rule.
    if (node->kind == NODE_VALUE && g_strcmp0(node->name, source->root->name) == 0)
        return rule_run_refuse(rule_run, "a result that holds its own source");
    return value->lanes ? value_in_form(value, FORM_REGISTER) : value;
}

// `name` may be that of a type which depends on the hardware mode.
static Type type_in_mode(const RuleRun *rule_run, const char *name) {
    Record record = json_object_get(rule_run->rule_context->set->records, name);
    const char *mode = NULL;
    for (size_t i = 0; (mode = record_list_name(record, "Modes", i)); i++)
        if (record_is_named(rule_run->variant->mode, mode))
            return type_named(record_list_name(record, "Objects", i));
    return type_named(name);
}

static const NodeValue *copy(PatternRun *source, const PatternNode *node) {
    RuleRun *rule_run = source->rule_run;
    const NodeValue *value = register_operand(source, node->children[0]);
    if (!value || !value->lanes || node->child_count < 2)
        return value;
    const char *name = NULL;
    for (size_t i = 0; (name = record_list_name(node->children[1]->record, "RegTypes", i)); i++) {
        Type type = type_in_mode(rule_run, name);
        unsigned share = predicate_share(rule_run, type);
        if ((share ? share * type_lane_count(type) : type_size(type)) == type_size(value->type))
            return value;
    }
    return rule_run_refuse(rule_run, "a copy to a register class of another size");
}

static const NodeValue *undefined(PatternRun *source, G_GNUC_UNUSED const PatternNode *node) {
    return arena_copy(source->rule_run->arena, &(NodeValue){.form = FORM_UNDEFINED},
                      sizeof(NodeValue));
}

static const NodeValue *extract(PatternRun *source, const PatternNode *node) {
    RuleRun *rule_run = source->rule_run;
    const NodeValue *whole = register_operand(source, node->children[0]);
    if (!whole || !whole->lanes)
        return whole;
    if (has_vectors(source->root))
        rule_run_need_lane_order(rule_run);
    Span span = span_of(rule_run, node->children[1]);
    if (!span.width)
        return NULL;
    if (half_named(rule_run, node->children[1]) >= 0 && type_size(whole->type) == span.width) {
        rule_run_violation(rule_run, "operand", t_bool(rule_run->terms, true), NULL,
                           "%s is taken of a vector that is no pair",
                           record_name(node->children[1]->record));
        return whole;
    }
    if (span.low + span.width > type_size(whole->type))
        return rule_run_refuse(rule_run, "a subregister outside its register");
    Type type =
        span.width <= MAX_WIDTH ? type_integer(span.width) : lanes_like(whole->type, span.width);
    NodeValue *part = value_blank(rule_run->terms, type);
    for (unsigned i = 0; i < type_lane_count(type); i++)
        part->lanes[i] = lanes_slice(whole->lanes, span.low + i * type.bits, type.bits);
    return part;
}

// Fills the lanes of `whole` that an index names. They must still be NULL.
static bool place(PatternRun *source, NodeValue *whole, const PatternNode *part_node,
                  const PatternNode *index) {
    RuleRun *rule_run = source->rule_run;
    const NodeValue *part = register_operand(source, part_node);
    if (has_vectors(source->root))
        rule_run_need_lane_order(rule_run);
    Span span = span_of(rule_run, index);
    if (!part || !span.width ||
        !(part = register_content(rule_run, part, lanes_like(whole->type, span.width), NULL)))
        return false;
    for (unsigned i = 0; i < span.width / whole->type.bits; i++) {
        unsigned at = span.low / whole->type.bits + i;
        if (at >= whole->type.lanes || whole->lanes[at].bits)
            return rule_run_refuse(rule_run,
                                   "subregisters that overlap, or lie outside their register");
        whole->lanes[at] = part->lanes[i];
    }
    return true;
}

// Operands from the second on are pairs of a part and its index. The first gives the other bytes
// for INSERT_SUBREG; else they are arbitrary.
static const NodeValue *assemble(PatternRun *source, const PatternNode *node) {
    RuleRun *rule_run = source->rule_run;
    const NodeValue *rest = g_str_equal(node->instruction->name, "INSERT_SUBREG")
                                ? register_operand(source, node->children[0])
                                : undefined(source, node);
    if (!rest)
        return NULL;
    Type type = rest->lanes ? rest->type : node->type;
    if (!type_has_values(type) || type_size(type) % 8 || node->child_count % 2 == 0)
        return rule_run_refuse(rule_run, "%s of %s", node->instruction->name, type_name(type).text);
    bool is_pair = true;
    for (unsigned i = 2; i < node->child_count; i += 2)
        is_pair &= half_named(rule_run, node->children[i]) >= 0;
    NodeValue *whole = value_blank(rule_run->terms, is_pair ? lanes_like(type, type_size(type))
                                                            : bytes_type(type_size(type)));
    for (unsigned i = 1; i < node->child_count; i += 2)
        if (!place(source, whole, node->children[i], node->children[i + 1]))
            return NULL;
    // SUBREG_TO_REG relies on what the machine does to the rest of a register, which no rule says.
    bool is_claimed = g_str_equal(node->instruction->name, "SUBREG_TO_REG");
    rest = register_content(rule_run, rest, whole->type, NULL);
    for (unsigned i = 0; i < whole->type.lanes; i++)
        if (!whole->lanes[i].bits)
            whole->lanes[i] = is_claimed
                                  ? lane_of(rule_run_unread(rule_run, "the rest of a SUBREG_TO_REG",
                                                            NULL, NULL, whole->type.bits))
                                  : rest->lanes[i];
    return whole;
}

static const struct GenericInstruction {
    const char *name;
    unsigned least_operands;
    const NodeValue *(*run)(PatternRun *source, const PatternNode *node);
} GENERIC_INSTRUCTIONS[] = {
    {"COPY", 1, copy},
    {"COPY_TO_REGCLASS", 2, copy},
    {"IMPLICIT_DEF", 0, undefined},
    {"EXTRACT_SUBREG", 2, extract},
    {"INSERT_SUBREG", 3, assemble},
    {"SUBREG_TO_REG", 3, assemble},
    {"REG_SEQUENCE", 3, assemble},
};

bool generic_instruction_run(PatternRun *source, const PatternNode *node,
                             const NodeValue **result) {
    for (size_t i = 0; i < G_N_ELEMENTS(GENERIC_INSTRUCTIONS); i++) {
        const struct GenericInstruction *row = &GENERIC_INSTRUCTIONS[i];
        if (g_str_equal(row->name, node->instruction->name) &&
            node->child_count >= row->least_operands) {
            *result = row->run(source, node);
            return true;
        }
    }
    return false;
}
