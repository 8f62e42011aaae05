// The nodes that move lanes and bits about, and those that branch.
#include "verify/prove/meaning/dag.h"

static const NodeValue *refuse_types(const Use *use) {
    return rule_run_refuse(use->pattern->rule_run, "%s with these types", use->node->opcode);
}

static NodeValue *new_result(const Use *use) {
    return value_blank(use->pattern->rule_run->terms, use->node->type);
}

const NodeValue *use_first_operand(const Use *use) {
    if (type_size(use->in[0]->type) != type_size(use->node->type))
        return refuse_types(use);
    if (use->in[0]->type.bits != use->node->type.bits)
        rule_run_need_lane_order(use->pattern->rule_run);
    return value_in_form(value_recast(use->in[0], use->node->type), FORM_REGISTER);
}

// All ones for a variant, else all zeros.
const NodeValue *use_uniform(const Use *use) {
    NodeValue *value = new_result(use);
    Term bits =
        t_const(use->pattern->rule_run->terms, value->type.bits, -(Bits)use->meaning->variant);
    for (unsigned i = 0; i < type_lane_count(value->type); i++)
        value->lanes[i] = lane_of(bits);
    return value;
}

static Lane open_lane(const Use *use) {
    Terms *terms = use->pattern->rule_run->terms;
    return lane_of(choose(use->pattern->chooser, t_bool(terms, true),
                          t_const(terms, use->node->type.bits, 0)));
}

// An integer that is wider than a lane is cut to it.
static Lane cut(const Use *use, const NodeValue *scalar) {
    Lane lane = scalar->lanes[0];
    unsigned bits = use->node->type.bits;
    if (scalar->type.lanes || scalar->type.bits < bits)
        refuse_types(use);
    return lane_poisoned(t_zext(lane.bits, bits), lane.poison);
}

// Lanes beyond the operands are undefined, or for a variant the same as the first.
static const NodeValue *build_vector(const Use *use) {
    NodeValue *value = new_result(use);
    unsigned count = use->node->child_count;
    if (count > type_lane_count(value->type))
        return refuse_types(use);
    for (unsigned i = 0; i < type_lane_count(value->type); i++)
        value->lanes[i] = i < count               ? cut(use, use->in[i])
                          : use->meaning->variant ? value->lanes[0]
                                                  : open_lane(use);
    return value;
}

// The operands side by side, the first lowest; for a variant, the first highest.
const NodeValue *use_pair(const Use *use) {
    unsigned count = use->node->child_count;
    Type part = use->in[0]->type, all = part;
    all.lanes = type_lane_count(part) * count;
    if (type_size(all) != type_size(use->node->type))
        return refuse_types(use);
    NodeValue *joined = value_blank(use->pattern->rule_run->terms, all);
    for (unsigned i = 0; i < count; i++) {
        const NodeValue *in = use->in[use->meaning->variant ? count - 1 - i : i];
        if (!type_equal(in->type, part))
            return refuse_types(use);
        memcpy(joined->lanes + i * type_lane_count(part), in->lanes,
               type_lane_count(part) * sizeof(Lane));
    }
    return value_recast(joined, use->node->type);
}

// The low lanes, widened; for a variant, with their signs.
static const NodeValue *extend_low_lanes(const Use *use) {
    const NodeValue *from = use->in[0];
    NodeValue *value = new_result(use);
    if (value->type.bits <= from->type.bits || value->type.lanes >= from->type.lanes)
        return refuse_types(use);
    for (unsigned i = 0; i < value->type.lanes; i++)
        value->lanes[i] =
            lane_poisoned(t_extend(from->lanes[i].bits, value->type.bits, use->meaning->variant),
                          from->lanes[i].poison);
    return value;
}

static Term index_is(Lane index, unsigned number) {
    Term wide = t_zext(index.bits, MAX(t_width(index.bits), 32));
    return t_and(t_not(index.poison), t_eq(wide, t_like(wide, number)));
}

static Lane pick_lane(Term condition, Lane a, Lane b) {
    return lane_poisoned(t_ite(condition, a.bits, b.bits), t_ite(condition, a.poison, b.poison));
}

static Lane poison_like(Lane lane) {
    return lane_poisoned(lane.bits, t_like(lane.poison, 1));
}

