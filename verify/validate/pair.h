// One module, compiled by the backend and by its base, and what the patch did to each function.
#pragma once

#include "verify/result/change.h"
#include "verify/validate/validate.h"

typedef enum Side { SIDE_OWN, SIDE_BASE, SIDES } Side;

typedef struct PairJob {
    Validator *validator;
    Backend *backends[SIDES];
    LLVMModuleRef module;           // prepared
    const ValidateOptions *options; // read at each check
    double compile_seconds;
    GBytes *objects[SIDES]; // of a side that is compiled already; else NULL
} PairJob;

typedef struct Pair Pair;

// Borrows what `job` points to.
Pair *pair_new(const PairJob *job);
void pair_free(Pair *pair);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Pair, pair_free)

// Whether both sides have an object.
bool pair_compiles(const Pair *pair);
// NULL if that side has no object that links.
Unit *pair_unit(Pair *pair, Side side);

// In these, a NULL `function` stands for the module: that it compiles, and the data that no
// function names.
bool pair_is_identical(const Pair *pair, LLVMValueRef function);
// One side's own result.
Result *pair_check(Pair *pair, Side side, LLVMValueRef function, const char *location);
// Checks the base, and gives `own`, which it takes, its change. It may return another result.
Result *pair_conclude(Pair *pair, LLVMValueRef function, Result *own);
// All three. A difference that comes and goes is no regression, so it may compile again.
Result *pair_judge(Pair *pair, LLVMValueRef function, const char *location);

// The signature of a crash that came too seldom to tell whether the base has it too.
#define RARE_CRASH "rare crash"
