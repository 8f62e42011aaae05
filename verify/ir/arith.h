// The meaning of each arithmetic instruction and intrinsic, on one lane.
#pragma once

#include "verify/ir/chooser.h"

#include <llvm-c/Core.h>

typedef enum ArithFlag {
    FLAG_NUW = 1 << 0,
    FLAG_NSW = 1 << 1,
    FLAG_EXACT = 1 << 2,
    FLAG_DISJOINT = 1 << 3,
    FLAG_NNEG = 1 << 4,
    FLAG_SAMESIGN = 1 << 5,
    FLAG_NNAN = 1 << 6,
    FLAG_NINF = 1 << 7,
    FLAG_NSZ = 1 << 8,
    FLAG_RELAXED = 1 << 9, // reassoc, arcp, contract or afn: the result is not pinned down
} ArithFlag;

enum { C_INT_BITS = 32 };

typedef enum Flush { FLUSH_NEVER, FLUSH_KEEPS_SIGN, FLUSH_TO_POSITIVE } Flush;

typedef struct DenormalMode {
    Flush output, input;
} DenormalMode;

typedef struct Denormals {
    DenormalMode single, other;
} Denormals;

typedef struct Arith {
    Chooser *chooser;
    Term in[3];
    unsigned width;                        // of the result; only casts read it
    unsigned flags;                        // of ArithFlag
    unsigned predicate;                    // an LLVMIntPredicate or LLVMRealPredicate
    bool seldom_fuses, gives_positive_nan; // as in a Dialect
    Denormals denormals;

    // Set by arith_apply. Poison operands are the caller's to pass on.
    Term poison;
    Term undefined;
    Term overflow; // the second result of a with.overflow intrinsic, else NULL
} Arith;

typedef enum Domain {
    INTEGER_TO_INTEGER = 0,
    FROM_FLOAT = 1 << 0,
    TO_FLOAT = 1 << 1,
    FLOAT_TO_FLOAT = FROM_FLOAT | TO_FLOAT,
} Domain;

typedef struct Operation {
    const char *name; // the instruction's, or the intrinsic's without "llvm." and its types
    unsigned arity;
    Term (*meaning)(Arith *arith, const struct Operation *operation);
    Domain domain;
    // What the operations that share a meaning differ in.
    bool is_signed, is_max, saturates;
    bool takes_exponent; // its last operand is an integer, though the others are floats
    bool is_bitwise;     // each bit of the result comes from one bit of each operand, at most
    Rounding rounding;
    Term (*binary)(Term a, Term b);
    Evaluate in_single, in_double;
} Operation;

const Operation *operation_find(const char *name); // or NULL
static inline unsigned operation_float_operands(const Operation *operation) {
    return operation->domain & FROM_FLOAT ? operation->arity - operation->takes_exponent : 0;
}
bool operation_divides(const Operation *operation);
Term arith_apply(Arith *arith, const Operation *operation);

// Adds the floats that it took and gave, unless it only moves their bits.
void arith_list_floats(const Arith *arith, const Operation *operation, Term result,
                       GPtrArray *floats);

Term float_is_signalling(Term a);
// Whether `value` is in one of the classes of an llvm.is.fpclass or nofpclass mask.
Term float_in_classes(Term value, unsigned mask);
// The poison that nnan and ninf among `flags` make of `value`.
Term float_flags_poison(Term value, unsigned flags);
// `value`, with the sign of a zero left open if `flags` hold nsz.
Term float_flags_sign(Chooser *chooser, Term value, unsigned flags);

// denormals.c. `text` (may be NULL) is the value of a "denormal-fp-math" attribute.
DenormalMode denormal_mode_parse(const char *text);
// Each gives `value`, or what it may be taken for if it is denormal.
Term denormal_operand(Arith *arith, Term value);
Term denormal_result(Arith *arith, Term value);
// Where inputs are flushed, a compiler may ask `x == 0` for "x is below the least normal". A
// machine that does not flush then answers as it would for a normal number.
Term denormal_compared(Arith *arith, Term value);
Term denormal_classified(Arith *arith, Term value, unsigned mask);

// For the files that define operations. Each table ends with a row that has no name.
extern const Operation INTEGER_OPERATIONS[], FLOAT_OPERATIONS[];
void arith_poison_if(Arith *arith, Term condition);
