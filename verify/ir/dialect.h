// What a target adds to the IR: address spaces and intrinsics.
#pragma once

#include "verify/term/term.h"

typedef struct Function Function;
typedef struct Node Node;
typedef struct Run Run;

// All spaces lie in one memory. A pointer's bits count from the `base` of its space.
typedef struct Space {
    bool exists;
    bool is_constant; // nothing changes what is read through it
    uint32_t base;
    uint32_t size; // a power of two, or 0 if the space is all of memory
} Space;

// An approximation may be off by as many units in the last place as a signed number this wide
// holds.
enum { APPROXIMATION_BITS = 4 };

// A float operation that the machine only approximates. A proof needs the exact result, but one
// that is near it refutes nothing.
typedef struct Approximation {
    const char *operation;
    // Where the usual code for it is accurate; NULL for everywhere. Elsewhere nothing is refuted.
    Term (*in_domain)(const Term *in);
} Approximation;

// The pointers but for `spaces` may be NULL.
typedef struct Dialect {
    const Space *spaces; // by number
    unsigned space_count;
    // Locals that the ABI makes, and what they hold on entry.
    void (*add_locals)(Function *function);
    void (*enter)(Run *run);
    // Gives a meaning to the intrinsic `name`, which lacks "llvm." and its types, if it has one.
    bool (*decode_intrinsic)(Function *function, Node *node, const char *name);
    // Likewise for a call of any other function that is only declared. May be NULL.
    bool (*decode_declared)(Function *function, Node *node, const char *name);
    // Likewise for a call of inline assembly, which it must give a handler or a problem.
    void (*decode_assembly)(Function *function, Node *node);
    // Whether the handler that it gave a node calls lane_mixed itself.
    bool (*mixes_own_lanes)(const Node *node);
    // Whether the NaN that an operation is likely to yield has a clear sign, and is not all ones.
    bool (*gives_positive_nan)(const Function *function, const Node *node);
    // What has no model in a decoded parameter or instruction, or NULL.
    const char *(*problem)(const Function *function, const Node *node);
    // Where a pointer from outside cannot point, beyond what holds for every target.
    Term (*is_out_of_reach)(const Run *run, const Space *space, Term address, Term length);
    const Approximation *approximated; // ends with a row that has no operation
    // A volatile access of a vector, or of more than a word, may be made in parts.
    bool splits_wide_accesses;
    // Atomics are checked beside another thread, and so is every kind of volatile access.
    bool checks_every_access;
    bool seldom_fuses; // the likelier reading of llvm.fmuladd
} Dialect;
