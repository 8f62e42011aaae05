#include "verify/prove/meaning/value.h"

bool type_has_values(Type type) {
    return type.bits && type.bits <= MAX_WIDTH && !type.scalable &&
           type_size(type) <= MAX_VALUE_BITS;
}

Value *value_blank(Terms *terms, Type type) {
    Value *value = ARENA_NEW(terms_arena(terms), Value, 1);
    value->type = type;
    value->lanes = ARENA_NEW(terms_arena(terms), Lane, type_lane_count(type));
    return value;
}

Value *value_scalar(Term bits, Form form) {
    Value *value = value_blank(t_owner(bits), type_integer(t_width(bits)));
    value->form = form;
    value->lanes[0] = lane_of(bits);
    return value;
}

Value *value_in_form(const Value *value, Form form) {
    Value *copy = arena_copy(terms_arena(t_owner(value->lanes[0].bits)), value, sizeof *value);
    copy->form = form;
    return copy;
}


Value *value_recast(const Value *value, Type type) {
    g_assert(type_size(type) == type_size(value->type));
    Value *made = value_blank(t_owner(value->lanes[0].bits), type);
    made->form = value->form;
    for (unsigned i = 0; i < type_lane_count(type); i++)
        made->lanes[i] = lanes_slice(value->lanes, i * type.bits, type.bits);
    return made;
}
