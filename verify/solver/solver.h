// Looks for inputs that make a condition true: by testing, then with our own engines, then with
// Z3. docs/solver.md describes them.
#pragma once

#include "verify/term/term.h"

// Serves one set of terms, and remembers what it learns about them from query to query.
typedef struct Solver Solver;

Solver *solver_new(void);
void solver_free(Solver *solver);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Solver, solver_free)

// A first value to try for a choice.
typedef struct Guess {
    Term choice, value;
} Guess;

// Asks for inputs on which the goal and all assumptions are true whatever the choices in them are.
typedef struct Query {
    Term goal;
    // Most are usually beside the point, so the engines try to do without them.
    const Term *assumptions;
    size_t assumption_count;
    const Guess *guesses;
    size_t guess_count;
    double deadline; // on clock_seconds()
    bool test_only;  // try no more than tests
} Query;

typedef enum Answer {
    ANSWER_NONE,  // proved: there are no such inputs
    ANSWER_FOUND, // and checked with the term evaluator
    ANSWER_UNKNOWN,
} Answer;

typedef struct Solution {
    Answer answer;
    Inputs *inputs;     // when found; the caller frees them
    const char *reason; // when unknown; a static string
} Solution;

Solution solver_find(Solver *solver, const Query *query);
// `a` with each choice at its guess, or at zero if it has none. Only the query's guesses are read.
Term solver_guessed(const Query *query, Term a);
