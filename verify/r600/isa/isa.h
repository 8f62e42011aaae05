// The instructions of Evergreen and Cayman: one row each, with its encoding and its meaning.
#pragma once

#include "verify/r600/isa/tolerance.h"

enum { CHANNELS = 4, DWORD = 4, DWORD_BITS = 32, FLOAT_ONE = 0x3f800000 };

// Where in a group an instruction may go.
typedef enum Units {
    UNITS_NONE,      // the chip lacks it
    UNITS_ANY,       // a vector slot, or the trans slot if there is one
    UNITS_VECTOR,    // the slot of its channel
    UNITS_TRANS,     // the trans slot; on Cayman, each of X, Y and Z
    UNITS_ALL_VECTOR // each of the four
} Units;

typedef enum AluKind {
    ALU_VALUE,
    ALU_PREDICATE, // these two have a condition for their meaning
    ALU_KILL,
    ALU_ADDRESS,
    ALU_ACROSS, // takes the operands of the other vector slots too
    ALU_BARRIER,
    ALU_LDS, // its meaning is what is stored, from the operands and what was there
} AluKind;

// Added to an opcode to tell the three encodings apart.
enum { CODE_OP3 = 0x100, CODE_LDS = 0x200 };

typedef struct AluOp AluOp;

typedef struct Operands {
    const AluOp *op;
    Tolerance *tolerance;
    // For ALU_ACROSS, two from each slot. For a change to memory, the old value comes first.
    Term in[2 * CHANNELS];
    unsigned channel;
} Operands;

struct AluOp {
    const char *name;
    unsigned code, arity;
    Units evergreen, cayman;
    Term (*meaning)(const Operands *x); // NULL for an LDS load
    // What the rows that share a meaning differ in.
    Term (*binary)(Term a, Term b);
    bool is_float; // only then are source modifiers known to work
    bool is_signed;
    Rounding rounding;
    AluKind kind;
    unsigned bytes; // that an LDS operation touches
    bool returns;   // the old value, to the LDS queue
};

// Each table ends with a row that has no name.
extern const AluOp INTEGER_OPS[], FLOAT_OPS[], LDS_OPS[];
// Both give NULL if there is none.
const AluOp *alu_op_find(unsigned code);
const AluOp *alu_op_named(const char *name);

// Whether what an LDS operation stores owes nothing to what was there.
bool alu_overwrites(const AluOp *op);
bool alu_exchanges_if_equal(const AluOp *op);

// hardware_id.c
typedef enum HardwareId { ID_ENGINE, ID_WAVEFRONT, ID_LANE } HardwareId;
enum { CODE_COUNT_HIGH_LANES = 0xb3, CODE_COUNT_LOW_LANES = 0xb7 };
Term hardware_id_value(Terms *terms, HardwareId id);
// The work-item's own dword of the buffer in which atomics return their old values.
Term hardware_id_index(Terms *terms);

// The modifiers of a source, and of a result.
Term alu_modify(const AluOp *op, Tolerance *tolerance, Term value, bool is_absolute, bool negates);
Term alu_scale(Tolerance *tolerance, Term value, unsigned scale, bool clamps);

// What a RAT instruction does to a dword of global memory.
typedef enum RatKind { RAT_STORE, RAT_MASKED, RAT_UPDATE, RAT_COMPARE } RatKind;

typedef struct RatOp {
    const char *name;
    unsigned code;
    RatKind kind;
    const char *update; // the LDS operation that changes memory in the same way
    bool is_typed;
    bool returns; // the old value, to the dword of the return buffer that channel Y names
} RatOp;

extern const RatOp RAT_OPS[];
const RatOp *rat_op_find(unsigned code);

typedef enum TextureKind {
    TEXTURE_SAMPLE,
    TEXTURE_SAMPLE_GRADIENTS,
    TEXTURE_SET_GRADIENT,
} TextureKind;

typedef struct TextureOp {
    const char *name;
    unsigned code;
    const char *intrinsic; // that means the same, after "r600."; or NULL
    TextureKind kind;
    bool takes_integers;
    unsigned gradient; // which one it sets
} TextureOp;

extern const TextureOp TEXTURE_OPS[];
const TextureOp *texture_op_find(unsigned code);

enum { OFFSET_BITS = 5, GRADIENTS = 2 };

typedef struct Sampling {
    const TextureOp *op;
    unsigned resource, sampler;
    unsigned offsets[3]; // of OFFSET_BITS each
    unsigned normalised; // a bit for each coordinate
    Term coordinates[CHANNELS];
    Term gradients[GRADIENTS][CHANNELS];
} Sampling;

// An unknown function of all that is in `sampling`.
Term texture_sample(const Sampling *sampling, unsigned channel);

// For the files that hold rows.
Term alu_binary(const Operands *x);
Term alu_compare(const Operands *x); // the condition `binary`, on flushed floats or on integers
Term alu_mask(const Operands *x);    // all ones where that holds
Term alu_select(const Operands *x);  // by that, with zero for its second operand
Term alu_extreme(const Operands *x); // the first operand where it holds, else the second
