// From the IR's kernels, memories and intrinsics to what rules can select.
#pragma once

#include "backend/native/r600/r600.h"

enum {
    SPACE_GLOBAL = 1,
    SPACE_LOCAL = 3,
    SPACE_CONSTANT,
    SPACE_PRIVATE,
    SPACE_ARGUMENTS = 7,
    SPACE_FIRST_BUFFER,
    SPACE_END = SPACE_FIRST_BUFFER + 16,
};
enum { DIMENSIONS = 3 };

// What a value may point into. From ORIGIN_SLOT on, one of the frame's slots.
enum { ORIGIN_NONE, ORIGIN_ELSEWHERE, ORIGIN_TABLE, ORIGIN_MIXED, ORIGIN_SLOT };

typedef struct Fact {
    unsigned origin;
    unsigned modulus, residue; // a power of two up to VECTOR_BYTES, or 0 before anything is known
} Fact;

// Allocas that one pointer may reach, one after another.
typedef struct Array {
    struct Array *merged; // into which it has gone, or NULL
    uint64_t start, bytes;
    unsigned modulus;     // the least of its accesses at variable addresses; 0 if there is none
    unsigned width, unit; // if there is one: the channels of a row, and the first of them all
    unsigned *cells;      // if not: the virtual register of each dword, or 0
} Array;

typedef struct Lowering {
    DagValue *ids[2][DIMENSIONS]; // of the work-item, and of its group
    unsigned implicit_arguments;
    GHashTable *variables; // in the LDS, to their offsets

    Fact *facts;                          // of each value, by its `reg`
    Array *arrays;                        // of each slot
    bool has_loose_slot, has_loose_table; // an address has gone where it cannot be followed

    // Stores to neighbouring dwords, which have not been built yet.
    DagValue *stored[CHANNELS], *store_address;
    unsigned store_count;
} Lowering;

// An instruction with more operands than a value has. A NULL source is left out. Each result is
// an i32.
Inst *r600_build(Dag *d, const char *name, DagValue *const *inputs, DagValue **results);
// A loop that runs at least once. `values` come in as the first of each, and go out as phis.
Block *r600_begin_loop(Dag *d, DagValue **values, unsigned count);
void r600_end_loop(Dag *d, Block *header, DagValue *const *phis, DagValue *const *next,
                   unsigned count, DagValue *repeats);

// launch.c
void r600_receive_arguments(Translator *t, Datum *arguments);
DagValue *r600_address_of(Dag *d, const OutputSymbol *symbol);

// intrinsics.c, atomics.c, transfers.c, routines.c
bool r600_lower_intrinsic(Translator *t, LLVMValueRef call, const char *name, Datum *result);
Datum r600_lower_call(Translator *t, LLVMValueRef call, bool may_leave);
Datum r600_lower_atomic(Translator *t, LLVMValueRef instruction);
void r600_lower_transfer(Translator *t, LLVMValueRef call, bool may_overlap);
DagValue *r600_expand_routine(Dag *d, const char *name, const DagValue *v);

// origins.c: of the values before their types are legal.
void r600_find_origins(Dag *d);
Fact r600_fact_of(const Dag *d, const DagValue *v);
// The array of a private address, or NULL if it has none.
Array *r600_array_at(const Dag *d, const DagValue *address);

// arrays.c: the dword that holds `address`, which stands for `old_address`.
DagValue *r600_load_private(Dag *d, const DagValue *old_address, DagValue *address);
void r600_store_private(Dag *d, const DagValue *old_address, DagValue *address, DagValue *dword);

// accesses.c
DagValue *r600_rebuild(Dag *d, const DagValue *old, DagValue same);
// Of 1, 2 or 4 dwords, the one that `address` names.
DagValue *r600_pick_dword(Dag *d, DagValue *const *dwords, unsigned count, DagValue *address);

static inline Lowering *lowering_of(const Dag *d) {
    return program_of(d)->lowering;
}

static inline DagValue *float_constant(Dag *d, float number) {
    int32_t bits;
    memcpy(&bits, &number, sizeof bits);
    return bitcast(d, F32, constant(d, I32, bits));
}
