// What a node or an instruction yields: lanes, with what a selector knows of them.
#pragma once

#include "backend/rules/tree.h"
#include "verify/term/lane.h"

enum { MAX_VALUE_BITS = 4096 };

// What kind of instruction operand a value can be.
typedef enum OperandForm {
    FORM_REGISTER,
    FORM_IMMEDIATE,
    FORM_CONSTANT,   // either of those
    FORM_FRAME,      // a frame index, which stands where a register would
    FORM_SMALL_DATA, // an immediate that is reached from the global pointer
    FORM_UNDEFINED,  // an IMPLICIT_DEF, which has any size and no lanes
} OperandForm;

typedef struct NodeValue {
    Type type;
    OperandForm form;
    Lane *lanes;                    // the lowest first
    const struct NodeValue *second; // a node's other result

    // Of a ComplexPattern: what it gives to the result, if that is not the value itself.
    const struct NodeValue *yield;
    // Of what an unread ComplexPattern gives: its node, which part this is, and what it matched.
    const PatternNode *complex;
    unsigned part;
    const struct NodeValue *matched;
} NodeValue;

// Whether values of the type can be held at all.
bool type_has_values(Type type);

// Its lanes are left for the caller to fill.
NodeValue *value_blank(Terms *terms, Type type);
NodeValue *value_scalar(Term bits, OperandForm form);
NodeValue *value_in_form(const NodeValue *value, OperandForm form);
// The same bits as another type of the same size.
NodeValue *value_recast(const NodeValue *value, Type type);

static inline Term value_bits(const NodeValue *value) {
    return lanes_slice(value->lanes, 0, type_size(value->type)).bits;
}

static inline bool value_is_constant(const NodeValue *value) {
    return value->form == FORM_IMMEDIATE || value->form == FORM_CONSTANT ||
           value->form == FORM_SMALL_DATA;
}
