// Loads and stores. Memory holds an i1 as a byte that is 0 or 1.
#include "verify/prove/target.h"

enum { ADDRESS_BITS = 64, MAX_SHORT_BYTES = 16 };

static Term same_address(Term a, Term b) {
    unsigned width = MAX(t_width(a), t_width(b));
    return t_eq(t_zext(a, width), t_zext(b, width));
}

// How far into a vector's access `address` is. Asking that of each of its bytes would take long.
static Term distance_into(const MemoryAccess *memory_access, Term address) {
    return memory_access->bytes > MAX_SHORT_BYTES &&
                   t_width(address) == t_width(memory_access->address)
               ? t_sub(address, memory_access->address)
               : NULL;
}

Term access_covers(const MemoryAccess *memory_access, Term address) {
    Term distance = distance_into(memory_access, address);
    if (distance)
        return t_and(memory_access->when, t_ult(distance, t_like(distance, memory_access->bytes)));
    Term covers = t_like(memory_access->when, 0);
    for (unsigned i = 0; i < memory_access->bytes; i++)
        covers = t_or(covers, same_address(t_offset(memory_access->address, i), address));
    return t_and(memory_access->when, covers);
}

Lane side_byte(RuleRun *rule_run, const Side *side, Term address) {
    Term wide = t_zext(address, ADDRESS_BITS);
    Lane byte = lane_of(t_apply(rule_run->terms, "memory", NULL, 8, &wide, 1));
    FOR_EACH (MemoryAccess, memory_access, side->memory_accesses) {
        Term distance = memory_access->stored ? distance_into(memory_access, address) : NULL;
        Bits first = 0, end = memory_access->stored ? memory_access->bytes : 0;
        if (distance && t_is_const(distance)) {
            first = t_value(distance);
            end = MIN(end, first + 1);
        }
        for (unsigned i = MIN(first, end); i < end; i++) {
            Term here = t_and(memory_access->when,
                              same_address(t_offset(memory_access->address, i), address));
            Lane stored = lanes_slice(memory_access->stored->lanes, 8 * i, 8);
            byte = lane_poisoned(t_ite(here, stored.bits, byte.bits),
                                 t_ite(here, stored.poison, byte.poison));
        }
    }
    return byte;
}

static const NodeValue *load_bytes(RuleRun *rule_run, Side *side, MemoryAccess memory_access) {
    NodeValue *bytes =
        value_blank(rule_run->terms, (Type){TYPE_INTEGER, 8, memory_access.bytes, false});
    for (unsigned i = 0; i < memory_access.bytes; i++)
        bytes->lanes[i] = side_byte(rule_run, side, t_offset(memory_access.address, i));
    g_array_append_val(side->memory_accesses, memory_access);
    return bytes;
}

Term side_load(RuleRun *rule_run, Side *side, MemoryAccess memory_access) {
    return value_bits(load_bytes(rule_run, side, memory_access));
}

static const NodeValue *convert(const Use *use, const NodeValue *value, Type to,
                                const char *opcode) {
    if (type_equal(value->type, to))
        return value;
    PatternNode operand = {.type = value->type}, *children[] = {&operand};
    PatternNode node = {NODE_OPERATION,   .opcode = opcode,  .children = children,
                        .child_count = 1, .result_count = 1, .type = to};
    return use_apply(&(Use){use->pattern, &node,
                            meaning_of_node(use->pattern->rule_run->rule_context->target, &node),
                            &value, 0});
}

// A value as memory holds it, or the reverse.
static NodeValue *in_byte_order(RuleRun *rule_run, const NodeValue *value) {
    NodeValue *ordered = value_recast(value, value->type);
    unsigned bits = value->type.bits;
    if (bits % 8)
        rule_run_need_lane_order(rule_run);
    if (bits % 8 || bits == 8)
        return ordered;
    Term is_big = rule_run_is_big_endian(rule_run);
    for (unsigned i = 0; !t_is_false(is_big) && i < type_lane_count(value->type); i++) {
        Term lane = value->lanes[i].bits, swapped = t_slice(lane, 0, 8);
        for (unsigned low = 8; low < bits; low += 8)
            swapped = t_concat(swapped, t_slice(lane, low, 8));
        ordered->lanes[i].bits = t_ite(is_big, swapped, lane);
    }
    return ordered;
}

