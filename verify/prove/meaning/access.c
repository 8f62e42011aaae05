// Loads and stores. Memory holds an i1 as a byte that is 0 or 1.
#include "verify/prove/target.h"

enum { ADDRESS_BITS = 64 };

static Term same_address(Term a, Term b) {
    unsigned width = MAX(t_width(a), t_width(b));
    return t_eq(t_zext(a, width), t_zext(b, width));
}

Term touch_covers(const Touch *touch, Term address) {
    Term covers = t_like(touch->when, 0);
    for (unsigned i = 0; i < touch->bytes; i++)
        covers = t_or(covers, same_address(t_offset(touch->address, i), address));
    return t_and(touch->when, covers);
}

Lane side_byte(Scene *scene, const Side *side, Term address) {
    Term wide = t_zext(address, ADDRESS_BITS);
    Lane byte = lane_of(t_apply(scene->terms, "memory", NULL, 8, &wide, 1));
    FOR_EACH (Touch, touch, side->touches) {
        for (unsigned i = 0; touch->stored && i < touch->bytes; i++) {
            Term here = t_and(touch->when, same_address(t_offset(touch->address, i), address));
            Lane stored = lanes_slice(touch->stored->lanes, 8 * i, 8);
            byte = lane_poisoned(t_ite(here, stored.bits, byte.bits),
                          t_ite(here, stored.poison, byte.poison));
        }
    }
    return byte;
}

static const Value *load_bytes(Scene *scene, Side *side, Touch touch) {
    Value *bytes = value_blank(scene->terms, (Type){TYPE_INTEGER, 8, touch.bytes, false});
    for (unsigned i = 0; i < touch.bytes; i++)
        bytes->lanes[i] = side_byte(scene, side, t_offset(touch.address, i));
    g_array_append_val(side->touches, touch);
    return bytes;
}

Term side_load(Scene *scene, Side *side, Touch touch) {
    return value_bits(load_bytes(scene, side, touch));
}

static const Value *convert(const Use *use, const Value *value, Type to, const char *opcode) {
    if (type_equal(value->type, to))
        return value;
    Node operand = {.type = value->type}, *children[] = {&operand};
    Node node = {NODE_OPERATION,   .opcode = opcode,  .children = children,
                 .child_count = 1, .result_count = 1, .type = to};
    return use_apply(&(Use){use->frame, &node,
                            meaning_of_node(use->frame->scene->theory->target, &node), &value, 0});
}

// A value as memory holds it, or the reverse.
static Value *in_byte_order(Scene *scene, const Value *value) {
    Value *ordered = value_recast(value, value->type);
    unsigned bits = value->type.bits;
    if (bits % 8)
        scene_need_lane_order(scene);
    if (bits % 8 || bits == 8)
        return ordered;
    Term is_big = scene_is_big_endian(scene);
    for (unsigned i = 0; !t_is_false(is_big) && i < type_lane_count(value->type); i++) {
        Term lane = value->lanes[i].bits, swapped = t_slice(lane, 0, 8);
        for (unsigned low = 8; low < bits; low += 8)
            swapped = t_concat(swapped, t_slice(lane, low, 8));
        ordered->lanes[i].bits = t_ite(is_big, swapped, lane);
    }
    return ordered;
}

static const Value *load(const Use *use, Touch touch) {
    static const char *const EXTENSIONS[] = {[EXTEND_ANY] = "ISD::ANY_EXTEND",
                                             [EXTEND_SIGN] = "ISD::SIGN_EXTEND",
                                             [EXTEND_ZERO] = "ISD::ZERO_EXTEND"};
    Scene *scene = use->frame->scene;
    const Access *access = use->node->access;
    Type memory = access->memory_type, type = use->node->type;
    const Value *bytes = load_bytes(scene, use->frame->side, touch);
    Value *value;
    if (memory.bits == 1 && !memory.lanes) {
        Lane byte = bytes->lanes[0];
        value = value_scalar(t_slice(byte.bits, 0, 1), FORM_REGISTER);
        value->lanes[0].poison = t_or(byte.poison, t_ult(t_like(byte.bits, 1), byte.bits));
    } else {
        value = in_byte_order(scene, value_recast(bytes, memory));
    }
    if (type_is_float(type))
        return convert(use, value, type, "ISD::FP_EXTEND");
    if (access->extension_unstated && access->extension)
        scene_assume(scene, "an atomic load that names no extension leaves its high bits open");
    return convert(use, value, type, EXTENSIONS[access->extension]);
}

