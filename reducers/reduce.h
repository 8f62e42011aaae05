// Shrinks a failing program, and keeps its failure.
#pragma once

#include "reducers/trial_pool.h"

typedef struct Reduced {
    char *text;
    CodegenFlags flags;
    Result *result;             // how this text fails with these flags
    unsigned size_before, size; // in instructions
    unsigned trials;
    const char *pass; // the one at work
    bool finished;    // else it was interrupted, or ran out of time
    bool is_known;    // the job said so, and it was left as it then stood
} Reduced;

void reduced_clear(Reduced *reduced);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Reduced, reduced_clear)

typedef struct ReduceJob {
    TrialPool *pool;
    Trial trial;    // of the input
    Result *result; // of that trial; a fault
    // A wrong value may move, say from memory into the result, so that one cause has one form.
    bool any_clause;
    bool keep_function_names;
    double deadline; // see clock.h; may be INFINITY
    // Called after each trial, if set.
    void (*progress)(void *context, const Reduced *best);
    // Asked, if set, whenever no single instruction can be cut. `is_minimal` if no other pass can
    // shorten the program either. True ends the reduction at once.
    bool (*is_known)(void *context, const Reduced *best, bool is_minimal);
    void *context;
} ReduceJob;

Reduced reduce(const ReduceJob *job);

// How long to wait for a program of `size` instructions that is known to make a backend hang.
double reduce_hang_seconds(unsigned size);

// How the program of a trial fails, found as cheaply as can be. Ignores the trial's effort.
Result *reduce_examine(TrialPool *pool, const Trial *given);
