// The state of one reduction, and the trial of one pass's candidates.
#pragma once

#include "reducers/hazards.h"
#include "reducers/pass.h"
#include "reducers/reduce.h"

typedef struct Search {
    const ReduceJob *job;
    Trial trial; // what each candidate's trial starts from
    Reduced best;
    TextTable *values; // see Draft
    Hazards hazards;   // of the input
    GHashTable *tried; // checksums of candidates
    unsigned accepted;
} Search;

// The validator runs the program, and a user's test may.
static inline bool search_runs_program(const Search *search) {
    return search->values || search->trial.test;
}

bool search_must_stop(const Search *search);
bool search_is_same_bug(const Search *search, const Result *result);
// Makes `text` the best so far. Takes `result`.
void search_accept(Search *search, const char *text, const CodegenFlags *flags, Result *result);

size_t search_count_sites(const Search *search, const Pass *pass);
// Tries the pass's sites from the last to the first, `chunk` at a time.
void search_sweep(Search *search, const Pass *pass, size_t chunk);
