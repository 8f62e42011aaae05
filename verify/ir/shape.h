// A value of any first-class type is a flat list of lanes.
#pragma once

#include "verify/term/lane.h"

#include <llvm-c/Core.h>
#include <llvm-c/Target.h>

enum { POINTER_WIDTH = 32, MAX_LANES = 4096 };

// A scalar or a vector, alone or inside an aggregate. In memory its lanes are packed.
typedef struct Field {
    unsigned offset, bytes;
    unsigned first, count, width; // of its lanes
    unsigned space;               // of a pointer
    bool is_vector, is_float, is_pointer;
} Field;

typedef struct Shape {
    LLVMTypeRef type;
    unsigned count; // of lanes
    unsigned *widths;
    unsigned field_count;
    Field *fields;
    unsigned bytes;      // that a store of it covers
    const char *problem; // why the type has no model, or NULL
} Shape;

typedef struct Value {
    const Shape *shape;
    Lane *lanes;
} Value;

const Shape *shape_new(Arena *arena, LLVMTargetDataRef layout, LLVMTypeRef type);
// The type and the byte offset of member `index` of a struct or an array.
LLVMTypeRef type_member(LLVMTargetDataRef layout, LLVMTypeRef type, unsigned index,
                        uint64_t *offset);
// 0 for what is neither a struct nor an array.
uint64_t type_member_count(LLVMTypeRef type);

// Whether `actual` fails to refine `expected`, whose poison is one bit or a mask.
Term lane_differs(Lane expected, Term actual);
Value value_new(Terms *terms, const Shape *shape);

// Bits `offset` and up of `parts` laid end to end, lowest first, with zeros after them.
Term bits_gather(const Term *parts, unsigned count, unsigned offset, unsigned width);
// The size of the first aligned access that covers `remaining` bytes from `offset` on.
unsigned piece_bytes(unsigned alignment, unsigned offset, unsigned remaining);

// The bits that fill a field's last byte.
static inline unsigned field_padding_bits(const Field *field) {
    return 8 * field->bytes - field->count * field->width;
}
static inline Term field_last_byte(const Field *field, Term address) {
    return t_offset(address, field->offset + field->bytes - 1);
}
static inline Term field_padding(const Field *field, Term last_byte) {
    return t_slice(last_byte, 8 - field_padding_bits(field), field_padding_bits(field));
}
// Whether all of the field is poison or undef, so that a backend may drop a store of it and leave
// any padding. With `perhaps`, one lane is enough, even one that a backend only might fold to
// undef: the loads that count on the padding take all lanes as one value.
Term field_is_open(const Field *field, const Lane *lanes, bool perhaps);

// Reads each lane into `lanes`. Returns whether any bit that pads a field to whole bytes is set.
Term shape_load(const Shape *shape, Term memory, Term address, unsigned alignment, Term *lanes);
// `paddings` holds 8 bits for each field, or is NULL for zeros.
Term shape_store(const Shape *shape, Term memory, Term address, unsigned alignment,
                 const Term *lanes, const Term *paddings);
