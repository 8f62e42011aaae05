// What a node or an instruction yields: lanes, with what a selector knows of them.
#pragma once

#include "backend/rules/tree.h"
#include "verify/term/lane.h"

enum { MAX_VALUE_BITS = 4096 };

// What kind of instruction operand a value can be.
typedef enum Form {
    FORM_REGISTER,
    FORM_IMMEDIATE,
    FORM_CONSTANT,   // either of those
    FORM_FRAME,      // a frame index, which stands where a register would
    FORM_SMALL_DATA, // an immediate that is reached from the global pointer
    FORM_UNDEFINED,  // an IMPLICIT_DEF, which has any size and no lanes
} Form;

typedef struct Value {
    Type type;
    Form form;
    Lane *lanes;                // the lowest first
    const struct Value *second; // a node's other result

    // Of a ComplexPattern: what it gives to the result, if that is not the value itself.
    const struct Value *yield;
    // Of what an unread ComplexPattern gives: its node, which part this is, and what it matched.
    const Node *complex;
    unsigned part;
    const struct Value *matched;
} Value;

// Whether values of the type can be held at all.
bool type_has_values(Type type);

// Its lanes are left for the caller to fill.
Value *value_blank(Terms *terms, Type type);
Value *value_scalar(Term bits, Form form);
Value *value_in_form(const Value *value, Form form);
// The same bits as another type of the same size.
Value *value_recast(const Value *value, Type type);

static inline Term value_bits(const Value *value) {
    return lanes_slice(value->lanes, 0, type_size(value->type)).bits;
}


static inline bool value_is_constant(const Value *value) {
    return value->form == FORM_IMMEDIATE || value->form == FORM_CONSTANT ||
           value->form == FORM_SMALL_DATA;
}
