// What must hold for a function's machine code to refine its IR. Tests, the solver and replays all
// work from this: on concrete inputs its terms are constants, and on variables they are a query.
#pragma once

#include "verify/validate/check.h"

// A proof starts with all of these off. That is cheap, and a proof is still a proof, but a
// counterexample may be spurious.
typedef struct Precision {
    unsigned unroll;
    unsigned spare_rounds; // that the machine code's loops get beyond the IR's
    bool is_exact;         // guess nothing about addresses
    bool open_choices;     // leave the IR's choices to the solver
    bool uses_alias_rules;
    LoopRunner *source_loops, *machine_loops; // NULL to unroll
} Precision;

typedef struct Obligation {
    const Behaviour *source;
    const Trace *trace;
    bool is_complete; // else a run ran out of time or memory, and nothing follows

    // Assumed not to hold. Each is a Condition, and excuses its own epoch and later ones.
    GArray *undefined;
    GArray *cuts, *gaps; // where the IR was not followed further: past the loop bound, or the model
    GArray *excuses;     // all of those

    // To be shown impossible: the ways to break each clause. Of Violation; NULL if none.
    GPtrArray *clauses[CLAUSE_COUNT];

    Solver *solver; // made by the first query
    bool test_only;
    double deadline;
} Obligation;

// Runs both sides. `replay` is NULL for a proof. The obligation lives as long as the terms.
Obligation *obligation_new(const Check *check, const StackLayout *stack_layout, Terms *terms,
                           const Precision *precision, const ReplayMode *replay, double deadline);
// Clauses 1 and 2 turn on no input. Returns how the object breaks one, or NULL.
const char *obligation_check_object(const Check *check, const char **signature);
// Of Condition: the violations of one clause, or for CLAUSE_COUNT of all.
GArray *obligation_violations(const Obligation *obligation, Clause only);
// A query with no goal yet, and with a first guess at each of the IR's choices.
Query obligation_query(const Obligation *obligation);

// solve.c
// Inputs on which one of the conditions holds, with no excuse up to its epoch.
Solution obligation_find(Obligation *obligation, const GArray *conditions,
                         const GPtrArray *preferences);
// Inputs on which one of the conditions holds, with no undefined behaviour up to its epoch.
Solution obligation_reach(Obligation *obligation, const GArray *conditions);

// ordinary.c: inputs that show a violation and are plainer than `found`, or NULL.
Inputs *find_ordinary(const Obligation *obligation, const Inputs *found);

// Appends `from` (may be NULL), and keeps `to` in the order of epochs.
void conditions_add(GArray *to, const GArray *from);
