// From LLVM IR to the DAG. Aggregates, and vectors that no register holds, come apart here.
#pragma once

#include "backend/native/dag/build.h"
#include "backend/native/target.h"

// A scalar or a vector inside a type.
typedef struct Member {
    Mode lane;
    unsigned count; // of lanes: 1 for a scalar
    bool is_vector;
    unsigned first; // among all the type's lanes
    uint64_t offset;
} Member;

typedef struct TypeParts {
    LIST(Member) members;
    unsigned count;
    Mode packed; // for a vector that a register holds, else 0
} TypeParts;

// An IR value: each of its lanes, or one value for a whole vector in a register.
struct Datum {
    DagValue **at;
    unsigned count;
};

struct Translator {
    Dag *d;
    Compilation *c;
    GHashTable *data;   // from IR values to Datum
    GHashTable *blocks; // from IR blocks to Block
    bool has_left;      // by a tail call, so the rest of the block is void
};

// The pass.
void translate_function(Dag *d);

// Fills `t->blocks`, and gives the IR's reachable blocks in the order of their layout.
GPtrArray *translate_layout(Translator *t);
Datum translate_instruction(Translator *t, LLVMValueRef instruction, LLVMOpcode opcode);
Datum translate_intrinsic(Translator *t, LLVMValueRef call, const char *name);
Datum translate_memory(Translator *t, LLVMValueRef instruction, LLVMOpcode opcode);
Datum translate_atomic(Translator *t, LLVMValueRef instruction);
// What an atomicrmw stores.
DagValue *atomic_update(Dag *d, LLVMAtomicRMWBinOp kind, DagValue *old, DagValue *given);
void translate_switch(Translator *t, LLVMValueRef instruction);
// memcpy, memmove and memset. For the last, `source` is the byte.
void translate_transfer(Dag *d, const char *routine, DagValue *to, DagValue *source, DagValue *size,
                        unsigned alignment, bool is_volatile);

const TypeParts *form_of(Translator *t, LLVMTypeRef type);
Datum datum_new(Dag *d, unsigned count);
Datum datum_single(Dag *d, DagValue *value);
Datum datum_repeated(Dag *d, DagValue *lane, unsigned count);
// Of any IR value, in whichever state it is.
Datum datum_of(Translator *t, LLVMValueRef value);
Datum datum_lanes(Dag *d, Datum datum);
DagValue *datum_packed(Dag *d, Datum datum, Mode mode);
// The same bits in `count` lanes of another mode.
Datum datum_recast(Dag *d, Datum datum, Mode lane, unsigned count);
// Does `model` to each lane of the operands, or to all at once if a rule can. Its mode is a lane's.
Datum datum_map(Dag *d, DagValue model, const Datum *operands, unsigned count);
Datum datum_load(Translator *t, LLVMTypeRef type, DagValue *address, unsigned alignment,
                 DagAccess access);
void datum_store(Translator *t, LLVMTypeRef type, Datum datum, DagValue *address,
                 unsigned alignment, DagAccess access);
// Of any scalar at any alignment. `access.mode` is its type.
DagValue *load_scalar(Dag *d, DagValue *address, unsigned alignment, DagAccess access);
void store_scalar(Dag *d, DagValue *value, DagValue *address, unsigned alignment, DagAccess access);
// Of a whole long vector, as words. It is a store if there is a `value`.
DagValue *access_vector(Dag *d, DagValue *value, DagValue *address, unsigned alignment,
                        DagAccess access);

// Long vectors: see long_vectors.c. Those that give a datum give an empty one, and long_extract
// NULL, where scalar code must do the work or does it better.

// Of the registers that hold `count` such lanes, or 0.
Mode long_mode_for(const Dag *d, Mode lane, unsigned count);
// One register with `lanes` first, and back.
DagValue *long_gather(Dag *d, Datum lanes, Mode mode);
void long_scatter(Dag *d, DagValue *vector, Mode lane, Datum lanes);
// Whether few of the lanes must be inserted one by one.
bool long_is_cheap(Datum lanes);
Datum long_map(Dag *d, DagValue model, const Datum *operands, unsigned count);
Datum long_recast(Dag *d, Datum lanes, Mode lane, unsigned count);
DagValue *long_extract(Dag *d, Datum lanes, DagValue *index);
Datum long_insert(Dag *d, Datum lanes, DagValue *added, DagValue *index);
// As few lanes as it can make, with the same reduction by `op`.
Datum long_halve(Dag *d, DagOp op, Datum lanes);

// `index` is an LLVMAttributeIndex of a function or a call. NULL if the attribute is not there.
LLVMAttributeRef attribute_at(LLVMValueRef holder, unsigned index, const char *name);
// Of a call's pointer argument. It is at most 8.
unsigned stated_alignment(LLVMValueRef call, unsigned index);

static inline bool datum_is_packed(Datum datum) {
    return datum.count == 1 && mode_lanes(datum.at[0]->mode);
}

// Up to `count` lanes.
static inline Datum datum_part(Datum lanes, unsigned first, unsigned count) {
    return (Datum){lanes.at + first, MIN(count, lanes.count - first)};
}

static inline bool datum_is_splat(Datum datum) {
    for (unsigned i = 1; i < datum.count; i++)
        if (datum.at[i] != datum.at[0])
            return false;
    return true;
}

static inline Datum operand_datum(Translator *t, LLVMValueRef user, unsigned index) {
    return datum_of(t, LLVMGetOperand(user, index));
}

static inline Datum operand_lanes(Translator *t, LLVMValueRef user, unsigned index) {
    return datum_lanes(t->d, operand_datum(t, user, index));
}

static inline DagValue *operand_scalar(Translator *t, LLVMValueRef user, unsigned index) {
    return operand_datum(t, user, index).at[0];
}

static inline Block *block_of(Translator *t, LLVMBasicBlockRef block) {
    return g_hash_table_lookup(t->blocks, block);
}

// Of a scalar or a vector.
static inline Mode lane_mode_of(Translator *t, LLVMValueRef value) {
    return form_of(t, LLVMTypeOf(value))->members.items[0].lane;
}

static inline uint8_t space_of(LLVMValueRef pointer) {
    return MIN(LLVMGetPointerAddressSpace(LLVMTypeOf(pointer)), UINT8_MAX);
}

static inline unsigned alignment_at(unsigned alignment, uint64_t offset) {
    return offset ? MIN(alignment, offset & -offset) : alignment;
}