// One element, which may be widened, or a subvector. Past the end it is poison.
static const NodeValue *extract(const Use *use) {
    const NodeValue *from = use->in[0];
    NodeValue *value = new_result(use);
    unsigned count = type_lane_count(value->type);
    if (value->type.bits < from->type.bits)
        return refuse_types(use);
    for (unsigned i = 0; i < count; i++) {
        Lane lane = poison_like(from->lanes[0]);
        for (unsigned start = 0; start + count <= type_lane_count(from->type); start += count)
            lane = pick_lane(index_is(use->in[1]->lanes[0], start), from->lanes[start + i], lane);
        value->lanes[i] = lane_poisoned(
            pattern_any_extend(use->pattern, lane.bits, value->type.bits), lane.poison);
    }
    return value;
}

static const NodeValue *insert(const Use *use) {
    const NodeValue *into = use->in[0], *part = use->in[1];
    NodeValue *value = new_result(use);
    unsigned count = type_lane_count(part->type), total = type_lane_count(value->type);
    if (!type_equal(into->type, value->type) || total % count ||
        (part->type.lanes && part->type.bits != value->type.bits))
        return refuse_types(use);
    Term inside = t_bool(use->pattern->rule_run->terms, false);
    for (unsigned start = 0; start < total; start += count)
        inside = t_or(inside, index_is(use->in[2]->lanes[0], start));
    for (unsigned i = 0; i < total; i++) {
        Lane added = part->type.lanes ? part->lanes[i % count] : cut(use, part);
        Lane lane = pick_lane(index_is(use->in[2]->lanes[0], i - i % count), added, into->lanes[i]);
        value->lanes[i] = pick_lane(inside, lane, poison_like(lane));
    }
    return value;
}

// With two operands, the first is the condition.
const NodeValue *use_transfer(const Use *use) {
    PatternRun *pattern = use->pattern;
    Lane target = use->in[use->node->child_count - 1]->lanes[0];
    Term when = t_bool(pattern->rule_run->terms, true), undefined = target.poison;
    if (use->node->child_count == 2) {
        undefined = t_or(undefined, use->in[0]->lanes[0].poison);
        when = use_truth(use, use->in[0]->lanes[0].bits, &undefined);
    }
    pattern_undefined_if(pattern, undefined);
    rule_run_event(
        pattern->rule_run, pattern->side,
        (SideEffect){use->meaning->variant ? EVENT_CALL : EVENT_JUMP, true, when, &target.bits, 1});
    return use->node->result_count ? refuse_types(use) : NULL;
}

// clang-format off
const NodeMeaning STRUCTURAL_NODES[] = {
    {"ISD::BITCAST",            1,         .whole = use_first_operand},
    {"immAllZerosV",            0,         .whole = use_uniform},
    {"immAllOnesV",             0,         .whole = use_uniform, .variant = true},
    {"ISD::UNDEF",              0,         .whole = build_vector},
    {"ISD::POISON",             0,         .whole = build_vector},
    {"ISD::BUILD_VECTOR",       ANY_ARITY, .whole = build_vector},
    {"ISD::SCALAR_TO_VECTOR",   1,         .whole = build_vector},
    {"ISD::SPLAT_VECTOR",       1,         .whole = build_vector, .variant = true},
    {"ISD::BUILD_PAIR",         2,         .whole = use_pair},
    {"ISD::CONCAT_VECTORS",     2,         .whole = use_pair},
    {"ISD::EXTRACT_VECTOR_ELT", 2,         .whole = extract},
    {"ISD::EXTRACT_SUBVECTOR",  2,         .whole = extract},
    {"ISD::INSERT_VECTOR_ELT",  3,         .whole = insert},
    {"ISD::INSERT_SUBVECTOR",   3,         .whole = insert},
    {"ISD::ZERO_EXTEND_VECTOR_INREG", 1,   .whole = extend_low_lanes},
    {"ISD::SIGN_EXTEND_VECTOR_INREG", 1,   .whole = extend_low_lanes, .variant = true},
    {"ISD::BR",                 1,         .whole = use_transfer},
    {"ISD::BRIND",              1,         .whole = use_transfer},
    {"ISD::BRCOND",             2,         .whole = use_transfer},
    {0},
};
// clang-format on
