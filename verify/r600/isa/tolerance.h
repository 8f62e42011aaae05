// Results that the sources do not pin down: approximations, and cases on which they differ or are
// silent. A proof must hold for every such result, and so must a counterexample.
#pragma once

#include "verify/term/term.h"

typedef enum ToleranceMode {
    TOLERANCE_LIKELY, // takes the likeliest value
    TOLERANCE_INPUT,  // an unknown function of the operands, for a proof
    TOLERANCE_CHOICE, // a choice, to ask whether any value would explain a difference
} ToleranceMode;

typedef struct TolerancePick {
    Term value;
    const char *reason;
} TolerancePick;

typedef struct Tolerance {
    ToleranceMode mode;
    GArray *picks;      // of TolerancePick, if they are wanted
    const char *reason; // the first that applied
    bool has_floats;    // an instruction may have met a denormal
    GPtrArray *floats;  // what a proof took for no denormal, if that is wanted
    bool on_integers;   // what it meets are integers, and small ones look like denormals
} Tolerance;

// Any value as wide as `likely` where `matters` holds. `reason` is a static string that says
// what is unknown, and names the function of `operands` that the value is.
Term tolerance_pick(Tolerance *tolerance, const char *reason, Term matters, Term likely,
                    const Term *operands, unsigned count);
// Whether `value` is a denormal, and but for its sign none of `floats`.
Term is_other_denormal(Term value, const GPtrArray *floats);
#define DENORMAL_DOUBT "what becomes of a denormal"
// A float as it enters or leaves an instruction. Proofs about floats leave out denormals; others,
// and a counterexample, must hold whatever stands in for one.
Term tolerance_flush(Tolerance *tolerance, Term value);

// How far an approximate instruction may be from the exact result. docs/r600.md has the sources.
typedef struct ErrorBound {
    const char *reason; // as for tolerance_pick
    double relative, absolute;
    // An operand that is itself approximate may lie this far from its usual value. The result is
    // then within the wider bound of the one for that value.
    struct {
        double relative, absolute;
        const struct ErrorBound *wider;
    } drift;
} ErrorBound;

extern const ErrorBound EXP_BOUND, LOG_BOUND, SIN_BOUND, COS_BOUND, DOT_BOUND;

// A float near `exact`. The relative error is a share of `size`. It is anything where that is not
// finite or an operand is a denormal, and in a proof, which thus rests on no bound.
Term tolerance_near(Tolerance *tolerance, const ErrorBound *bound, Term exact, Term size,
                    const Term *operands, unsigned count);
// For an `operand` that turns on a choice, where the exact result cannot be computed: replaces it
// with a constant, `bound` with one that holds for all values near that, and says when it is near.
Term tolerance_settle(const Tolerance *tolerance, const ErrorBound **bound, Term *operand);
// An integer near `exact`, for RECIP_UINT.
Term tolerance_near_quotient(Tolerance *tolerance, Term exact, Term divisor);
// A reciprocal or root, a few units in the last place from `exact`.
Term tolerance_last_places(Tolerance *tolerance, const char *reason, Term exact, Term operand);
// A float constant as wide as `a`.
Term float_like(Term a, double value);
