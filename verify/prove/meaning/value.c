#include "verify/prove/meaning/value.h"

bool type_has_values(Type type) {
    return type.bits && type.bits <= MAX_WIDTH && !type.scalable &&
           type_size(type) <= MAX_VALUE_BITS;
}

NodeValue *value_blank(Terms *terms, Type type) {
    NodeValue *value = ARENA_NEW(terms_arena(terms), NodeValue, 1);
    value->type = type;
    value->lanes = ARENA_NEW(terms_arena(terms), Lane, type_lane_count(type));
    return value;
}

NodeValue *value_scalar(Term bits, OperandForm form) {
    NodeValue *value = value_blank(t_owner(bits), type_integer(t_width(bits)));
    value->form = form;
    value->lanes[0] = lane_of(bits);
    return value;
}

NodeValue *value_in_form(const NodeValue *value, OperandForm form) {
    NodeValue *copy = arena_copy(terms_arena(t_owner(value->lanes[0].bits)), value, sizeof *value);
    copy->form = form;
    return copy;
}

NodeValue *value_recast(const NodeValue *value, Type type) {
    g_assert(type_size(type) == type_size(value->type));
    NodeValue *made = value_blank(t_owner(value->lanes[0].bits), type);
    made->form = value->form;
    for (unsigned i = 0; i < type_lane_count(type); i++)
        made->lanes[i] = lanes_slice(value->lanes, i * type.bits, type.bits);
    return made;
}
