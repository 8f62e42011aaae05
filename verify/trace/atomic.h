// Holds the machine code's accesses against the IR's atomic operations. Another thread runs between
// two steps of the machine, and never within one.
#pragma once

#include "verify/ir/threads.h"
#include "verify/trace/trace.h"

typedef enum AtomicStepKind {
    STEP_PLAIN,
    STEP_RESERVES,           // its load does
    STEP_STORES_IF_RESERVED, // a store-conditional
    STEP_BARRIER,
} AtomicStepKind;

typedef struct Touch {
    Term when, address;
    Term stored; // NULL for a load
    unsigned bytes;
    Term is_atomic; // it is one of the IR's operations
    const Atomic *guessed;
} Touch;

typedef struct AtomicStep {
    AtomicStepKind kind;
    bool is_retried; // the attempt that it begins is made to fail
    GArray *touches; // of Touch: all that it will access, in order
    Term has_stored; // set for a store-conditional
    // The rest is private.
    unsigned done;
    Term count_before, volatiles_before;
    GArray *matches;
} AtomicStep;

// Whether the IR has anything that the functions below would check.
bool atomic_is_watching(Trace *trace);
// Finds the IR's operations among the touches, and lets the other thread run.
void atomic_begin(Trace *trace, AtomicStep *step);
// Where to make the next touch: `address`, or a term that equals it.
Term atomic_address(const AtomicStep *step, Term address);
// One of these is called for each touch. The first gives what a load of `held` sees, and the second
// the condition under which the store is made.
Term atomic_load(Trace *trace, AtomicStep *step, Term held);
Term atomic_store(Trace *trace, AtomicStep *step, Term value);
void atomic_end(Trace *trace, AtomicStep *step);
// Why this concrete run's violation may be no fault, or NULL.
const char *atomic_doubt(const Trace *trace, const Violation *violation);
