// How hard one attempt may try.
#pragma once

#include "support/clock.h"
#include "verify/solver/solver.h"

enum { FIRST_CONFLICTS = 400, CONFLICT_GROWTH = 5 };

typedef struct Effort {
    int conflicts; // of the SAT solver; other limits grow with it
    double deadline;
} Effort;

static inline bool effort_is_spent(Effort effort) {
    return clock_seconds() >= effort.deadline;
}

// The same, but with only this share of the time that is left.
static inline Effort effort_share(Effort effort, double share) {
    double now = clock_seconds();
    return (Effort){effort.conflicts, now + (effort.deadline - now) * share};
}

static inline Solution solution_unknown(const char *reason) {
    return (Solution){ANSWER_UNKNOWN, .reason = reason};
}

static inline Solution solution_unblasted(Effort effort) {
    return solution_unknown(effort_is_spent(effort) ? "timeout" : "the query is too large");
}