static const NodeValue *load(const Use *use, MemoryAccess memory_access) {
    static const char *const EXTENSIONS[] = {[EXTEND_ANY] = "ISD::ANY_EXTEND",
                                             [EXTEND_SIGN] = "ISD::SIGN_EXTEND",
                                             [EXTEND_ZERO] = "ISD::ZERO_EXTEND"};
    RuleRun *rule_run = use->pattern->rule_run;
    const AccessPattern *access = use->node->access;
    Type memory = access->memory_type, type = use->node->type;
    const NodeValue *bytes = load_bytes(rule_run, use->pattern->side, memory_access);
    NodeValue *value;
    if (memory.bits == 1 && !memory.lanes) {
        Lane byte = bytes->lanes[0];
        value = value_scalar(t_slice(byte.bits, 0, 1), FORM_REGISTER);
        value->lanes[0].poison = t_or(byte.poison, t_ult(t_like(byte.bits, 1), byte.bits));
    } else {
        value = in_byte_order(rule_run, value_recast(bytes, memory));
    }
    if (type_is_float(type))
        return convert(use, value, type, "ISD::FP_EXTEND");
    if (access->extension_unstated && access->extension)
        rule_run_assume(rule_run,
                        "an atomic load that names no extension leaves its high bits open");
    return convert(use, value, type, EXTENSIONS[access->extension]);
}

static void store(const Use *use, MemoryAccess memory_access) {
    PatternRun *pattern = use->pattern;
    const AccessPattern *access = use->node->access;
    Type memory = access->memory_type;
    const NodeValue *value = convert(use, use->in[access->value_child], memory,
                                     type_is_float(memory) ? "ISD::FP_ROUND" : "ISD::TRUNCATE");
    if (value && memory.bits == 1 && !memory.lanes)
        value = convert(use, value, type_integer(8), "ISD::ZERO_EXTEND");
    if (!value)
        return;
    memory_access.stored =
        in_byte_order(pattern->rule_run, pattern->defined ? pattern_settle(pattern, value) : value);
    g_array_append_val(pattern->side->memory_accesses, memory_access);
}

static Term is_misaligned(Term address, unsigned alignment) {
    return t_not(t_is_zero(t_and(address, t_like(address, alignment - 1))));
}

const NodeValue *access_run(const Use *use) {
    PatternRun *pattern = use->pattern;
    RuleRun *rule_run = pattern->rule_run;
    const AccessPattern *access = use->node->access;
    Type memory = access->memory_type;
    if (!type_has_values(memory) || (type_size(memory) % 8 && (memory.bits != 1 || memory.lanes)))
        return rule_run_refuse(rule_run, "a load or store of %s", type_name(memory).text);
    if (access->is_atomic && !access->is_ordered && !pattern->defined)
        rule_run_assume(rule_run, "the lowering adds the fences that an atomic access needs");
    if (memory.bits == 1)
        rule_run_assume(rule_run, "an i1 in memory is a byte that holds 0 or 1");

    Lane base = use->in[access->address_child]->lanes[0], next = base;
    if (t_width(base.bits) > ADDRESS_BITS)
        return rule_run_refuse(rule_run, "an address of %u bits", t_width(base.bits));
    if (access->indexing != INDEX_NONE) {
        if (access->indexing < INDEX_PRE_DEC)
            rule_run_assume(rule_run, "an indexed store adds its step, and never subtracts it");
        Lane step = use->in[2]->lanes[0];
        Term offset = t_sext(step.bits, t_width(base.bits));
        next = lane_poisoned((access->indexing >= INDEX_PRE_DEC ? t_sub : t_add)(base.bits, offset),
                             t_or(base.poison, step.poison));
    }
    Lane address =
        access->indexing == INDEX_PRE_INC || access->indexing == INDEX_PRE_DEC ? next : base;
    pattern_undefined_if(pattern, address.poison);

    MemoryAccess memory_access = {
        t_bool(rule_run->terms, true),
        address.bits,
        (type_size(memory) + 7) / 8,
        NULL,
        access->is_atomic,
        access->alignment,
        access->spaces,
        access->is_ordered,
        .is_simple = access->is_atomic ? NULL : access_is_simple(pattern, use->node),
        .defined = pattern->defined};
    // A target with long vectors has instructions for those that are not aligned.
    bool is_aligned =
        rule_run->rule_context->target->aligns_accesses && memory_access.bytes <= MAX_SHORT_BYTES;
    if (!pattern->defined && (is_aligned || access->is_atomic) &&
        memory_access.bytes > MAX(memory_access.alignment, 1) &&
        !(memory_access.bytes & (memory_access.bytes - 1))) {
        memory_access.alignment = memory_access.bytes;
        rule_run_assume(rule_run, "a load or store that reaches selection is aligned to its size");
    }
    if (memory_access.alignment)
        pattern_undefined_if(pattern, is_misaligned(address.bits, memory_access.alignment));
    if (!access->is_store)
        return load(use, memory_access);
    store(use, memory_access);
    if (access->indexing == INDEX_NONE)
        return NULL;
    NodeValue *updated = value_scalar(next.bits, FORM_REGISTER);
    updated->lanes[0] = next;
    return updated;
}
