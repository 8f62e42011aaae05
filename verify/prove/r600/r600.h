// What the files of this folder share.
#pragma once

#include "verify/prove/target.h"
#include "verify/r600/isa/isa.h"

extern const NodeMeaning R600_NODES[];
extern const ComplexMeaning R600_COMPLEX_PATTERNS[];

// An ALU instruction's result. What the model leaves open is unread.
Term r600_compute(RuleRun *rule_run, const Side *side, const AluOp *op, const Term *in,
                  unsigned count, unsigned channel);

enum { SAMPLE_SETTINGS = 17 };
// An unknown function of the coordinates, and of the settings in the order of TEXTURE_FETCH's.
const NodeValue *r600_sample(RuleRun *rule_run, const char *instruction,
                             const NodeValue *coordinates, const NodeValue *const *settings);
// The vector, its slot and type, and its four swizzles.
void r600_export(RuleRun *rule_run, Side *side, const NodeValue *const *operands);
// Clears the bits of lane 3 of `data` in the dword at `index`, and sets those of lane 0.
void r600_store_masked(RuleRun *rule_run, Side *side, const NodeValue *data, Term index);

static inline MemoryAccess r600_touch(Term address, unsigned bytes) {
    return (MemoryAccess){
        .when = t_bool(t_owner(address), true), .address = address, .bytes = bytes};
}

static inline void r600_store(Side *side, MemoryAccess memory_access, Term value) {
    memory_access.stored = value_scalar(value, FORM_REGISTER);
    g_array_append_val(side->memory_accesses, memory_access);
}
