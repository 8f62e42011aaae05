// What the two halves of the rows' interpreter share: run.c has scalars, and run_vector.c vectors.
#pragma once

#include "verify/hexagon/isa/meaning.h"

typedef struct Known {
    Term value;
    const Vector *vector;
    unsigned lane; // that a value which differs by lane is for
} Known;

typedef struct RowRun {
    Reader *reader;
    HexBus *bus;
    Effects effects;
    Known *known; // by expr id, so that a load happens once
    unsigned lane;
    Term lane_enabled; // by the statement's `where`, or NULL
} RowRun;

Term run_low_bits(RowRun *run, const Expr *expr, unsigned width);

// Of an expression that `is_index`.
int64_t run_index(const RowRun *run, const Expr *expr);
Term run_lane(RowRun *run, const Expr *expr);
void run_vector_assignment(RowRun *run, const Statement *statement);
void run_vector_store(RowRun *run, const Statement *statement);
