// What the files of this folder share.
#pragma once

#include "verify/prove/target.h"
#include "verify/r600/isa/isa.h"

extern const NodeMeaning R600_NODES[];
extern const ComplexMeaning R600_COMPLEX_PATTERNS[];

// An ALU instruction's result. What the model leaves open is unread.
Term r600_compute(Scene *scene, const Side *side, const AluOp *op, const Term *in, unsigned count,
                  unsigned channel);

enum { SAMPLE_SETTINGS = 17 };
// An unknown function of the coordinates, and of the settings in the order of TEXTURE_FETCH's.
const Value *r600_sample(Scene *scene, const char *instruction, const Value *coordinates,
                         const Value *const *settings);
// The vector, its slot and type, and its four swizzles.
void r600_export(Scene *scene, Side *side, const Value *const *operands);
// Clears the bits of lane 3 of `data` in the dword at `index`, and sets those of lane 0.
void r600_store_masked(Scene *scene, Side *side, const Value *data, Term index);

static inline Touch r600_touch(Term address, unsigned bytes) {
    return (Touch){.when = t_bool(t_owner(address), true), .address = address, .bytes = bytes};
}

static inline void r600_store(Side *side, Touch touch, Term value) {
    touch.stored = value_scalar(value, FORM_REGISTER);
    g_array_append_val(side->touches, touch);
}