static void store(const Use *use, Touch touch) {
    Frame *frame = use->frame;
    const Access *access = use->node->access;
    Type memory = access->memory_type;
    const Value *value = convert(use, use->in[access->value_child], memory,
                                 type_is_float(memory) ? "ISD::FP_ROUND" : "ISD::TRUNCATE");
    if (value && memory.bits == 1 && !memory.lanes)
        value = convert(use, value, type_integer(8), "ISD::ZERO_EXTEND");
    if (!value)
        return;
    touch.stored = in_byte_order(frame->scene, frame->defined ? frame_settle(frame, value) : value);
    g_array_append_val(frame->side->touches, touch);
}

static Term is_misaligned(Term address, unsigned alignment) {
    return t_not(t_is_zero(t_and(address, t_like(address, alignment - 1))));
}

const Value *access_run(const Use *use) {
    Frame *frame = use->frame;
    Scene *scene = frame->scene;
    const Access *access = use->node->access;
    Type memory = access->memory_type;
    if (!type_has_values(memory) || (type_size(memory) % 8 && (memory.bits != 1 || memory.lanes)))
        return scene_refuse(scene, "a load or store of %s", type_name(memory).text);
    if (access->is_atomic && !access->is_ordered && !frame->defined)
        scene_assume(scene, "the lowering adds the fences that an atomic access needs");
    if (memory.bits == 1)
        scene_assume(scene, "an i1 in memory is a byte that holds 0 or 1");

    Lane base = use->in[access->address_child]->lanes[0], next = base;
    if (t_width(base.bits) > ADDRESS_BITS)
        return scene_refuse(scene, "an address of %u bits", t_width(base.bits));
    if (access->indexing != INDEX_NONE) {
        if (access->indexing < INDEX_PRE_DEC)
            scene_assume(scene, "an indexed store adds its step, and never subtracts it");
        Lane step = use->in[2]->lanes[0];
        Term offset = t_sext(step.bits, t_width(base.bits));
        next = lane_poisoned((access->indexing >= INDEX_PRE_DEC ? t_sub : t_add)(base.bits, offset),
                      t_or(base.poison, step.poison));
    }
    Lane address =
        access->indexing == INDEX_PRE_INC || access->indexing == INDEX_PRE_DEC ? next : base;
    frame_undefined_if(frame, address.poison);

    Touch touch = {t_bool(scene->terms, true),
                   address.bits,
                   (type_size(memory) + 7) / 8,
                   NULL,
                   access->is_atomic,
                   access->alignment,
                   access->spaces,
                   access->is_ordered,
                   .is_simple = access->is_atomic ? NULL : access_is_simple(frame, use->node),
                   .defined = frame->defined};
    if (!frame->defined && (scene->theory->target->aligns_accesses || access->is_atomic) &&
        touch.bytes > MAX(touch.alignment, 1) && !(touch.bytes & (touch.bytes - 1))) {
        touch.alignment = touch.bytes;
        scene_assume(scene, "a load or store that reaches selection is aligned to its size");
    }
    if (touch.alignment)
        frame_undefined_if(frame, is_misaligned(address.bits, touch.alignment));
    if (!access->is_store)
        return load(use, touch);
    store(use, touch);
    if (access->indexing == INDEX_NONE)
        return NULL;
    Value *updated = value_scalar(next.bits, FORM_REGISTER);
    updated->lanes[0] = next;
    return updated;
}
