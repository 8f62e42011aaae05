// What terms come to on the one path that a model takes: each condition in them has the value of
// its wire, and what is left is folded again.
#pragma once

#include "verify/solver/sat/blast.h"
#include "verify/solver/sweep.h"

typedef struct SelectPath {
    Blaster *blaster;
    Sweeper *sweeper;
    GHashTable *results; // a term to what it comes to
    GArray *premises;    // of Wire; all are true, and the results rest on them
    double deadline;
} SelectPath;

SelectPath path_start(Blaster *blaster, Sweeper *sweeper, double deadline);
void path_clear(SelectPath *path);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SelectPath, path_clear)

// Of a comparison, only the operands are resolved. NULL if the deadline came first.
Term path_follow(SelectPath *path, Term root);
// Leaves alone the parts that `a` and `b` share.
void path_keep_shared(SelectPath *path, Term a, Term b);
// The AND of the premises.
Wire path_wire(const SelectPath *path);
